import type { Box } from "../../shared/geometry.ts";
import { clamp } from "../support/lists.ts";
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
  let [below, belowMass, cut, widest] = [0, 0, 0, 0];
  for (let level = 0; level < 255; level++) {
    below += counts[level];
    belowMass += level * counts[level];
    const apart = below * (total - below) * (belowMass / below - (mass - belowMass) / (total - below)) ** 2;
    if (apart > widest) [cut, widest] = [level, apart];
  }
  return cut;
}

/** How much darker than its paper each pixel is, from 0 to 255. Shadows and tints wider than a letter count as paper. */
export function contrastOf(grey: Raster): Raster {
  const paper = spread(spread(summarise(grey, 0.7), 3, 1), 3, -1);
  const { width, height, data } = grey;
  const contrast = blank(width, height);
  const [grounds, out] = [paper.data, contrast.data];
  for (let y = 0; y < height; y++) {
    const cells = (y >> 3) * paper.width;
    for (let x = 0, at = y * width; x < width; x++, at++) {
      const ground = grounds[cells + (x >> 3)];
      if (ground > data[at]) out[at] = (255 * (ground - data[at])) / Math.max(ground, 96);
    }
  }
  return contrast;
}

/** Low enough for grey text beside black, and high enough to leave out noise and what shows through from behind. */
export function inkThreshold(contrast: Raster): number {
  return clamp(bestCut(histogramOf(contrast.data, 3)), 30, 92);
}

/** The dark grounds that may carry light text. */
export function darkPanels(grey: Raster): Box[] {
  const cells = summarise(grey, 0.55);
  const white = Math.max(160, levelAt(histogramOf(cells.data), 0.95));
  const dark = { ...cells, data: cells.data.map((value) => (value < 0.72 * white ? 1 : 0)) };
  const solid = findBlobs(dark).filter((blob) => {
    const [width, height] = [blob.right - blob.left, blob.bottom - blob.top];
    return width >= 4 && height >= 2 && blob.area > (blob.area > 600 ? 0.4 : 0.6) * width * height;
  });
  return solid.map(({ left, top, right, bottom }) => ({
    left: Math.max(0, (left - 1) * CELL),
    top: Math.max(0, (top - 1) * CELL),
    right: Math.min(grey.width, (right + 1) * CELL),
    bottom: Math.min(grey.height, (bottom + 1) * CELL),
  }));
}
