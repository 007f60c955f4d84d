import { heightOf, widthOf } from "../../../../shared/geometry.ts";
import { remember } from "../../../support/lists.ts";
import type { Glyph } from "../objects/glyph.ts";

/** Copies of a glyph nearer than this, in ems, are one letter drawn twice. */
const TWIN_DISTANCE = 0.14;

/** Of the copies of one letter, all but one get that one as their `twinOf`. */
export function markTwins(glyphs: Glyph[]): void {
  const rows = new Map<string, Glyph[]>();
  for (const glyph of glyphs.toReversed()) {
    if (glyph.hidden || !glyph.text.trim()) continue;
    const { x, y, box } = glyph;
    const reach = Math.min(TWIN_DISTANCE * glyph.size, 0.5 * Math.min(widthOf(box), heightOf(box)));
    const rowAt = (offset: number): string => `${Math.floor((y + offset) / 32)}${glyph.text}`;
    const same = (other: Glyph): boolean => Math.abs(other.x - x) < reach && Math.abs(other.y - y) < reach;
    const below = rowAt(-reach);
    const above = rowAt(reach);
    const upper = rows.get(below)?.find(same) ?? (above === below ? undefined : rows.get(above)?.find(same));
    // An outline, or a letter drawn again where a clip cut it, adds nothing to the letter under it.
    const { ink } = glyph.show;
    const addsNothing =
      upper &&
      upper.x === x &&
      upper.y === y &&
      !!ink.fill &&
      (!upper.show.ink.fill || JSON.stringify(upper.show.ink) === JSON.stringify(ink));
    if (addsNothing) upper.twinOf = glyph;
    else glyph.twinOf = upper;
    if (!glyph.twinOf) remember(rows, rowAt(0), () => []).unshift(glyph);
  }
  for (const glyph of glyphs) while (glyph.twinOf?.twinOf) glyph.twinOf = glyph.twinOf.twinOf;
}
