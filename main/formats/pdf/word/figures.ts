import {
  areaOf,
  type Box,
  centreOf,
  clusters,
  contains,
  grow,
  heightOf,
  holds,
  intersection,
  overlapX,
  touches,
  union,
  widthOf,
} from "../../../../shared/geometry.ts";
import { Grid } from "../../../support/grid.ts";
import { sum } from "../../../support/lists.ts";
import type { Drawing, Shape } from "../objects/drawing.ts";
import type { SetPage } from "../typeset/set-page.ts";
import { type Text, wordsOf } from "./items.ts";
import { networksOf } from "./rulings.ts";
import type { View } from "./view.ts";

/** In points: how near the parts of one figure lie, and the smallest that is more than a bullet or a speck. */
const NEAR = 5;
const SMALLEST = { drawn: 9, scanned: 28 };
/** A shape with more of its area under text is that text's ground. */
const MOST_COVERED = 0.12;
const CAPTION_REACH = 45;
const WHOLE_PAGE = 0.7;

/** A rectangle's or a corner's rules are as long as its sides together, and a graph's are shorter. */
function isDrawn({ kind, curved, rules, rectangles, box }: Shape): boolean {
  if (kind !== "path" || curved) return true;
  const ruled = sum(rules.map((rule) => Math.max(widthOf(rule), heightOf(rule))));
  return rectangles.length === 0 && ruled < 0.85 * (widthOf(box) + heightOf(box));
}

const isFigureCaption = (text: Text): boolean => text.structure?.role === "caption" && !/^Tab/i.test(wordsOf(text));

/** Rules belong to a chart or a diagram, and to no table, where a curve crosses them or a figure's caption follows. */
function ruledFigures(rules: Box[], curves: Box[], texts: Text[]): Box[] {
  const captions = texts.filter(isFigureCaption);
  const crosses = (curve: Box, rule: Box): boolean =>
    touches(grow(curve, -NEAR), rule) && Math.min(widthOf(curve), heightOf(curve)) > 2 * NEAR;
  const networks = networksOf(rules).filter(({ length }) => length > 1);
  const isAbove = (box: Box, caption: Box): boolean =>
    overlapX(box, caption) > 0 && caption.top > box.bottom - NEAR && caption.top < box.bottom + CAPTION_REACH;
  const seeds = networks
    .filter((network) => {
      const whole = union(network);
      const inside = curves.filter((curve) => contains(grow(whole, NEAR), curve));
      return (
        captions.some((caption) => isAbove(whole, caption)) ||
        network.filter((rule) => inside.some((curve) => crosses(curve, rule))).length > 2
      );
    })
    .map(union);
  const small = networks.map(union).filter((box) => !texts.some((text) => text.isProse && holds(box, centreOf(text))));
  return clusters([...seeds, ...(seeds.length > 0 ? small : [])], NEAR)
    .filter((box) => seeds.some((seed) => touches(seed, box)))
    .map((box) => {
      const isAxisLabel = (text: Text): boolean =>
        text.lineCount === 1 &&
        widthOf(text) < widthOf(box) / 2 &&
        !captions.includes(text) &&
        touches(text, grow(box, 2 * NEAR));
      return grow(union([box, ...texts.filter(isAxisLabel)]), 1);
    });
}

/** Where a page has pictures, drawings and text that could not be read, and whether one lies under all of it. */
export function figuresOf(
  { page, reading }: SetPage,
  drawing: Drawing,
  texts: Text[],
  rules: Box[],
  view: View,
): { figures: Box[]; hasBackground: boolean } {
  const paper = { left: 0, top: 0, right: view.width, bottom: view.height };
  const grid = new Grid(48, texts);
  const isGround = (box: Box): boolean => {
    const inside = grid.near(box).filter((text) => holds(box, centreOf(text)));
    return (
      inside.some(({ isProse, lineCount }) => isProse && lineCount > 2) ||
      sum(inside.map(areaOf)) > MOST_COVERED * areaOf(box)
    );
  };
  const isWholePage = (box: Box): boolean => areaOf(box) > WHOLE_PAGE * areaOf(paper) && texts.length > 0;
  const shapes = drawing.shapes
    .filter(isDrawn)
    .map((shape) => ({ shape, box: intersection(view.ofPdf(intersection(shape.box, shape.clip)), paper) }));
  const isLetter = (box: Box): boolean =>
    grid.near(box).some((text) => areaOf(intersection(grow(text, 2), box)) > 0.8 * areaOf(box));
  const parts = [
    ...shapes.map(({ box }) => box),
    ...(reading.isScan ? (page.clutter ?? []) : []).map((box) => view.of(box)),
  ].filter((box) => areaOf(box) > 0 && !isWholePage(box) && !isGround(box) && !isLetter(box));
  const smallest = reading.isScan ? SMALLEST.scanned : SMALLEST.drawn;
  const figures = clusters(parts, NEAR).filter(
    (box) => Math.min(widthOf(box), heightOf(box)) >= smallest && !isGround(box),
  );
  const unread = reading.unread
    .map((box) => intersection(grow(view.of(box), 1), paper))
    .filter((box) => !isGround(box));
  const curves = shapes
    .filter(({ shape, box }) => shape.kind === "path" && !shape.ink.fill && areaOf(box) > 0)
    .map(({ box }) => box);
  const charts = ruledFigures(rules, curves, texts);
  const hasBackground = !reading.isScan && shapes.some(({ shape, box }) => shape.kind !== "path" && isWholePage(box));
  // The background shows all that is not text.
  return { figures: hasBackground ? [] : clusters([...figures, ...unread, ...charts], NEAR), hasBackground };
}
