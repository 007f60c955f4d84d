import { deflateSync } from "node:zlib";
import type { PDFContext } from "@cantoo/pdf-lib";
import sharp, { type Sharp } from "sharp";
import type { Point } from "../../../../shared/geometry.ts";
import { enforce } from "../../../../shared/limits.ts";
import { clamp } from "../../../support/lists.ts";
import { numbers } from "../objects/content.ts";
import type { Entries } from "../objects/objects.ts";
import type { Raster } from "../pixels/raster.ts";
import { fromRaster, resized, toRaster } from "../pixels/sharp.ts";
import { type Perspective, perspectiveOf, straightened } from "./perspective.ts";
import { findSheet } from "./sheet-corners.ts";

/** How an image became a page. */
export interface Sheet {
  dpi: number;
  channels: 1 | 3;
  /** Set if it was straightened. */
  perspective?: Perspective;
}

/** Larger images are made smaller. */
const MOST_PIXELS = 26_000_000;
const A4_INCHES = 11.7;
/** In pixels: the longer side of the copy in which a sheet's edges are looked for. */
const THUMBNAIL = 400;

/** A pixel's height against its width: about 2 in a fax. sharp tells only one resolution, but writes both into a PNG. */
async function pixelAspectOf(image: Sharp): Promise<number> {
  const png = await image.clone().extract({ left: 0, top: 0, width: 1, height: 1 }).png().toBuffer();
  const chunk = png.indexOf("pHYs");
  const aspect = chunk < 0 ? 1 : png.readUInt32BE(chunk + 4) / png.readUInt32BE(chunk + 8);
  return Math.abs(aspect - 1) > 0.02 && Number.isFinite(aspect) ? clamp(aspect, 0.25, 4) : 1;
}

function perspectiveIn(thumbnail: Raster, width: number, height: number): Perspective | undefined {
  const sheet = findSheet(thumbnail)?.map(
    ([x, y]): Point => [(x * width) / thumbnail.width, (y * height) / thumbnail.height],
  );
  return sheet && perspectiveOf({ width, height }, sheet);
}

/** One image of a file as a PDF page: upright, with square pixels, and straightened if it shows a sheet in perspective. */
export async function imagePageOf(
  context: PDFContext,
  bytes: Buffer,
  page: number,
): Promise<{ entries: Entries; sheet: Sheet }> {
  const stored = sharp(bytes, { page, limitInputPixels: false, failOn: "error" });
  const {
    autoOrient: size,
    channels: storedChannels,
    density = 72,
    format,
    orientation = 1,
    icc,
  } = await stored.metadata();
  enforce("pixels", size.width * size.height);
  const isPhoto = format === "jpeg" || format === "webp";
  const aspect = isPhoto ? 1 : await pixelAspectOf(stored);
  const stretches = [Math.max(1, 1 / aspect), Math.max(1, aspect)];
  // From 5 on, an orientation exchanges rows and columns.
  const [across, down] = orientation < 5 ? stretches : stretches.toReversed();
  const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (across * size.width * down * size.height)));
  const [width, height] = [across * size.width, down * size.height].map((side) =>
    Math.max(1, Math.round(side * scale)),
  );
  const channels = storedChannels <= 2 ? 1 : 3;
  const decoded = (shrink: number): Promise<Raster> => {
    const [columns, rows] = [width, height].map((side) => Math.ceil(side * shrink));
    const image = stored.clone().autoOrient().flatten({ background: "white" });
    return toRaster(image.resize(columns, rows, { fit: "fill" }), channels);
  };
  const isPlainJpeg = format === "jpeg" && orientation === 1 && scale === 1 && storedChannels === channels && !icc;
  const whole = isPlainJpeg ? undefined : await decoded(1);
  const shrink = Math.min(1, THUMBNAIL / Math.max(width, height));
  const perspective = perspectiveIn(await (whole ? resized(whole, shrink) : decoded(shrink)), width, height);
  const raster = perspective ? straightened(whole ?? (await decoded(1)), perspective) : whole;
  // A photograph stays compressed like one, or its PDF would be many times larger.
  const jpeg = raster ? isPhoto && (await fromRaster(raster).jpeg({ quality: 92 }).toBuffer()) : bytes;
  const { width: Width, height: Height } = raster ?? size;
  const stream = context.stream(jpeg || deflateSync(raster?.data ?? bytes), {
    Subtype: "Image",
    Width,
    Height,
    BitsPerComponent: 8,
    ColorSpace: channels === 1 ? "DeviceGray" : "DeviceRGB",
    Filter: jpeg ? "DCTDecode" : "FlateDecode",
  });
  // Cameras claim 72 dpi, which would make a poster of a photographed letter.
  const claimed = density * stretches[0];
  const dpi = claimed > 96 ? claimed * scale : Math.max(96, Math.max(width, height) / A4_INCHES);
  const [right, top] = [Width, Height].map((side) => (72 * side) / dpi);
  const Contents = context.register(context.stream(`${numbers([right, 0, 0, top, 0, 0])} cm /I Do`));
  return {
    entries: { MediaBox: [0, 0, right, top], Contents, Resources: { XObject: { I: context.register(stream) } } },
    sheet: { dpi, channels, perspective },
  };
}
