import type { PDFDict } from "@cantoo/pdf-lib";
import { centreOf, grow, heightOf, type TurnedBox, union, upright, widthOf } from "../../../../shared/geometry.ts";
import { Grid } from "../../../support/grid.ts";
import { remember, sum } from "../../../support/lists.ts";
import type { Drawing, Shape } from "../objects/drawing.ts";
import type { PdfFile, PdfPage } from "../objects/file.ts";
import type { Glyph } from "../objects/glyph.ts";
import { inlineAncestry, ownersOf } from "../objects/structure.ts";
import type { Findings, Rule, Run } from "../page.ts";
import { attachAnchors, FOLLOWS_TEXT, fieldBoxes, onPage } from "./anchors.ts";
import { withFractions } from "./fractions.ts";
import { runsOf } from "./glyph-runs.ts";
import { unsoundFonts } from "./soundness.ts";

export interface TextLayer extends Findings {
  /** Visible glyphs whose meaning only their pixels can tell. */
  unsound: Glyph[];
}

const LARGEST_RING = 7;
const SMALLEST_BUBBLE = 12;

function sceneryOf({ shapes }: Drawing): Pick<Findings, "rules" | "areas"> {
  const rules: Rule[] = [];
  const areas: Rule[] = [];
  for (const [index, shape] of shapes.entries()) {
    // An underline that skips descenders is several rules on one level.
    const isDashed =
      shape.rules.length > 1 &&
      heightOf(shape.box) < 2 &&
      !shape.curved &&
      sum(shape.rules.map(widthOf)) > 0.6 * widthOf(shape.box);
    const own = isDashed ? [union(shape.rules)] : shape.rules;
    const alone = own.length === 1 && Math.min(widthOf(shape.box), heightOf(shape.box)) < 3;
    const ink = { fill: shape.ink.stroke?.paint ?? shape.ink.fill, opacity: shape.ink.opacity };
    for (const rule of own) rules.push({ ...upright(rule), shape: alone ? { index, ink } : undefined });
    const parts =
      shape.kind !== "path" || shape.curved || shape.rules.length + shape.rectangles.length === 0
        ? [shape.box]
        : shape.rectangles;
    const isBand = shape.outlines.length === 1 && !shape.ink.stroke && !ink.fill?.pattern;
    // A list's ring has to move with its item when that changes sides.
    const isRing = shape.curved && !shape.ink.fill && Math.max(widthOf(shape.box), heightOf(shape.box)) < LARGEST_RING;
    const movable = isBand ? { index, ink } : isRing ? { index, ink: shape.ink } : undefined;
    for (const part of parts) {
      if (Math.min(widthOf(part), heightOf(part)) > 2.5) areas.push({ ...upright(part), shape: movable });
      else if (shape.kind !== "path") rules.push(upright(part));
    }
  }
  // A cell's border can lie as close under its words as an underline, but it ends at another border.
  const uprights = new Grid(
    48,
    rules.filter((rule) => heightOf(rule) > 4 * widthOf(rule)),
  );
  const endsAtBorder = (rule: Rule, x: number): boolean =>
    uprights.near(grow({ ...rule, left: x, right: x }, 0.6)).length > 0;
  for (const rule of rules)
    if (rule.shape && widthOf(rule) > heightOf(rule) && endsAtBorder(rule, rule.left) && endsAtBorder(rule, rule.right))
      rule.shape = undefined;
  return { rules, areas };
}

/** The curved edges of the bubbles and shapes that text stands in. */
function rimsAround(runs: Run[], { shapes }: Drawing): TurnedBox[] {
  const round = shapes.filter(
    ({ curved, box, path }) => curved && heightOf(box) > SMALLEST_BUBBLE && path?.outlineCount === 1,
  );
  const grid = new Grid(48, round.length > 0 ? runs : [], onPage);
  const holdsText = ({ box, path }: Shape): boolean => grid.near(box).some((run) => path?.fills(centreOf(onPage(run))));
  return round.filter(holdsText).flatMap(({ path }) => path?.rim().map(upright) ?? []);
}

/** A translation must not grow or move under a stamp, a note or a cover. */
function notesOn({ overlays }: Drawing): TurnedBox[] {
  return overlays.flatMap(({ subtype, parts }) =>
    subtype === "Widget" || FOLLOWS_TEXT.has(subtype) ? [] : parts.map(upright),
  );
}

function attachElements(runs: Run[], file: PdfFile, page: PdfPage, { glyphs }: Drawing): void {
  const owners = ownersOf(file, page);
  const numbers = new Map<PDFDict, number>();
  const paths = new Map<number, PDFDict[]>();
  for (const run of owners ? runs : []) {
    const { tag } = glyphs[run.glyphs?.[0] ?? 0].show.marks;
    const element =
      tag === undefined ? undefined : remember(paths, tag, () => inlineAncestry(file, owners?.lookup(tag))).at(-1);
    if (element) run.element = remember(numbers, element, () => numbers.size);
  }
}

/** Reads the text that a page shows with fonts. Mirrored text, and text that clips, is left as it is. */
export function readTextLayer(file: PdfFile, page: PdfPage, drawing: Drawing): TextLayer {
  const fonts = unsoundFonts(drawing.glyphs);
  const visible = (glyph: Glyph): boolean => !glyph.hidden && !glyph.twinOf;
  const movable = (glyph: Glyph): boolean => glyph.size > 0 && !glyph.show.clips;
  const runs = runsOf(drawing.glyphs, (glyph) => visible(glyph) && movable(glyph) && !fonts.has(glyph.show.font));
  attachAnchors(runs, page);
  attachElements(runs, file, page, drawing);
  const { rules, areas } = sceneryOf(drawing);
  const immovable = drawing.glyphs.filter((glyph) => visible(glyph) && !movable(glyph)).map(({ box }) => box);
  return withFractions({
    runs,
    rules,
    clutter: [...rimsAround(runs, drawing), ...notesOn(drawing)],
    areas: [...areas, ...[...fieldBoxes(page), ...immovable].map(upright)],
    unsound: drawing.glyphs.filter((glyph) => visible(glyph) && movable(glyph) && fonts.has(glyph.show.font)),
  });
}
