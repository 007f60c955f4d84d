import { grow, widthOf } from "../../../../shared/geometry.ts";
import { Grid } from "../../../support/grid.ts";
import { median } from "../../../support/lists.ts";
import type { TextLine } from "./text-lines.ts";

/** In font sizes: the length from which a line shows its own slope, and how far around a short one others are asked. */
const LONG = 8;
const AROUND = { across: 16, down: 5 };
/** Small letters rise less than this share of the font size, and capitals more. */
const SMALL_LETTERS = 0.6;

const hasSmallLetters = ({ rise, size }: TextLine): boolean => rise < SMALL_LETTERS * size;

/** A word or two cannot show how the paper slopes there, nor, without a tall letter, how large their type is. */
export function learnFromLongLines(lines: TextLine[]): void {
  const isLong = (line: TextLine): boolean => widthOf(line) > LONG * line.size && line.blobs.length >= 10;
  const long = new Grid(128, lines.filter(isLong));
  for (const line of lines.filter((other) => !isLong(other))) {
    const near = long.near(grow(line, AROUND.across * line.size, AROUND.down * line.size));
    if (line.slope === 0 && near.length >= 2) line.slope = median(near.map(({ slope }) => slope));
    const alike = near.filter((other) => hasSmallLetters(other) && Math.abs(other.rise - line.rise) < 0.12 * line.rise);
    if (!hasSmallLetters(line) && alike.length > near.length / 2) line.size = median(alike.map(({ size }) => size));
  }
}
