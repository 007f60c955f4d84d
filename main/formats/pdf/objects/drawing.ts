import type { PDFDict, PDFObject, PDFRawStream } from "@cantoo/pdf-lib";
import type { Box, Matrix } from "../../../../shared/geometry.ts";
import type { Ink } from "../page.ts";
import type { Operator } from "./content.ts";
import type { Font } from "./fonts.ts";
import type { Glyph } from "./glyph.ts";
import type { Overlay } from "./overlays.ts";
import type { Outline, Path } from "./path.ts";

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
  /** The clips that are no plain rectangles. */
  clipPaths: Path[];
  /** Whether a blend mode or a soft mask decides what shows of it. */
  isMixed: boolean;
  /** Glyphs, and the adjustments between them. */
  items: (Glyph | number)[];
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
  path?: Path;
  /** For an image: its data, and the matrix from the unit square. */
  image?: { stream: PDFRawStream; matrix: Matrix };
}

/** Everything that a page paints, tied to the operators that paint it. */
export interface Drawing {
  canvas: Canvas;
  glyphs: Glyph[];
  shapes: Shape[];
  overlays: Overlay[];
  /** The parts of images that something covers. */
  covered: Map<Shape, Box[]>;
  /** How many `q` to put before the content, and the operators to put after it, to return to a clean state. */
  opening: number;
  closing: string;
}
