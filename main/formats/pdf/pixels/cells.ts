import { blank, negative, type Raster } from "./raster.ts";

/** In pixels: the side of a cell. */
export const CELL = 8;
const SAMPLES = 12;
/** A cell whose samples differ by less than this is not worth sorting. */
const FLAT = 6;

/** A grey raster in brief: three levels for each of its cells. */
export interface Cells {
  darkest: Raster;
  middle: Raster;
  /** The paper's level, unless ink nearly fills the cell. */
  light: Raster;
}

function sortInPlace(values: Uint8Array): void {
  for (let next = 1; next < SAMPLES; next++) {
    const value = values[next];
    let at = next;
    for (; at > 0 && values[at - 1] > value; at--) values[at] = values[at - 1];
    values[at] = value;
  }
}

export function cellsOf({ width, height, data }: Raster): Cells {
  const columns = Math.ceil(width / CELL);
  const rows = Math.ceil(height / CELL);
  const [darkest, middle, light] = [0, 1, 2].map(() => blank(columns, rows));
  const offsets = Int32Array.from({ length: SAMPLES }, (_, sample) => {
    const down = 3 * (sample >> 2);
    return Math.min(height - 1, down) * width + Math.min(width - 1, 2 * (sample & 3) + (down & 1));
  });
  const values = new Uint8Array(SAMPLES);
  for (let row = 0, cell = 0; row < rows; row++) {
    // The last cells overlap their neighbours, so as to lie inside the raster.
    const rowStart = Math.max(0, Math.min(row * CELL, height - CELL)) * width;
    for (let column = 0; column < columns; column++, cell++) {
      const start = rowStart + Math.max(0, Math.min(column * CELL, width - CELL));
      let least = 255;
      let most = 0;
      for (let sample = 0; sample < SAMPLES; sample++) {
        const value = data[start + offsets[sample]];
        values[sample] = value;
        least = Math.min(least, value);
        most = Math.max(most, value);
      }
      const isFlat = most - least < FLAT;
      if (!isFlat) sortInPlace(values);
      darkest.data[cell] = least;
      middle.data[cell] = isFlat ? (least + most + 1) >> 1 : values[6];
      light.data[cell] = isFlat ? (least + most + 1) >> 1 : values[8];
    }
  }
  return { darkest, middle, light };
}

/** The highest value within `radius` along each row, with rows and columns exchanged. */
function sweep({ width, height, data }: Raster, radius: number): Raster {
  const swept = blank(height, width);
  const out = swept.data;
  for (let y = 0; y < height; y++) {
    for (let x = 0, row = y * width; x < width; x++) {
      const end = row + Math.min(width - 1, x + radius);
      let most = 0;
      for (let at = row + Math.max(0, x - radius); at <= end; at++) most = Math.max(most, data[at]);
      out[x * height + y] = most;
    }
  }
  return swept;
}

export const highestNear = (cells: Raster, radius: number): Raster => sweep(sweep(cells, radius), radius);

export const lowestNear = (cells: Raster, radius: number): Raster => negative(highestNear(negative(cells), radius));
