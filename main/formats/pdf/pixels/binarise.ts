import { type Box, grow, intersection, scaling, transformBox } from "../../../../shared/geometry.ts";
import { clamp, range } from "../../../support/lists.ts";
import { findBlobs } from "./blobs.ts";
import { blank, histogramOf, levelAt, type Raster } from "./raster.ts";

const CELL = 1 << 3;

/** One value for each cell of the raster. */
function summarise({ width, height, data }: Raster, share: number): Raster {
  const cells = blank(Math.ceil(width / CELL), Math.ceil(height / CELL));
  const values = new Uint8Array((CELL * CELL) / 4);
  for (let row = 0; row < cells.height; row++) {
    for (let column = 0; column < cells.width; column++) {
      let count = 0;
      for (let y = row * CELL; y < height && y < (row + 1) * CELL; y += 3) {
        for (let x = column * CELL + (y & 1); x < width && x < (column + 1) * CELL; x += 2) {
          const value = data[y * width + x];
          let at = count++;
          for (; at > 0 && values[at - 1] > value; at--) values[at] = values[at - 1];
          values[at] = value;
        }
      }
      cells.data[row * cells.width + column] = values[Math.floor(share * count)];
    }
  }
  return cells;
}

/** The lightest, or the darkest, value within `radius` cells. */
function spread(cells: Raster, radius: number, sign: 1 | -1): Raster {
  const { width, height } = cells;
  const sweep = (from: Uint8Array, along: number, count: number, across: number, lines: number): Uint8Array => {
    const to = new Uint8Array(from.length);
    for (let line = 0; line < lines; line++) {
      for (let place = 0, at = line * across; place < count; place++, at += along) {
        const end = at + Math.min(radius, count - 1 - place) * along;
        let value = from[at];
        for (let other = at - Math.min(radius, place) * along; other <= end; other += along)
          if (sign * (from[other] - value) > 0) value = from[other];
        to[at] = value;
      }
    }
    return to;
  };
  return { ...cells, data: sweep(sweep(cells.data, 1, width, width, height), width, height, 1, width) };
}

/** The threshold that best parts a histogram in two (Otsu's method). */
function bestCut(counts: Uint32Array): number {
  const total = counts.reduce((sum, count) => sum + count, 0);
  const mass = counts.reduce((sum, count, level) => sum + count * level, 0);
  let below = 0;
  let belowMass = 0;
  let cut = 0;
  let widest = 0;
  for (let level = 0; level < 255; level++) {
    below += counts[level];
    belowMass += level * counts[level];
    const apart = below * (total - below) * (belowMass / below - (mass - belowMass) / (total - below)) ** 2;
    if (apart > widest) {
      cut = level;
      widest = apart;
    }
  }
  return cut;
}

/** How much darker than its paper each pixel is, from 0 to 255. Shadows and tints wider than a letter count as paper. */
export function contrastOf(grey: Raster): Raster {
  const paper = spread(spread(summarise(grey, 0.7), 3, 1), 3, -1);
  const { width, height, data } = grey;
  const contrast = blank(width, height);
  const grounds = paper.data;
  const out = contrast.data;
  for (let y = 0; y < height; y++) {
    const cells = (y >> 3) * paper.width;
    for (let x = 0, at = y * width; x < width; x++, at++) {
      const ground = grounds[cells + (x >> 3)];
      if (ground > data[at]) out[at] = (255 * (ground - data[at])) / Math.max(ground, 96);
    }
  }
  return contrast;
}

/** Whether a picture, and not paper, lies behind nearly everything: few cells are bare, and many are tinted throughout. */
function isPictorial(contrast: Raster): boolean {
  const { data } = summarise(contrast, 0.3);
  return data.filter((value) => value > 15).length > 0.15 * data.length;
}

/** Low enough for grey text beside black, and high enough to leave out noise, show-through or a picture's details. */
export function inkThreshold(contrast: Raster): number {
  const counts = histogramOf(contrast.data, 3);
  const plain = clamp(bestCut(counts), 30, 92);
  const strong = 0.62 * levelAt(counts, 0.993);
  return levelAt(counts, 0.6) > 10 && strong > plain && isPictorial(contrast) ? strong : plain;
}

export interface Panel extends Box {
  /** The rows that it covers at a column, which differ along a panel that lies askew. */
  rowsAt(x: number): [top: number, bottom: number];
}

/** The dark grounds that may carry light text. */
export function darkPanels(grey: Raster): Panel[] {
  const cells = summarise(grey, 0.55);
  const white = Math.max(160, levelAt(histogramOf(cells.data), 0.95));
  const shareBelow = (level: number): number => cells.data.filter((value) => value < level).length / cells.data.length;
  // In a dark picture without paper, light text runs on over the lighter patches too.
  const isDarkPicture = white < 200 && shareBelow(0.72 * white) > 0.3;
  const dark = { ...cells, data: cells.data.map((value) => (value < (isDarkPicture ? 200 : 0.72 * white) ? 1 : 0)) };
  const solid = findBlobs(dark).filter((blob) => {
    const width = blob.right - blob.left;
    const height = blob.bottom - blob.top;
    return width >= 4 && height >= 2 && blob.area > (blob.area > 120 ? 0.2 : 0.6) * width * height;
  });
  return solid.map((blob) => {
    const box = intersection(transformBox(grow(blob, 1), scaling(CELL)), {
      left: 0,
      top: 0,
      right: grey.width,
      bottom: grey.height,
    });
    // Bold light letters make holes in the dark, so each column counts from its first dark cell to its last.
    const tops = new Map<number, number>();
    const bottoms = new Map<number, number>();
    for (let at = 0; at < blob.runs.length; at += 3) {
      for (let column = blob.runs[at + 1]; column < blob.runs[at + 2]; column++) {
        if (!tops.has(column)) tops.set(column, blob.runs[at]);
        bottoms.set(column, blob.runs[at] + 1);
      }
    }
    const rowsAt = (x: number): [number, number] => {
      const near = range(7)
        .map((step) => Math.floor(x / CELL) + step - 3)
        .filter((column) => tops.has(column));
      return [
        CELL * Math.min(...near.map((column) => tops.get(column) ?? 0)),
        CELL * Math.max(...near.map((column) => bottoms.get(column) ?? 0)),
      ];
    };
    return { ...box, rowsAt };
  });
}
