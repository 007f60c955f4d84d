import bidiModule from "bidi-js";
import { last, once, splitWhere } from "../../../support/lists.ts";
import { RIGHT_TO_LEFT } from "../../../support/scripts.ts";

/** As much of a placed piece as its order depends on. */
interface Placed {
  left: number;
  right: number;
  piece: { level: number };
}

const bidi = once(bidiModule as unknown as typeof bidiModule.default);

/** The embedding level of each character, by Unicode's algorithm; nothing where all runs from left to right. */
export function levelsOf(text: string, rightToLeft: boolean): Uint8Array | undefined {
  if (!rightToLeft && !RIGHT_TO_LEFT.test(text)) return undefined;
  // The groups of a telephone or account number would come out in reverse.
  const grouped = text.replace(/(?<![\d.,])(?:\+\d+(?: \d+)+|\d+(?: \d{2,}){2,}|\d{1,3} \d{3}(?!\d))/g, (number) =>
    "0".repeat(number.length),
  );
  // The library counts in UTF-16 units, and takes each half of a symbol such as an emoji for a letter.
  const narrow = grouped.replace(/[\p{S}&&[\u{10000}-\u{10ffff}]]/gv, "**");
  return bidi().getEmbeddingLevels(narrow, rightToLeft ? "rtl" : "ltr").levels;
}

function reverse(stretch: Placed[]): void {
  const across = Math.min(...stretch.map(({ left }) => left)) + Math.max(...stretch.map(({ right }) => right));
  for (const placed of stretch) [placed.left, placed.right] = [across - placed.right, across - placed.left];
}

/** Moves the pieces of a line to where they are seen. They lie one after another, from either side, and stay listed in that order. */
export function reorder(line: Placed[]): void {
  if (line[0].left > last(line).left) reverse(line);
  for (let level = Math.max(...line.map(({ piece }) => piece.level)); level > 0; level--) {
    const within = ({ piece }: Placed): boolean => piece.level >= level;
    for (const stretch of splitWhere(line, (placed, [first]) => within(placed) !== within(first)))
      if (within(stretch[0])) reverse(stretch);
  }
}
