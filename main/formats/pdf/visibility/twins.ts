import { heightOf, widthOf } from "../../../../shared/geometry.ts";
import { remember } from "../../../support/lists.ts";
import type { Glyph } from "../objects/glyph.ts";

/** Copies of a glyph nearer than this, in ems, are one letter drawn twice. */
const TWIN_DISTANCE = 0.14;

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
    glyph.twinOf = rows.get(below)?.find(same) ?? (above === below ? undefined : rows.get(above)?.find(same));
    if (!glyph.twinOf) remember(rows, rowAt(0), () => []).push(glyph);
  }
}
