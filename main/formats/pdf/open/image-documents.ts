import { PDFContext, type PDFDict } from "@cantoo/pdf-lib";
import sharp, { type Metadata } from "sharp";
import { Failure } from "../../../../shared/errors.ts";
import { heightOf, type Matrix, widthOf } from "../../../../shared/geometry.ts";
import { enforce } from "../../../../shared/limits.ts";
import { range } from "../../../support/lists.ts";
import { bindPages } from "../objects/excerpt.ts";
import { listPages, type PdfFile, type PdfPage } from "../objects/file.ts";
import { withPdfjs } from "../objects/pdfjs.ts";
import { blank, type Raster, toGrey } from "../pixels/raster.ts";
import { renderPage } from "../pixels/render.ts";
import { fromRaster } from "../pixels/sharp.ts";
import type { InkMask } from "../pixels/sighting.ts";
import { stampInk } from "../pixels/stencil.ts";
import type { ImageFormat } from "./image-formats.ts";
import { imagePageOf, type Sheet } from "./image-page.ts";
import { asPhotographed } from "./perspective.ts";

/** An image file as a PDF with a page for each of its images, so that the stages know only PDFs. */
export interface ImageDocument {
  file: PdfFile;
  sheets: Sheet[];
}

const FORMATS = new Set(["png", "jpeg", "webp", "tiff"]);

/** Missing for anything but an image of a format that we take. */
export async function metadataOf(bytes: Buffer): Promise<Metadata | undefined> {
  const metadata = await sharp(bytes, { limitInputPixels: false })
    .metadata()
    .catch(() => undefined);
  return metadata && FORMATS.has(metadata.format) ? metadata : undefined;
}

export async function openImageDocument(bytes: Buffer): Promise<ImageDocument> {
  const metadata = await metadataOf(bytes);
  if (!metadata) throw new Failure("unknownFormat");
  const context = PDFContext.create();
  const count = metadata.format === "tiff" ? (metadata.pages ?? 1) : 1;
  enforce("pages", count);
  const pages: Awaited<ReturnType<typeof imagePageOf>>[] = [];
  for (const page of range(count)) pages.push(await imagePageOf(context, bytes, page));
  bindPages(
    context,
    pages.map(({ entries }) => entries),
  );
  const catalog = context.lookup(context.trailerInfo.Root) as PDFDict;
  return { file: { context, catalog, pages: listPages(context, catalog) }, sheets: pages.map(({ sheet }) => sheet) };
}

/** Pages of a TIFF must be of one size here, so smaller ones are padded with `ground`. */
async function encode(pages: Raster[], format: ImageFormat, dpi: number, ground: string): Promise<Uint8Array> {
  const compressed = await Promise.all(
    pages.map((page) => (pages.length > 1 ? fromRaster(page).png({ compressionLevel: 1 }).toBuffer() : undefined)),
  );
  const image =
    pages.length > 1
      ? sharp(compressed as Buffer[], { join: { animated: true, background: ground }, limitInputPixels: false })
      : fromRaster(pages[0]);
  const options = {
    png: {},
    jpeg: { quality: 90 },
    webp: { quality: 90 },
    tiff: { compression: "deflate", xres: dpi / 25.4, yres: dpi / 25.4 },
  } as const;
  return image
    .toColourspace(pages.every(({ channels }) => channels === 1) ? "b-w" : "srgb")
    .withDensity(dpi)
    .toFormat(format, options[format])
    .toBuffer();
}

const asInSource = (page: Raster, { perspective }: Sheet): Raster =>
  perspective ? asPhotographed(page, perspective) : page;

export function renderAsImage(pdf: Uint8Array, { sheets }: ImageDocument, format: ImageFormat): Promise<Uint8Array> {
  return withPdfjs(pdf, async (document) => {
    const pages: Raster[] = [];
    for (const [index, sheet] of sheets.entries()) {
      const raster = await renderPage(await document.getPage(index + 1), sheet.dpi / 72);
      pages.push(asInSource(sheet.channels === 1 ? toGrey(raster) : raster, sheet));
    }
    return encode(pages, format, sheets[0].dpi, "white");
  });
}

/** White where the source has text, and black elsewhere. */
export function textMask(
  { file, sheets }: ImageDocument,
  masks: Map<PdfPage, InkMask[]>,
  format: ImageFormat,
): Promise<Uint8Array> {
  const pages = file.pages.map((page, index) => {
    const scale = sheets[index].dpi / 72;
    const raster = blank(Math.round(widthOf(page.box) * scale), Math.round(heightOf(page.box) * scale));
    const fromPage: Matrix = [scale, 0, 0, -scale, 0, raster.height];
    for (const mask of masks.get(page) ?? []) stampInk(raster.data, raster, mask, fromPage, 255);
    const mask = asInSource(raster, sheets[index]);
    return mask === raster ? mask : { ...mask, data: mask.data.map((level) => (level < 128 ? 0 : 255)) };
  });
  return encode(pages, format, sheets[0].dpi, "black");
}
