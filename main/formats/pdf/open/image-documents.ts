import { deflateSync } from "node:zlib";
import { PDFContext, type PDFDict } from "@cantoo/pdf-lib";
import sharp, { type Metadata } from "sharp";
import { Failure } from "../../../../shared/errors.ts";
import { heightOf, type Matrix, widthOf } from "../../../../shared/geometry.ts";
import { enforce } from "../../../../shared/limits.ts";
import { range } from "../../../support/lists.ts";
import { numbers } from "../objects/content.ts";
import { bindPages } from "../objects/excerpt.ts";
import { listPages, type PdfFile, type PdfPage } from "../objects/file.ts";
import type { Entries } from "../objects/objects.ts";
import { withPdfjs } from "../objects/pdfjs.ts";
import { blank, type Raster, toGrey } from "../pixels/raster.ts";
import { renderPage } from "../pixels/render.ts";
import { fromRaster, toRaster } from "../pixels/sharp.ts";
import type { InkMask } from "../pixels/sighting.ts";
import { stampInk } from "../pixels/stencil.ts";
import type { ImageFormat } from "./image-formats.ts";

/** An image file as a PDF with a page for each of its images, so that the stages know only PDFs. */
export interface ImageDocument {
  file: PdfFile;
  sheets: { dpi: number; channels: 1 | 3 }[];
}

const FORMATS = new Set(["png", "jpeg", "webp", "tiff"]);
/** Larger images are made smaller. */
const MOST_PIXELS = 26_000_000;
const A4_INCHES = 11.7;

async function pageOf(
  context: PDFContext,
  bytes: Buffer,
  page: number,
): Promise<{ entries: Entries; dpi: number; channels: 1 | 3 }> {
  const image = sharp(bytes, { page, autoOrient: true, limitInputPixels: false, failOn: "error" });
  const { autoOrient: size, channels: stored, density = 72, format, orientation = 1, icc } = await image.metadata();
  enforce("pixels", size.width * size.height);
  const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (size.width * size.height)));
  const [width, height] = [size.width, size.height].map((side) => Math.max(1, Math.round(side * scale)));
  const channels = stored <= 2 ? 1 : 3;
  const asItIs = format === "jpeg" && orientation === 1 && scale === 1 && stored === channels && !icc;
  const raster = asItIs
    ? undefined
    : await toRaster(image.flatten({ background: "white" }).resize(width, height, { fit: "fill" }), channels);
  // A photograph stays compressed like one, or its PDF would be many times larger.
  const lossy =
    raster && (format === "jpeg" || format === "webp") && (await fromRaster(raster).jpeg({ quality: 92 }).toBuffer());
  const stream = context.stream(raster ? lossy || deflateSync(raster.data) : bytes, {
    Subtype: "Image",
    Width: width,
    Height: height,
    BitsPerComponent: 8,
    ColorSpace: channels === 1 ? "DeviceGray" : "DeviceRGB",
    Filter: asItIs || lossy ? "DCTDecode" : "FlateDecode",
  });
  // Cameras claim 72 dpi, which would make a poster of a photographed letter.
  const dpi = density > 96 ? density * scale : Math.max(96, Math.max(width, height) / A4_INCHES);
  const [across, down] = [width, height].map((side) => (72 * side) / dpi);
  const Contents = context.register(context.stream(`${numbers([across, 0, 0, down, 0, 0])} cm /I Do`));
  return {
    entries: { MediaBox: [0, 0, across, down], Contents, Resources: { XObject: { I: context.register(stream) } } },
    dpi,
    channels,
  };
}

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
  const sheets: Awaited<ReturnType<typeof pageOf>>[] = [];
  for (const page of range(count)) sheets.push(await pageOf(context, bytes, page));
  bindPages(
    context,
    sheets.map(({ entries }) => entries),
  );
  const catalog = context.lookup(context.trailerInfo.Root) as PDFDict;
  return { file: { context, catalog, pages: listPages(context, catalog) }, sheets };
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

export function renderAsImage(pdf: Uint8Array, { sheets }: ImageDocument, format: ImageFormat): Promise<Uint8Array> {
  return withPdfjs(pdf, async (document) => {
    const pages: Raster[] = [];
    for (const [index, { dpi, channels }] of sheets.entries()) {
      const raster = await renderPage(await document.getPage(index + 1), dpi / 72);
      pages.push(channels === 1 ? toGrey(raster) : raster);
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
    return raster;
  });
  return encode(pages, format, sheets[0].dpi, "black");
}
