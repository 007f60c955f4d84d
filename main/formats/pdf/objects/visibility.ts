import {
  areaOf,
  type Box,
  centreOf,
  corners,
  grow,
  heightOf,
  holds,
  intersection,
  widthOf,
} from "../../../../shared/geometry.ts";
import { Grid } from "../../../support/grid.ts";
import { best, remember } from "../../../support/lists.ts";
import type { Drawing, Shape } from "./drawing.ts";
import type { Glyph } from "./glyph.ts";
import { rgbOf } from "./paint.ts";

const SMALLEST_TYPE = 1;
/** Copies of a glyph nearer than this, in ems, are one letter drawn twice. */
const TWIN_DISTANCE = 0.14;

function covers(shape: Shape, box: Box): boolean {
  const shared = intersection(shape.box, box);
  if (!shape.opaque || !holds(shape.box, centreOf(box)) || areaOf(shared) < 0.75 * areaOf(box)) return false;
  return (
    !shape.fills ||
    [centreOf(shared), ...corners(grow(shared, -0.1 * widthOf(shared), -0.1 * heightOf(shared)))].every(shape.fills)
  );
}

function matchesGround(glyph: Glyph, ground: Shape | undefined): boolean {
  const { fill, stroke } = glyph.show.ink;
  if (!fill || stroke || (ground && !(ground.kind === "path" && covers(ground, glyph.box)))) return false;
  const own = rgbOf(fill);
  const behind = ground?.ink.fill ? rgbOf(ground.ink.fill) : [1, 1, 1];
  return !!own && !!behind && own.every((value, channel) => Math.abs(value - behind[channel]) < 0.01);
}

function isHidden(glyph: Glyph, shapes: Grid<Shape> | undefined): boolean {
  const { unpainted, clips, marks, ink, clip, order } = glyph.show;
  if ((unpainted && !clips) || marks.hidden || ink.opacity < 0.01 || !(Math.abs(glyph.size) >= SMALLEST_TYPE))
    return true;
  const { box } = glyph;
  if (!holds(clip, centreOf(box))) return true;
  const near = shapes?.near(box) ?? [];
  if (near.some((shape) => shape.order > order && covers(shape, box))) return true;
  return matchesGround(
    glyph,
    best(near, (shape) => (shape.order < order ? shape.order : Number.NEGATIVE_INFINITY)),
  );
}

function markTwins(glyphs: Glyph[]): void {
  const rows = new Map<string, Glyph[]>();
  for (const glyph of glyphs.toReversed()) {
    if (glyph.hidden || !glyph.text.trim()) continue;
    const { x, y, box } = glyph;
    const reach = Math.min(TWIN_DISTANCE * glyph.size, 0.5 * Math.min(widthOf(box), heightOf(box)));
    const rowAt = (offset: number): string => `${Math.floor((y + offset) / 32)}${glyph.text}`;
    const same = (other: Glyph): boolean =>
      other.show !== glyph.show && Math.abs(other.x - x) < reach && Math.abs(other.y - y) < reach;
    const below = rowAt(-reach);
    const above = rowAt(reach);
    glyph.twinOf = rows.get(below)?.find(same) ?? (above === below ? undefined : rows.get(above)?.find(same));
    if (!glyph.twinOf) remember(rows, rowAt(0), () => []).push(glyph);
  }
}

/** Marks the glyphs that nobody sees: unpainted, clipped, covered, the colour of their ground, or drawn twice. */
export function markHidden({ glyphs, shapes }: Drawing): void {
  const solid = shapes.filter(({ ink, box }) => ink.fill && Math.min(widthOf(box), heightOf(box)) > 2);
  const grid = solid.length > 0 ? new Grid(48, solid, ({ box }) => box) : undefined;
  for (const glyph of glyphs) glyph.hidden = isHidden(glyph, grid);
  markTwins(glyphs);
}
