import { type Box, centreOf } from "../../../../shared/geometry.ts";
import { clamp } from "../../../support/lists.ts";
import { CELL, type Cells, highestNear, lowestNear } from "./cells.ts";
import { blank, histogramOf, levelAt, type Raster } from "./raster.ts";

/** A grey raster with its paper taken away. */
export interface Contrast {
  /** How much darker than its paper each pixel is, from 0 to 255. */
  contrast: Raster;
  /** Pixels above it are ink. */
  threshold: number;
  /** How many cells hold only marks too faint for the threshold, for each that holds ink. */
  faintShare: number;
  /** Whether a picture, or a desk's grain, lies behind a box. */
  isOnTexture(box: Box): boolean;
}

/** In cells: the side of a tile, which is judged as a whole for texture. */
const TILE = 5;
/** In levels of contrast: a tint that paper's own grain can have, and the most that is discounted on a texture. */
const GRAIN = 13;
const MOST_DISCOUNT = 120;
/** A texture's darkest spots are about this many times its tint. */
const PEAK = 4;
/** On a ground darker than this, contrast is not scaled up any further, as noise would be too. */
const DIM = 80;
/** In grey levels: the faintest print that is looked for. */
const FAINTEST = 22;

/** The threshold that best parts a histogram in two (Otsu's method). */
export function bestCut(counts: Uint32Array): number {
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

const tintOf = (paper: number, level: number): number => (255 * (paper - level)) / Math.max(paper, DIM);

/** The tint of each tile's barest cells. Text leaves some cells bare, and a texture none. */
function tintsOf(light: Raster, paper: Raster): { tiles: Raster; isPicture: boolean } {
  const tiles = blank(Math.ceil(light.width / TILE), Math.ceil(light.height / TILE));
  const tints = new Uint8Array(TILE * TILE);
  const white = levelAt(histogramOf(light.data), 0.9);
  let tintedTiles = 0;
  let bareTiles = 0;
  for (let tile = 0; tile < tiles.data.length; tile++) {
    const left = (tile % tiles.width) * TILE;
    const top = Math.floor(tile / tiles.width) * TILE;
    let tinted = 0;
    let brightness = 0;
    for (let at = 0; at < tints.length; at++) {
      const row = Math.min(light.height - 1, top + ((at / TILE) | 0));
      const cell = row * light.width + Math.min(light.width - 1, left + (at % TILE));
      tints[at] = tintOf(paper.data[cell], light.data[cell]);
      if (tints[at] > GRAIN) tinted += 1 / tints.length;
      brightness += light.data[cell] / tints.length;
    }
    const isPale = brightness > 0.75 * white;
    tintedTiles += tinted;
    if (isPale && tinted < 0.05) bareTiles++;
    // Sharpening leaves a bright halo round letters, beside which paper itself seems tinted.
    if (tinted > (isPale ? 0.85 : 0.55)) tiles.data[tile] = tints.sort()[Math.floor(0.4 * tints.length)];
  }
  const isPicture = tintedTiles > 0.17 * tiles.data.length && bareTiles < 0.08 * tiles.data.length;
  if (isPicture) return { tiles: blank(tiles.width, tiles.height), isPicture };
  // Gaps in a texture are closed, and what is only the size of a bold word is none.
  return { tiles: highestNear(lowestNear(highestNear(tiles, 1), 3), 2), isPicture };
}

/** Each pixel's depth below its cell's `paper`, with the cell's `spans` as the whole scale, less its `discounts`. */
function depthsOf({ width, height, data }: Raster, paper: Raster, spans: Uint8Array, discounts: Uint8Array): Raster {
  const contrast = blank(width, height);
  const out = new Uint8ClampedArray(contrast.data.buffer);
  const words = new DataView(data.buffer, data.byteOffset, data.length);
  const gains = Int32Array.from({ length: 256 }, (_, span) => (255 << 8) / Math.max(1, span));
  const grounds = paper.data;
  for (let y = 0; y < height; y++) {
    const rowEnd = (y + 1) * width;
    for (let start = y * width, cell = ((y / CELL) | 0) * paper.width; start < rowEnd; start += CELL, cell++) {
      const end = Math.min(rowEnd, start + CELL);
      const isWhite = end - start === CELL && (words.getInt32(start) & words.getInt32(start + 4)) === -1;
      if (isWhite) continue;
      const ground = grounds[cell];
      const gain = gains[spans[cell]];
      const discount = discounts[cell];
      for (let at = start; at < end; at++) out[at] = (((ground - data[at]) * gain) >> 8) - discount;
    }
  }
  return contrast;
}

function faintShareOf(darkest: Raster, paper: Raster, discounts: Uint8Array, threshold: number): number {
  // The fringes of dark letters are faint too.
  const nearby = lowestNear(darkest, 1).data;
  let faint = 0;
  let inked = 0;
  for (let cell = 0; cell < nearby.length; cell++) {
    const ground = paper.data[cell];
    if (ground - darkest.data[cell] < FAINTEST || discounts[cell] > 0) continue;
    if (tintOf(ground, nearby[cell]) > threshold) inked++;
    else faint++;
  }
  return faint / Math.max(1, inked);
}

interface Grounds extends Pick<Contrast, "isOnTexture"> {
  paper: Raster;
  /** For each cell: how much of its contrast is the texture's. */
  discounts: Uint8Array;
  /** Whether a picture, with no bare paper, lies behind everything. */
  isPicture: boolean;
}

function groundsOf({ light }: Cells): Grounds {
  // Shadows and tints wider than a letter count as paper.
  const paper = lowestNear(highestNear(light, 3), 3);
  const { tiles: tints, isPicture } = tintsOf(light, paper);
  const tintAt = (column: number, row: number): number =>
    tints.data[((row / TILE) | 0) * tints.width + ((column / TILE) | 0)];
  const discounts = new Uint8Array(paper.data.length);
  for (let row = 0, cell = 0; row < paper.height; row++)
    for (let column = 0; column < paper.width; column++)
      discounts[cell++] = Math.min(MOST_DISCOUNT, PEAK * tintAt(column, row));
  const isOnTexture = (box: Box): boolean => {
    const [x, y] = centreOf(box);
    return tintAt(x / CELL, y / CELL) > 0;
  };
  return { paper, discounts, isOnTexture, isPicture };
}

/** The threshold is low enough for grey text beside black, and high enough to leave out noise and show-through. */
export function contrastOf(grey: Raster, cells: Cells): Contrast {
  const { paper, discounts, isOnTexture, isPicture } = groundsOf(cells);
  const spans = paper.data.map((ground) => Math.max(ground, DIM));
  const contrast = depthsOf(grey, paper, spans, discounts);
  const counts = histogramOf(contrast.data, 7);
  const plain = clamp(bestCut(counts), 30, 92);
  // On a picture only the strongest ink is text.
  const threshold = isPicture ? Math.max(plain, 0.62 * levelAt(counts, 0.993)) : plain;
  return { contrast, threshold, faintShare: faintShareOf(cells.darkest, paper, discounts, threshold), isOnTexture };
}

/** Contrast against the darkest ink nearby, which brings out faded print, and with it whatever shows through. */
export function localContrastOf(grey: Raster, cells: Cells): Contrast {
  const { paper, discounts, isOnTexture } = groundsOf(cells);
  const darkest = lowestNear(cells.darkest, 2).data;
  const noise = levelAt(histogramOf(paper.data.map((ground, cell) => ground - cells.darkest.data[cell])), 0.3);
  const least = Math.min(128, Math.max(FAINTEST, 5 * noise));
  const spans = paper.data.map((ground, cell) => Math.max(least, ground - darkest[cell]));
  return { contrast: depthsOf(grey, paper, spans, discounts), threshold: 105, faintShare: 0, isOnTexture };
}
