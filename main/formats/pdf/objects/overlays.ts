import { type PDFDict, PDFRawStream } from "@cantoo/pdf-lib";
import {
  areaOf,
  around,
  type Box,
  chain,
  grow,
  heightOf,
  type Point,
  scaling,
  transformBox,
  translation,
  widthOf,
} from "../../../../shared/geometry.ts";
import { range } from "../../../support/lists.ts";
import { number, numbers, rectangleOf } from "./content.ts";
import type { PdfFile, PdfPage } from "./file.ts";
import { isLayerHidden } from "./layers.ts";
import {
  at,
  boxOf,
  dictOf,
  type Holder,
  itemsAt,
  itemsOf,
  matrixOf,
  nameAt,
  numberAt,
  numberOf,
  numbersAt,
} from "./objects.ts";
import { deviceColour } from "./paint.ts";
import type { Resources } from "./resources.ts";

/** An annotation that a viewer paints over its page. */
export interface Overlay {
  /** Its place among the page's annotations. */
  index: number;
  /** A copy from before anything was moved or translated. */
  dict: PDFDict;
  subtype: string;
  box: Box;
  /** Its strokes or marked lines, or else its whole box. */
  parts: Box[];
}

const FLAGS = { hidden: 1 << 1, noView: 1 << 5 };
/** A reader pushes these icons and windows aside, so they hide nothing. */
const ICONS = new Set(["Text", "Popup", "FileAttachment", "Sound"]);

function pointsOf(array: Holder): Point[] {
  const values = itemsOf(array).map((item) => numberOf(item) ?? 0);
  return range(values.length >> 1).map((index) => [values[2 * index], values[2 * index + 1]]);
}

export function quadsOf(annotation: Holder): Box[] {
  const points = pointsOf(at(annotation, "QuadPoints"));
  const quads = range(points.length >> 2).map((quad) => around(points.slice(4 * quad, 4 * quad + 4)));
  const rectangle = boxOf(at(annotation, "Rect"));
  return quads.length > 0 || !rectangle ? quads : [rectangle];
}

export function isShown({ catalog }: PdfFile, annotation: Holder): boolean {
  const flags = numberAt(annotation, "F") ?? 0;
  return !(flags & (FLAGS.hidden | FLAGS.noView)) && !isLayerHidden(catalog, at(annotation, "OC"));
}

export function appearanceOf(annotation: Holder): PDFRawStream | undefined {
  const normal = at(annotation, "AP", "N");
  const found = normal instanceof PDFRawStream ? normal : at(normal, nameAt(annotation, "AS") ?? "Off");
  return found instanceof PDFRawStream ? found : undefined;
}

const lineWidthOf = (annotation: Holder): number =>
  numberAt(annotation, "BS", "W") ?? numbersAt(annotation, "Border")[2] ?? 1;

const strokesOf = (annotation: Holder): Point[][] =>
  [...itemsAt(annotation, "InkList"), at(annotation, "Vertices"), at(annotation, "L")]
    .map(pointsOf)
    .filter(({ length }) => length > 1);

export function overlaysOf(file: PdfFile, page: PdfPage): Overlay[] {
  return page.annotations.flatMap((annotation, index) => {
    const dict = dictOf(annotation);
    const subtype = nameAt(dict, "Subtype") ?? "";
    if (!dict || ICONS.has(subtype) || (subtype === "Link" && !at(dict, "AP"))) return [];
    const box = boxOf(at(dict, "Rect"));
    if (!box || areaOf(box) === 0 || !isShown(file, dict)) return [];
    const strokes =
      subtype === "Ink" ? strokesOf(dict).map((points) => grow(around(points), lineWidthOf(dict) / 2)) : [];
    return { index, dict: dict.clone(), subtype, box, parts: strokes.length > 0 ? strokes : quadsOf(dict) };
  });
}

const polyline = (points: Point[]): string =>
  points.map((point, index) => `${numbers(point)} ${index === 0 ? "m" : "l"}`).join(" ");

function ellipseIn(box: Box): Point[] {
  return range(32).map((step) => [
    box.left + (widthOf(box) * (1 + Math.cos((step * Math.PI) / 16))) / 2,
    box.top + (heightOf(box) * (1 + Math.sin((step * Math.PI) / 16))) / 2,
  ]);
}

/** What viewers make up for an annotation without a stored appearance, as far as it can hide something. */
function plainAppearance({ dict, subtype, box, parts }: Overlay): string {
  const own = numbersAt(dict, "C");
  const interior = numbersAt(dict, "IC");
  const filled = (colour: number[], path: string): string =>
    colour.length > 0 ? `${deviceColour(colour, false)} ${path} f` : "";
  const stroked = (path: string): string =>
    lineWidthOf(dict) > 0 ? `${deviceColour(own, true)} ${number(lineWidthOf(dict))} w ${path} S` : "";
  const closed = (path: string): string => `${filled(interior, path)} ${own.length > 0 ? stroked(`${path} h`) : ""}`;
  const inner = grow(box, -lineWidthOf(dict) / 2);
  switch (subtype) {
    case "Redact":
      return filled(interior.length > 0 ? interior : [0], parts.map(rectangleOf).join(" "));
    case "Highlight":
      return filled(own, parts.map(rectangleOf).join(" "));
    case "FreeText":
      return filled(own, rectangleOf(box));
    case "Widget":
      return filled(numbersAt(dict, "MK", "BG"), rectangleOf(box));
    case "Square":
      return closed(rectangleOf(inner));
    case "Circle":
      return closed(polyline(ellipseIn(inner)));
    case "Polygon":
      return strokesOf(dict).map(polyline).map(closed).join(" ");
    default:
      return strokesOf(dict).map(polyline).map(stroked).join(" ");
  }
}

/**
 * The operators that paint an annotation as part of its page. A redaction that has only been marked is painted as if
 * it had been applied, since its words would move out from under the mark.
 */
export function paintOverlay(overlay: Overlay, resources: Resources): string {
  const { dict, subtype, box } = overlay;
  const { context } = dict;
  const appearance = subtype === "Redact" ? undefined : appearanceOf(dict);
  const bounds = boxOf(at(appearance, "BBox"));
  const opacity = subtype === "Redact" || appearance ? 1 : (numberAt(dict, "CA") ?? 1);
  const parameters = { ca: opacity, CA: opacity, BM: subtype === "Highlight" ? "Multiply" : "Normal" };
  const state = `${resources.add("ExtGState", context.obj(parameters), JSON.stringify(parameters))} gs`;
  if (!appearance || !bounds) return `q ${state} ${plainAppearance(overlay)} Q`;
  const drawn = transformBox(bounds, matrixOf(numbersAt(appearance, "Matrix")));
  const fit = chain(
    translation(-drawn.left, -drawn.top),
    scaling(widthOf(box) / widthOf(drawn), heightOf(box) / heightOf(drawn)),
    translation(box.left, box.top),
  );
  // An appearance need not say that it is a form, but what a page draws must.
  const form = PDFRawStream.of(appearance.dict.clone(), appearance.contents);
  form.dict.set(context.obj("Subtype"), context.obj("Form"));
  return `q ${state} ${numbers(fit)} cm ${resources.add("XObject", context.register(form))} Do Q`;
}
