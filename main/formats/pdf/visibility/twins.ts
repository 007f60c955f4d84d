import { heightOf, widthOf } from "../../../../shared/geometry.ts";
import { remember } from "../../../support/lists.ts";
import type { Glyph } from "../objects/glyph.ts";

/** Copies of a glyph nearer than this, in ems, are one letter drawn twice. */
const TWIN_DISTANCE = 0.14;
/** In points. */
const CELL = 64;

const cellOf = (place: number): number => (place / CELL) | 0;
/** Cells and letters that share a key only cost a few more comparisons. */
const keyOf = (column: number, row: number, text: string): number =>
  ((column & 0x3ff) << 20) | ((row & 0x3ff) << 10) | (text.charCodeAt(0) & 0x3ff);

/** Of the copies of one letter, all but one get that one as their `twinOf`. */
export function markTwins(glyphs: Glyph[]): void {
  const cells = new Map<number, Glyph[]>();
  for (const glyph of glyphs.toReversed()) {
    if (glyph.hidden || !glyph.text.trim()) continue;
    const { x, y, box, text } = glyph;
    const reach = Math.min(TWIN_DISTANCE * glyph.size, 0.5 * Math.min(widthOf(box), heightOf(box)), CELL / 2);
    const same = (other: Glyph): boolean =>
      Math.abs(other.x - x) < reach && Math.abs(other.y - y) < reach && other.text === text;
    let upper: Glyph | undefined;
    for (let row = cellOf(y - reach); row <= cellOf(y + reach); row++)
      for (let column = cellOf(x - reach); column <= cellOf(x + reach); column++)
        upper ??= cells.get(keyOf(column, row, text))?.findLast(same);
    // An outline, or a letter drawn again where a clip cut it, adds nothing to the letter under it.
    const { ink } = glyph.show;
    const addsNothing =
      upper &&
      upper.x === x &&
      upper.y === y &&
      !!ink.fill &&
      (!upper.show.ink.fill || JSON.stringify(upper.show.ink) === JSON.stringify(ink));
    if (upper && addsNothing) upper.twinOf = glyph;
    else glyph.twinOf = upper;
    if (!glyph.twinOf) remember(cells, keyOf(cellOf(x), cellOf(y), text), () => []).push(glyph);
  }
  for (const glyph of glyphs) while (glyph.twinOf?.twinOf) glyph.twinOf = glyph.twinOf.twinOf;
}
