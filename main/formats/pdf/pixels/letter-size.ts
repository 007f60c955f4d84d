import { heightOf, widthOf } from "../../../../shared/geometry.ts";
import { quantile, sum } from "../../../support/lists.ts";
import type { Blob } from "./blobs.ts";

const USUAL_SIZE = 10;
const FEWEST_LETTERS = 4;

/** Most letters have rows that cross two strokes. Dashes, dots, specks and the bars of a code have none. */
export const hasStrokes = (blob: Blob): boolean => blob.area >= 10 && blob.runs.length / 3 > 1.2 * heightOf(blob);

const sideOf = (blob: Blob): number =>
  Math.min(Math.max(heightOf(blob), widthOf(blob)), 1.2 * Math.min(heightOf(blob), widthOf(blob)));

/** The height of a typical letter, whichever way the text runs. */
export function letterSize(blobs: Blob[]): number {
  const all = blobs.filter(({ area }) => area >= 10);
  const letters = all.filter(hasStrokes);
  // In tiny or blurred type the letters themselves are solid.
  const sides = Float64Array.from(
    letters.length > Math.max(FEWEST_LETTERS, 0.03 * all.length) ? letters : all,
    sideOf,
  ).sort();
  // Large blobs count for more, since dirt is small, but a picture counts no more than a few letters.
  const weights = sides.map((side) => Math.min(side, 2 * sides[sides.length >> 1]));
  let below = sum(weights) / 2;
  for (const [at, side] of sides.entries()) {
    below -= weights[at];
    if (below <= 0) return side;
  }
  return USUAL_SIZE;
}

/** Once the text is level, narrow type shows its true height, which may be twice its width. */
export function levelSize(blobs: Blob[], size: number): number {
  const heights = blobs.filter((blob) => hasStrokes(blob) && sideOf(blob) > 0.7 * size).map(heightOf);
  return Math.min(2 * size, Math.max(size, 0.8 * quantile(heights, 0.3) || 0));
}
