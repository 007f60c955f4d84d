import type { PDFDocumentProxy } from "pdfjs-dist";
import { LIMITS } from "../../../shared/limits.ts";
import { withPdfjs } from "../../formats/pdf/objects/pdfjs.ts";
import { type Raster, toGrey } from "../../formats/pdf/pixels/raster.ts";
import { renderPage } from "../../formats/pdf/pixels/render.ts";
import { fromRaster, toRaster } from "../../formats/pdf/pixels/sharp.ts";
import { RENDERED_SIDE } from "../report/comparison.ts";
import type { Thumbnail, Thumbnails } from "../report/html/pages.ts";
import { ssim } from "../report/ssim.ts";
import type { Printed } from "./edition.ts";

export interface Likeness extends Thumbnails {
  ssim?: number;
}

export interface Viewing {
  /** The output's pages, each with its place in the file if that differs, and the reference's page that it stands for. */
  pages: { page: number; sheet?: number; main?: number }[];
  thumbnails: boolean;
  step(): void;
}

/** pdf.js decodes an image whole, so a larger one is left blank. */
const LARGEST_IMAGE = 4 * LIMITS.wholePixels.most;

/** A long document gets smaller thumbnails, or its report would be slow to open. */
const thumbnailSide = (pages: number): number => (pages > 200 ? 240 : 420);

async function draw(document: PDFDocumentProxy, number: number, side: number): Promise<Raster> {
  const page = await document.getPage(number);
  const { width, height } = page.getViewport({ scale: 1 });
  return renderPage(page, side / Math.max(width, height));
}

async function thumbnailOf(raster: Raster, side: number): Promise<Thumbnail> {
  const { data, info } = await fromRaster(raster)
    .resize(side, side, { fit: "inside" })
    .webp({ quality: 45, effort: 1 })
    .toBuffer({ resolveWithObject: true });
  return { address: `data:image/webp;base64,${data.toString("base64")}`, width: info.width, height: info.height };
}

async function ssimOf(output: Raster, reference: Raster): Promise<number | undefined> {
  const stretched = fromRaster(toGrey(reference)).resize(output.width, output.height, { fit: "fill" });
  return ssim(toGrey(output), await toRaster(stretched, 1));
}

/** Renders each page once, for its SSIM and its thumbnail. A page that will not render has neither. */
export function viewPages(
  output: Pick<Printed, "pdf" | "password">,
  reference: Printed | undefined,
  { pages, thumbnails, step }: Viewing,
): Promise<Map<number, Likeness>> {
  const small = thumbnailSide(pages.length);
  const view = async (own: PDFDocumentProxy, other?: PDFDocumentProxy): Promise<Map<number, Likeness>> => {
    const found = new Map<number, Likeness>();
    for (const { page, sheet = page, main } of pages) {
      const [ours, theirs] = await Promise.all([
        draw(own, sheet, other ? RENDERED_SIDE : small).catch(() => undefined),
        other && main ? draw(other, main, RENDERED_SIDE).catch(() => undefined) : undefined,
      ]);
      const [output, reference] = await Promise.all(
        [ours, theirs].map((raster) => (raster && thumbnails ? thumbnailOf(raster, small) : undefined)),
      );
      found.set(page, { output, reference, ssim: ours && theirs && (await ssimOf(ours, theirs)) });
      step();
    }
    return found;
  };
  const opened = <T>({ pdf, password }: typeof output, use: (document: PDFDocumentProxy) => Promise<T>): Promise<T> =>
    withPdfjs(new Uint8Array(pdf), use, password, LARGEST_IMAGE);
  return opened(output, (own) => (reference ? opened(reference, (other) => view(own, other)) : view(own)));
}
