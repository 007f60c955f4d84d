import type { PDFDict } from "@cantoo/pdf-lib";
import {
  areaOf,
  type Box,
  centreOf,
  grow,
  heightOf,
  holds,
  intersection,
  overlapX,
  widthOf,
} from "../../../../shared/geometry.ts";
import { Grid } from "../../../support/grid.ts";
import type { Drawing } from "../objects/drawing.ts";
import type { PdfPage } from "../objects/file.ts";
import { at, dictOf, nameAt, numberAt, textAt } from "../objects/objects.ts";
import { BLACK } from "../objects/paint.ts";
import { OBJECTS, type Style } from "../page.ts";
import type { AnnotationWording } from "../write/fields.ts";
import { type Rule, type Text, wordsOf } from "./items.ts";
import { lineAt } from "./texts.ts";
import type { View } from "./view.ts";

const PASSWORD_FIELD = 1 << 13;
const PUSH_BUTTON = 1 << 16;
/** In points. */
const TICK_BOX = { least: 5, most: 16 };
/** In ems. */
const UNDERSCORE = 0.556;

const styleOf = (size: number): Style => ({
  family: "sans",
  size,
  bold: false,
  italic: false,
  ink: { fill: BLACK, opacity: 1 },
});

const isTickBox = (box: Box): boolean =>
  widthOf(box) >= TICK_BOX.least && widthOf(box) <= TICK_BOX.most && Math.abs(widthOf(box) - heightOf(box)) < 2;

/** What has been filled into a form, and its boxes to tick. */
function formTexts(page: PdfPage, { overlays, shapes }: Drawing, view: View, wording: AnnotationWording): Text[] {
  const texts = overlays.flatMap(({ subtype, index, box: place }): Text[] => {
    const annotation = page.annotations[index];
    const box = view.ofPdf(place);
    const field = (name: string) => at(annotation, name) ?? at(annotation, "Parent", name);
    const flags = numberAt(field("Ff")) ?? 0;
    const style = styleOf(Math.min(10, 0.8 * heightOf(box)));
    const isCovered = overlays.some(
      (other) => other.index > index && other.subtype !== "Widget" && areaOf(intersection(other.box, place)) > 0,
    );
    if (isCovered) return [];
    const translation = wording.shownBy(dictOf(annotation) as PDFDict);
    if (translation) return [lineAt(box, translation, style)];
    if (subtype === "FreeText") return [lineAt(box, textAt(annotation, "Contents") ?? "", style)];
    if (subtype !== "Widget" || flags & (PASSWORD_FIELD | PUSH_BUTTON)) return [];
    if (nameAt(field("FT")) !== "Btn") return [lineAt(box, textAt(field("V")) ?? "", style)];
    return [lineAt(box, (nameAt(annotation, "AS") ?? "Off") === "Off" ? OBJECTS.box : OBJECTS.ticked, style)];
  });
  const filled = texts.filter(({ spans }) => spans[0].text.trim());
  for (const shape of shapes.filter(
    ({ rules, curved, rectangles, ink }) => !curved && (rules.length === 4 || (rectangles.length > 1 && !ink.stroke)),
  )) {
    const box = view.ofPdf(shape.box);
    const isTaken = (other: Box): boolean => overlapX(other, box) > 1 && Math.abs(other.top - box.top) < TICK_BOX.least;
    if (isTickBox(box) && !filled.some(isTaken))
      filled.push(lineAt(box, OBJECTS.box, styleOf(Math.min(10, heightOf(box)))));
  }
  return filled;
}

/** A box at the start of an item is that item's marker, and one within a line is part of its text already. */
export function withFormTexts(
  texts: Text[],
  page: PdfPage,
  drawing: Drawing,
  view: View,
  wording: AnnotationWording,
): Text[] {
  const grid = new Grid(48, texts);
  const own = formTexts(page, drawing, view, wording).filter((box) => {
    const sign = wordsOf(box);
    if (sign !== OBJECTS.box && sign !== OBJECTS.ticked) return true;
    const beside = grid.near({ ...grow(box, 0, -0.3 * heightOf(box)), right: box.right + 1.5 * box.size });
    const item = beside.find(
      ({ marker, left, size }) => marker && box.left < left + size && !/[\p{L}\p{N}]/u.test(marker.text),
    );
    if (item?.marker) {
      const left = Math.min(item.left, box.left);
      Object.assign(item, { left, marker: { text: sign, width: item.marker.width + item.left - left } });
      return false;
    }
    return sign === OBJECTS.ticked || !beside.some((text) => holds(text, centreOf(box)));
  });
  return [...texts, ...own];
}

/** A rule on the baseline of the text beside it is a blank to write on. */
export function blankOrRule(rule: Box, texts: Text[]): Text | Rule {
  const level = texts.filter(({ bottom, size }) => Math.abs(bottom - rule.top) < 0.5 * size);
  const label = level.find((text) => text.right < rule.left + 2);
  if (!label || level.some((text) => overlapX(text, rule) > 2)) return { ...rule, kind: "rule" };
  const blank = "_".repeat(Math.max(2, Math.floor((0.9 * widthOf(rule)) / (UNDERSCORE * label.size))));
  return lineAt({ ...rule, top: label.bottom - 0.9 * label.size, bottom: label.bottom }, blank, styleOf(label.size));
}
