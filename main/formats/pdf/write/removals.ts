import {
  apply,
  around,
  type Box,
  centreOf,
  chain,
  contains,
  frame,
  grow,
  inFrame,
  invert,
  transformBox,
  union,
} from "../../../../shared/geometry.ts";
import { Grid } from "../../../support/grid.ts";
import type { Shape } from "../objects/drawing.ts";
import type { Glyph } from "../objects/glyph.ts";
import type { Outline } from "../objects/path.ts";
import type { Removals } from "../objects/rewrite.ts";
import { type Block, boxOfRun, OBJECTS, type Run } from "../page.ts";
import type { InkMask } from "../pixels/sighting.ts";
import type { PageReading } from "../read/page-reader.ts";

export interface Clearing extends Removals {
  /** The ink of the replaced text that is part of images, and of the text there that stays. */
  erase: InkMask[];
  keep: InkMask[];
}

/** In columns of a line image: enough to close the gaps between a line's words. */
const MARGIN = 4;

/** The part of each line's mask that lies under, or else beside, the given runs. */
function inkMasksOf({ seen }: PageReading, runs: Run[], under = true): InkMask[] {
  const byLine = Map.groupBy(runs, (run) => run.seen?.line);
  return seen.flatMap(({ columns, toPage, bend, angle }, index) => {
    const own = new Uint8Array(columns.length);
    const toLine = invert(chain(toPage, frame(angle)));
    for (const { left, right, baseline } of byLine.get(index) ?? []) {
      const [from, to] = [left, right].map((x) => apply(toLine, x, baseline)[0]);
      own.fill(1, Math.max(0, Math.round(from - MARGIN)), Math.round(to + MARGIN));
    }
    const part = columns.map((bits, column) => (!!own[column] === under ? bits : 0));
    return part.some((bits) => bits !== 0) ? [{ columns: part, toPage, bend }] : [];
  });
}

/** Letters drawn as outlines or as small pictures under a bar, which would come to light when the bar moves. */
function buriedShapes({ runs, drawing }: PageReading): { shape: Shape; outlines: Outline[] }[] {
  return runs.flatMap(({ object, shapes: own = [], text }) => {
    if (!object || text !== OBJECTS.bar) return [];
    const top = Math.min(...own.map((index) => drawing.shapes[index].order));
    const isUnder = ({ box }: { box: Box }): boolean => contains(grow(object.box, 2), box);
    return drawing.shapes
      .filter((shape) => shape.order < top && (isUnder(shape) || shape.outlines.some(isUnder)))
      .map((shape) => ({ shape, outlines: shape.outlines.filter(isUnder) }));
  });
}

/** Everything that showed the text of the replaced blocks, whichever reader found it, and all that is concealed. */
export function clearingFor(reading: PageReading, replaced: Block[]): Clearing {
  const { glyphs: all, shapes: allShapes } = reading.drawing;
  const runs = replaced.flatMap(({ lines }) => lines.flatMap((line) => line.runs));
  const glyphs = new Set<Glyph>(runs.flatMap((run) => run.glyphs ?? []).map((index) => all[index]));
  const shapes = new Set<Shape>(runs.flatMap((run) => run.shapes ?? []).map((index) => allShapes[index]));
  const lines = replaced.flatMap(({ lines, angle, isBlank }) =>
    lines.map((line) => ({
      line,
      angle,
      isBlank,
      box: grow(union([line, ...line.runs.map(boxOfRun)]), 0.1 * line.size),
    })),
  );
  const grid = new Grid(32, lines, ({ box, angle }) => transformBox(box, frame(angle)));
  const lineAt = (box: Box) => {
    const centre = around([centreOf(box)]);
    return grid.near(centre).find((found) => contains(found.box, transformBox(centre, frame(found.angle))));
  };
  const drawn = new Set<Run>();
  const outlines = new Set<Outline>();
  const spared = new Set(reading.runs.flatMap((run) => run.glyphs ?? []).map((index) => all[index]));
  for (const glyph of all) {
    if (glyph.concealed) glyphs.add(glyph);
    if (glyphs.has(glyph) || (spared.has(glyph) && !glyph.hidden) || glyph.show.clips || glyph.twinOf) continue;
    const over = lineAt(glyph.box)?.line;
    const isSeen = !!over?.runs.some((run) => run.seen);
    // Hidden source text under a translation would still be found by a search. Other layers are another matter.
    if (glyph.hidden ? (over || (reading.isScan && runs.length > 0)) && !glyph.show.marks.hidden : isSeen)
      glyphs.add(glyph);
    if (!glyph.hidden && isSeen) for (const run of over?.runs ?? []) drawn.add(run);
  }
  for (const glyph of all) if (glyph.twinOf && glyphs.has(glyph.twinOf)) glyphs.add(glyph);
  for (const outline of reading.seen.length > 0 ? allShapes.flatMap((shape) => shape.outlines) : []) {
    const found = lineAt(outline.box);
    const inLine = found && inFrame({ ...transformBox(outline.box, frame(0)), angle: 0 }, found.angle);
    if (
      !found?.line.runs[0].seen ||
      !inLine ||
      !contains(grow(found.box, (found.angle % 90 ? 0.8 : 0.3) * found.line.size), inLine)
    )
      continue;
    // What is typed for a region replaces all that is in it, whether drawn or part of an image.
    const isRule = !outline.curved && inLine.right - inLine.left > 2 * found.line.size;
    if (isRule && !found.isBlank) continue;
    outlines.add(outline);
    for (const run of found.isBlank ? [] : found.line.runs) drawn.add(run);
  }
  for (const shape of replaced.some(({ isBlank }) => isBlank) ? allShapes : []) {
    const found = lineAt(shape.box);
    if (found?.isBlank && contains(found.box, transformBox(shape.box, frame(found.angle)))) shapes.add(shape);
  }
  for (const buried of buriedShapes(reading)) {
    if (buried.outlines.length > 0) for (const outline of buried.outlines) outlines.add(outline);
    else shapes.add(buried.shape);
  }
  const inImages = runs.filter((run) => run.seen && !drawn.has(run));
  return {
    glyphs,
    shapes,
    outlines,
    linework: lines.filter(({ isBlank }) => isBlank).map(({ box, angle }) => transformBox(box, frame(angle))),
    erase: inkMasksOf(reading, inImages),
    keep: inImages.length > 0 ? inkMasksOf(reading, inImages, false) : [],
  };
}
