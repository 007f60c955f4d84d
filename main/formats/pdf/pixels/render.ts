import type { PDFPageProxy } from "pdfjs-dist";
import { once } from "../../../support/lists.ts";
import { blank, type Raster } from "./raster.ts";

const loadCanvas = once(async () => {
  const canvas = await import("@napi-rs/canvas");
  // For fonts that a PDF names but does not embed.
  (canvas.GlobalFonts as unknown as { enableSystemFonts(folders: string[]): void }).enableSystemFonts([]);
  return canvas;
});

/** A page as a viewer shows it, on white, at `scale` pixels a point. */
export async function renderPage(page: PDFPageProxy, scale: number): Promise<Raster> {
  const { createCanvas } = await loadCanvas();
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
