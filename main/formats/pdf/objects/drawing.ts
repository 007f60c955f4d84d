import type { PDFDict, PDFObject, PDFRawStream } from "@cantoo/pdf-lib";
import type { Box, Matrix, Point } from "../../../../shared/geometry.ts";
import type { Ink } from "../page.ts";
import type { Operator } from "./content.ts";
import type { Font } from "./fonts.ts";
import type { Glyph } from "./glyph.ts";

/** One use of a content stream: the page's own, or a form at one of the places where it is drawn. */
export interface Canvas {
  source: string;
  operators: Operator[];
  resources: PDFDict | undefined;
  form?: PDFRawStream;
  /** The forms that it draws, by operator. */
  children: Map<Operator, Canvas>;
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

export interface Show extends Painted {
  font: Font;
  ink: Ink;
  /** Whether its render mode paints nothing, or makes a clip of the letters. */
  unpainted: boolean;
  clips: boolean;
  /** Glyphs, and the adjustments between them. */
  items: (Glyph | number)[];
}

/** One closed part of a filled path, such as a letter or the hole in one. */
export interface Outline {
  box: Box;
  curved: boolean;
  operators: Operator[];
}

export interface Shape extends Painted {
  kind: "path" | "shading" | "image";
  box: Box;
  /** Its horizontal and vertical edges, where it is stroked or is made of thin rectangles. */
  rules: Box[];
  /** The rectangles that it fills. */
  rectangles: Box[];
  outlines: Outline[];
  curved: boolean;
  ink: Ink;
  /** Whether nothing shows through it. */
  opaque: boolean;
  /** For a path: whether it covers a point of its box. */
  fills?: (point: Point) => boolean;
  /** For an image: its data, and the matrix from the unit square. */
  image?: { stream: PDFRawStream; matrix: Matrix };
}

/** Everything that a page paints, tied to the operators that paint it. */
export interface Drawing {
  canvas: Canvas;
  glyphs: Glyph[];
  shapes: Shape[];
  /** How many `q` to put before the content, and the operators to put after it, to return to a clean state. */
  opening: number;
  closing: string;
}
