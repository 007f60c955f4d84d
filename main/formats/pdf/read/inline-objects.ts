import {
  areaOf,
  type Box,
  centreOf,
  contains,
  frame,
  grow,
  heightOf,
  holds,
  intersection,
  overlapX,
  transformBox,
  union,
  widthOf,
} from "../../../../shared/geometry.ts";
import { Grid } from "../../../support/grid.ts";
import { best, remember, splitWhere } from "../../../support/lists.ts";
import type { Drawing, Shape } from "../objects/drawing.ts";
import { nameAt } from "../objects/objects.ts";
import type { Overlay } from "../objects/overlays.ts";
import { type Findings, OBJECTS, type Run } from "../page.ts";
import { isDark } from "../visibility/patches.ts";
import { onPage } from "./anchors.ts";

/** A shape or an annotation, or one line's share of it. Boxes are in the PDF's own space. */
interface Candidate {
  box: Box;
  shapes: number[];
  annotations: number[];
  hides: boolean;
  isDark: boolean;
  /** Whether it could be the tick in a box, and whether it has one. */
  isMark: boolean;
  isTicked: boolean;
}

/** The text on both sides of a candidate, which is in the frame of that text. */
interface Slot {
  box: Box;
  before: Run | undefined;
  after: Run | undefined;
  beside: Run;
}

/** In ems: the widest space between an object and the words around it, and the tallest object that stands in a line. */
const WIDEST_SPACE = 0.9;
const TALLEST = 2.3;
/** In points. */
const TALLEST_COVER = 80;
const MOST_PARTS = 64;
/** These show something of their own, and so move as annotations. Other covers are painted into the page. */
const SELF_SHOWING = new Set(["Widget", "FreeText", "Stamp"]);

export const movesWhole = ({ subtype }: Overlay): boolean => SELF_SHOWING.has(subtype);

/** A cover over several lines is cut between them, since they may move apart. */
function byLine(part: Box, hidden: Box[]): Box[] {
  const sorted = hidden.toSorted((a, b) => a.top - b.top);
  const lines = splitWhere(sorted, (box, [first]) => centreOf(box)[1] > first.bottom).map(union);
  if (lines.length < 2 || heightOf(part) > widthOf(part) * 2) return [part];
  const cuts = [part.top, ...lines.slice(1).map((line, index) => (line.top + lines[index].bottom) / 2), part.bottom];
  return lines.map((_, index) => ({ ...part, top: cuts[index], bottom: cuts[index + 1] }));
}

function candidatesOf({ shapes, overlays, glyphs, covered }: Drawing, isFree: (box: Box) => boolean): Candidate[] {
  const hidden = new Grid(
    32,
    glyphs.flatMap((glyph) => (glyph.concealed && glyph.text !== " " ? glyph.box : [])),
  );
  const patches = new Grid(32, [...covered.values()].flat());
  const cut = (parts: Box[], whole: boolean, own: Omit<Candidate, "box" | "hides">): Candidate[] => {
    if (parts.length > MOST_PARTS || parts.some((part) => Math.min(widthOf(part), heightOf(part)) > TALLEST_COVER))
      return [];
    if (!parts.every(isFree)) return [];
    return parts.flatMap((part) => {
      const under = hidden.near(part).filter((box) => holds(part, centreOf(box)));
      const hides = under.length > 0 || patches.near(grow(part, -1)).length > 0;
      return (whole ? [part] : byLine(part, under)).map((box) => ({ ...own, box, hides }));
    });
  };
  const partsOf = (shape: Shape): Box[] => (shape.rectangles.length > 1 ? shape.rectangles : [shape.box]);
  const isSolid = (shape: Shape): boolean => !!shape.path && !shape.curved && shape.opaque;
  return [
    ...shapes.flatMap((shape, index) =>
      shape.kind === "shading" || shape.kind === "linework"
        ? []
        : cut(partsOf(shape), false, {
            shapes: [index],
            annotations: [],
            isDark: isSolid(shape) && isDark(shape),
            isMark: shape.curved || (!!shape.ink.fill && isDark(shape)),
            isTicked: false,
          }),
    ),
    ...overlays.flatMap((overlay) =>
      cut(
        movesWhole(overlay) || overlay.parts.length === 1 ? [union([overlay.box, ...overlay.parts])] : overlay.parts,
        movesWhole(overlay),
        {
          shapes: [],
          annotations: [overlay.index],
          isDark: false,
          isMark: false,
          isTicked: (nameAt(overlay.dict, "AS") ?? "Off") !== "Off",
        },
      ),
    ),
  ];
}

function slotOf(candidate: Box, runs: Grid<Run>): Slot | undefined {
  const level = runs.near(grow(candidate, 16)).filter((run) => {
    const box = transformBox(candidate, frame(run.angle));
    const { size } = run.style;
    const isRule = heightOf(box) < 0.2 * size && Math.abs(box.top - run.baseline - 0.1 * size) < 0.3 * size;
    const spansLine = box.top < run.baseline - 0.4 * size && box.bottom > run.baseline - 0.2 * size;
    return (isRule || spansLine) && heightOf(box) < TALLEST * size && overlapX(box, run) > -WIDEST_SPACE * size;
  });
  if (level.length === 0) return undefined;
  const box = transformBox(candidate, frame(level[0].angle));
  const { before = [], after = [] } = Object.groupBy(level, (run) => (run.left < box.left ? "before" : "after"));
  const slot = { box, before: best(before, ({ right }) => right), after: best(after, ({ left }) => -left) };
  return { ...slot, beside: slot.before ?? slot.after ?? level[0] };
}

/** Overlapping candidates are one object, as a box and its tick are, or the strokes of a marker pen. */
function merged(candidates: Candidate[]): Candidate[] {
  const grid = new Grid<Candidate>(32);
  return candidates
    .toSorted((a, b) => areaOf(b.box) - areaOf(a.box))
    .filter((candidate) => {
      const { box } = candidate;
      const isPartOf = (other: Candidate): boolean => {
        const all = union([box, other.box]);
        const sameLine = heightOf(all) < 1.5 * heightOf(other.box) + 1;
        return (
          sameLine &&
          ((candidate.hides && other.hides) || areaOf(intersection(grow(other.box, 1), box)) >= 0.7 * areaOf(box))
        );
      };
      const whole = grid.near(box).find(isPartOf);
      if (!whole) grid.add(candidate, box);
      else {
        whole.isTicked ||= candidate.isTicked || (candidate.isMark && contains(grow(whole.box, -0.3), box));
        whole.box = union([whole.box, box]);
        whole.shapes = [...whole.shapes, ...candidate.shapes];
        whole.annotations = [...whole.annotations, ...candidate.annotations];
        whole.hides ||= candidate.hides;
        grid.add(whole, whole.box);
      }
      return !whole;
    });
}

/** What a candidate reads as, if it is part of the line that it stands in. */
function readingOf(candidate: Candidate, { box, before, after, beside }: Slot): string | undefined {
  const { size } = beside.style;
  const isTall = heightOf(box) > 0.55 * size;
  if (candidate.hides && isTall) return OBJECTS.bar;
  if (!before || !after || [before, after].some(({ fixed }) => fixed === "formula")) return undefined;
  if (candidate.isDark && isTall && widthOf(box) > 1.5 * heightOf(box)) return OBJECTS.bar;
  const isSquare = isTall && Math.abs(widthOf(box) / heightOf(box) - 1) < 0.3 && heightOf(box) < 1.6 * size;
  // Boxes that stand apart from their words form a grid, and stay.
  const isSnug = Math.max(box.left - before.right, after.left - box.right) < 0.6 * size;
  if (isSquare) return !isSnug ? undefined : candidate.isTicked ? OBJECTS.ticked : OBJECTS.box;
  // After a label, a field belongs to the form's grid and stays.
  const isInSentence = before.text !== ":" && /^[\p{Ll}.,;]/u.test(after.text);
  return isInSentence && widthOf(box) > 1.5 * size && (!isTall || candidate.annotations.length > 0)
    ? OBJECTS.blank
    : undefined;
}

/**
 * Makes runs of the bars, boxes and blanks that stand inside lines of text, so that they travel with their sentences.
 * They are then no longer among the rules and areas that stay.
 */
export function withInlineObjects(findings: Findings, drawing: Drawing): Findings {
  const { runs } = findings;
  if (runs.length === 0 || drawing.shapes.length + drawing.overlays.length === 0) return findings;
  const grid = new Grid(32, runs, onPage);
  const isFree = (box: Box): boolean => grid.near(grow(box, 0, 2)).every((run) => !liesOn(run, box));
  const near = candidatesOf(drawing, isFree).filter(({ box, hides }) => hides || slotOf(box, grid));
  const inserted = new Map<Run, Run[]>();
  for (const candidate of merged(near)) {
    const slot = slotOf(candidate.box, grid);
    const text = slot && readingOf(candidate, slot);
    if (!slot || !text) continue;
    const { box, before, after, beside } = slot;
    const { angle, baseline } = beside;
    const { rule: _rule, anchors: _anchors, ...style } = beside.style;
    const isApart = (gap: number): boolean => gap > 0.1 * style.size;
    const spaced = !before || /[\p{L}\p{N}:,.]/u.test(before.text) || isApart(box.left - before.right);
    if (after) after.spaced = /^[\p{L}\p{N}]/u.test(after.text) || isApart(after.left - box.right);
    const object = { box: candidate.box, annotations: candidate.annotations };
    const { left, right } = box;
    const run: Run = {
      text,
      style,
      angle,
      left,
      right,
      baseline,
      spaced,
      fixed: "object",
      shapes: candidate.shapes,
      object,
    };
    remember(inserted, beside, () => [beside]).push(run);
  }
  const taken = new Grid(
    32,
    [...inserted.values()].flat().flatMap(({ object }) => (object ? grow(object.box, 1) : [])),
  );
  const stays = (scenery: Box): boolean => {
    const box = transformBox(scenery, frame(0));
    const over = taken.near(box);
    return over.length === 0 || !contains(union(over), box);
  };
  return {
    ...findings,
    runs: runs.flatMap((run) => inserted.get(run)?.sort((a, b) => a.left - b.left) ?? run),
    rules: findings.rules.filter(stays),
    areas: findings.areas.filter(stays),
  };
}

/** Whether text is written on a fill or above a rule, which is then no object in its line. */
function liesOn(run: Run, box: Box): boolean {
  const own = transformBox(box, frame(run.angle));
  const { size } = run.style;
  // A cover may clip the letters beside it.
  if (overlapX(run, own) < Math.min(0.45 * size, 0.6 * widthOf(own))) return false;
  return (
    own.top < run.baseline + (heightOf(own) < 0.2 * size ? 0.4 : -0.2) * size && own.bottom > run.baseline - 0.45 * size
  );
}
