import type { PDFPageProxy } from "pdfjs-dist";
import { blank, type Raster } from "./raster.ts";

/** A page as a viewer shows it, on white, at `scale` pixels a point. */
export async function renderPage(page: PDFPageProxy, scale: number): Promise<Raster> {
  const { createCanvas } = await import("@napi-rs/canvas");
  const viewport = page.getViewport({ scale });
  const raster = blank(Math.max(1, Math.round(viewport.width)), Math.max(1, Math.round(viewport.height)), 3);
  const canvas = createCanvas(raster.width, raster.height);
  await page.render({ canvas: canvas as never, viewport }).promise;
  const [rgba, { data }] = [canvas.data(), raster];
  for (let from = 0, to = 0; to < data.length; from += 4, to += 3) {
    data[to] = rgba[from];
    data[to + 1] = rgba[from + 1];
    data[to + 2] = rgba[from + 2];
  }
  page.cleanup();
  return raster;
}
