import type { PDFRawStream } from "@cantoo/pdf-lib";
import type { Box, Matrix } from "../../../../shared/geometry.ts";
import type { Ink } from "../page.ts";
import type { Canvas, Painted } from "./canvas.ts";
import type { Glyph } from "./glyph.ts";
import type { Overlay } from "./overlays.ts";
import type { Outline, Path } from "./path.ts";

export interface Shape extends Painted {
  /** `linework` stands for any number of a plan's strokes that lie clear of its text. */
  kind: "path" | "shading" | "image" | "linework";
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
  /** Set where there were too many paths to keep, and most are missing. */
  isSketch: boolean;
  /** How many `q` to put before the content, and the operators to put after it, to return to a clean state. */
  opening: number;
  closing: string;
}
