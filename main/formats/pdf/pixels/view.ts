import { areaOf, chain, type Matrix } from "../../../../shared/geometry.ts";
import { clamp } from "../../../support/lists.ts";
import { withPdfjs } from "../objects/pdfjs.ts";
import { decodeImage } from "./decode.ts";
import { MOST_PIXELS } from "./ink.ts";
import type { View } from "./look.ts";
import { negative, type Raster } from "./raster.ts";
import { renderPage } from "./render.ts";
import { fromRaster, toRaster } from "./sharp.ts";

/** A view in square pixels, with the way from those to the PDF's space. */
export async function rasterOf(view: View): Promise<{ colour: Raster; toPage: Matrix }> {
  if ("pdf" in view) {
    const scale = Math.min(view.dpi / 72, Math.sqrt(MOST_PIXELS / areaOf(view.box)));
    const { withJpegsDecoded } = await import("./jpegs.ts");
    const pdf = await withJpegsDecoded(view.pdf, 2 * MOST_PIXELS);
    const colour = await withPdfjs(pdf, async (document) => renderPage(await document.getPage(1), scale));
    return { colour, toPage: [1 / scale, 0, 0, -1 / scale, view.box.left, view.box.bottom] };
  }
  const stored = await decodeImage(view.image, MOST_PIXELS);
  const colour = view.image.inverted ? negative(stored) : stored;
  const [a, b, c, d] = view.matrix;
  const mirrored = a * d - b * c < 0;
  // Fax pixels are twice as high as they are wide.
  const height = clamp(Math.round((colour.width * Math.hypot(c, d)) / Math.hypot(a, b)), 1, 3 * colour.height);
  const square = !mirrored && Math.abs(height / colour.height - 1) < 0.02;
  const squared = square
    ? colour
    : await toRaster(fromRaster(colour).flip(mirrored).resize(colour.width, height, { fit: "fill" }), colour.channels);
  return {
    colour: squared,
    toPage: chain([1 / squared.width, 0, 0, (mirrored ? 1 : -1) / squared.height, 0, mirrored ? 0 : 1], view.matrix),
  };
}
