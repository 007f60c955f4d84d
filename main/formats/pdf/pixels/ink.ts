import { type Matrix, scaling } from "../../../../shared/geometry.ts";
import { type Contrast, contrastOf, localContrastOf } from "./binarise.ts";
import { type Blob, findBlobs } from "./blobs.ts";
import { type Cells, cellsOf } from "./cells.ts";
import { hasStrokes, letterSize } from "./letter-size.ts";
import type { Raster } from "./raster.ts";
import { blurred, resized } from "./sharp.ts";

/** Ink to look for lines in: all of a sheet's dark ink, or the light ink on one panel. */
export interface Ink extends Contrast {
  grey: Raster;
  cells: Cells;
  blobs: Blob[];
  /** The height of a typical letter. */
  size: number;
  toSheet: Matrix;
  light: boolean;
}

/** A little more than an A4 page at 300 dpi, which is all the detail that the reader can use. */
export const MOST_PIXELS = 9_500_000;
/** Lines are found at a size where a typical letter is about this many pixels high. */
const FINDING = { smallest: 8, largest: 19, aim: 12, pixels: 2_400_000 };
/** In pixels at that size: enough to join the dots of a matrix printer's letters. */
const JOINING_BLUR = 1.3;
/** In such print, less than this share of the blobs look like letters. */
const DOTTED = 0.2;

/** The blobs on plain paper, if there are enough of those to judge a page by. */
export function offTexture(blobs: Blob[], { isOnTexture }: Contrast): Blob[] {
  const plain = blobs.filter((blob) => !isOnTexture(blob));
  return plain.length >= Math.min(100, blobs.length / 2) ? plain : blobs;
}

export function inkOf(grey: Raster, toSheet: Matrix, light: boolean, separate = contrastOf): Ink {
  const cells = cellsOf(grey);
  const found = separate(grey, cells);
  const blobs = findBlobs(found.contrast, found.threshold);
  return { ...found, grey, cells, blobs, size: letterSize(offTexture(blobs, found)), toSheet, light };
}

async function atScale(sheet: Raster, scale: number): Promise<[small: Raster, toSheet: Matrix]> {
  const small = Math.abs(scale - 1) < 0.05 ? sheet : await resized(sheet, scale);
  return [small, scaling(sheet.width / small.width, sheet.height / small.height)];
}

function firstScale({ width, height }: Raster): number {
  return Math.min(width * height < FINDING.pixels / 3 ? 2 : 1, Math.sqrt(FINDING.pixels / (width * height)));
}

export async function darkInkOf(sheet: Raster): Promise<Ink> {
  const first = inkOf(...(await atScale(sheet, firstScale(sheet))), false);
  if (first.size >= FINDING.smallest && first.size <= FINDING.largest) return first;
  const aim = first.size < FINDING.smallest ? FINDING.aim : FINDING.largest;
  const scale = Math.min(3, Math.sqrt(MOST_PIXELS / (sheet.width * sheet.height)), aim / first.size / first.toSheet[0]);
  return inkOf(...(await atScale(sheet, scale)), false);
}

/** Ink with faded strokes brought out and broken ones joined. */
export async function withFaintPrint(grey: Raster, toSheet: Matrix, light: boolean, spread = 1): Promise<Ink> {
  return inkOf(await blurred(grey, spread * JOINING_BLUR), toSheet, light, localContrastOf);
}

export async function faintInkOf(sheet: Raster, dark: Ink): Promise<Ink> {
  // Where dots were taken for letters, the sheet was enlarged for nothing.
  const isEnlarged = dark.grey.width > 1.05 * firstScale(sheet) * sheet.width;
  const [small, toSheet] = isEnlarged ? await atScale(sheet, firstScale(sheet)) : [dark.grey, dark.toSheet];
  // Enlarging a small sheet has also widened the gaps between its dots.
  const isDotted = dark.blobs.filter(hasStrokes).length < DOTTED * dark.blobs.length;
  return withFaintPrint(small, toSheet, false, isDotted ? Math.max(1, toSheet[0] ** -0.5) : 1);
}
