import type { PDFPageProxy } from "pdfjs-dist";
import { once } from "../../../support/lists.ts";
import { loadCanvas } from "../objects/pdfjs.ts";
import { blank, type Raster } from "./raster.ts";

/**
 * pdf.js draws text as paths, except in a font that the PDF names but does not embed. Indexing the machine's fonts takes
 * longer than rendering a page, so it waits until then.
 */
const canvasWithFonts = once(() => {
  const canvas = loadCanvas();
  const fonts = canvas.GlobalFonts as unknown as { enableSystemFonts(folders: string[]): void };
  const index = once(() => [fonts.enableSystemFonts([])]);
  const context = Object.getPrototypeOf(canvas.createCanvas(1, 1).getContext("2d"));
  for (const name of ["fillText", "strokeText", "measureText"]) {
    const method = context[name];
    context[name] = function (...values: unknown[]): unknown {
      index();
      return method.apply(this, values);
    };
  }
  return canvas;
});

/** A page as a viewer shows it, on white, at `scale` pixels a point. */
export async function renderPage(page: PDFPageProxy, scale: number): Promise<Raster> {
  const { createCanvas } = canvasWithFonts();
  const viewport = page.getViewport({ scale });
  const raster = blank(Math.max(1, Math.round(viewport.width)), Math.max(1, Math.round(viewport.height)), 3);
  const canvas = createCanvas(raster.width, raster.height);
  await page.render({ canvas: canvas as never, viewport }).promise;
  const rgba = canvas.data();
  const { data } = raster;
  for (let from = 0, to = 0; to < data.length; from += 4, to += 3) {
    data[to] = rgba[from];
    data[to + 1] = rgba[from + 1];
    data[to + 2] = rgba[from + 2];
  }
  page.cleanup();
  return raster;
}
