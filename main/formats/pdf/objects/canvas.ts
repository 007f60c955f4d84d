import type { PDFDict, PDFObject, PDFRawStream } from "@cantoo/pdf-lib";
import type { Box } from "../../../../shared/geometry.ts";
import type { Operator } from "./content.ts";
import type { Strokes } from "./strokes.ts";

/** One use of a content stream: the page's own, or a form at one of the places where it is drawn. */
export interface Canvas {
  source: string;
  resources: PDFDict | undefined;
  form?: PDFRawStream;
  /** Its `Do` operators, each with the form that it draws, unless that holds nothing that could be edited. */
  draws: { operator: Operator; form?: Canvas }[];
  linework?: Strokes;
}

/** What the marked content around something says of it. */
export interface Marks {
  /** Its marked-content id on the page. */
  tag?: number;
  /** The optional content that it belongs to. */
  layer?: PDFObject;
  hidden?: boolean;
  /** The operator whose /ActualText speaks for it. */
  spoken?: { canvas: Canvas; operator: Operator };
}

/** Something that one operator paints. Boxes are in the PDF's own space. */
export interface Painted {
  canvas: Canvas;
  operator: Operator;
  /** Its place in the paint order. */
  order: number;
  marks: Marks;
  clip: Box;
}
