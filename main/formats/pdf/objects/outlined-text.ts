import { type Box, heightOf, widthOf } from "../../../../shared/geometry.ts";
import type { Drawing } from "./drawing.ts";
import type { Outline, Path } from "./path.ts";

const FEWEST_LETTERS = 24;

const isLikeLetter = ({ box, curved }: Outline): boolean =>
  curved && heightOf(box) > 2 && heightOf(box) < 100 && widthOf(box) < 2 * heightOf(box);

export const mayBeLetter = (path: Path): boolean => path.curved && path.outlines.some(isLikeLetter);

/** Filled outlines of a letter's size and of many widths, unlike the dots of a chart. */
export function outlinedText({ shapes }: Drawing): Box[] {
  const letters = shapes.flatMap(({ outlines }) => outlines.filter(isLikeLetter)).map(({ box }) => box);
  const widths = new Set(letters.map((box) => Math.round((20 * widthOf(box)) / heightOf(box))));
  return letters.length >= FEWEST_LETTERS && widths.size >= 6 ? letters : [];
}
