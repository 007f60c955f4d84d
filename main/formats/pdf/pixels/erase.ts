import { deflateSync } from "node:zlib";
import {
  type Box,
  chain,
  grow,
  heightOf,
  intersection,
  invert,
  type Matrix,
  type TurnedBox,
  upright,
  widthOf,
} from "../../../../shared/geometry.ts";
import { range } from "../../../support/lists.ts";
import type { ImageRecipe } from "../objects/image-recipe.ts";
import { decodeImage } from "./decode.ts";
import { inpaint, KEPT } from "./inpaint.ts";
import { histogramOf, levelAt, type Raster } from "./raster.ts";
import { fromRaster } from "./sharp.ts";
import type { InkMask } from "./sighting.ts";
import { stampBox, stampInk } from "./stencil.ts";

export interface Erasure {
  image: ImageRecipe;
  /** From the image's unit square to the page. */
  matrix: Matrix;
  erase: InkMask[];
  /** Ink and rules that stay, however near they are. */
  keep: InkMask[];
  rules: TurnedBox[];
  /** What covers hide of it, in the PDF's own space. */
  covered: Box[];
}

export interface ErasedImage extends Omit<Raster, "data"> {
  bytes: Uint8Array;
  filter: "FlateDecode" | "DCTDecode";
  bits: 1 | 8;
}

/** A larger image is written back smaller: this is an A4 page at 600 dpi. */
const MOST_PIXELS = 36_000_000;
/** JPEG qualities, each with about the least share of the first one's size that it comes to. */
const QUALITIES = [
  [90, 1],
  [80, 0.6],
  [65, 0.42],
  [50, 0.33],
  [35, 0.25],
  [20, 0],
];

const holeOf = (line: number): number => 1 + (line % (KEPT - 1));

function packBits({ width, height, data }: Raster): Uint8Array {
  const stride = (width + 7) >> 3;
  const packed = new Uint8Array(stride * height);
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) if (data[y * width + x] >= 128) packed[y * stride + (x >> 3)] |= 128 >> (x & 7);
  return packed;
}

/** Stays lossless where the original was, unless that would make the image much larger. */
async function encode(raster: Raster, { bilevel, lossy, storedSize }: ImageRecipe): Promise<ErasedImage> {
  const { data, ...size } = raster;
  const budget = 1.3 * storedSize + 8192;
  if (bilevel) return { ...size, bytes: deflateSync(packBits(raster)), filter: "FlateDecode", bits: 1 };
  const deflated = lossy ? undefined : deflateSync(data, { level: 4 });
  if (deflated && deflated.length <= budget) return { ...size, bytes: deflated, filter: "FlateDecode", bits: 8 };
  let bytes: Uint8Array = data;
  let fullSize = 0;
  for (const [quality, share] of QUALITIES) {
    if (share * fullSize > budget) continue;
    bytes = await fromRaster(raster).jpeg({ quality }).toBuffer();
    fullSize ||= bytes.length;
    if (bytes.length <= budget) break;
  }
  const lossless = deflated && deflated.length <= bytes.length;
  return { ...size, bytes: lossless ? deflated : bytes, filter: lossless ? "FlateDecode" : "DCTDecode", bits: 8 };
}

/** Paints over parts of an image in its usual colour, which says nothing of what was there. */
function blankOut(raster: Raster, boxes: Box[], fromPage: Matrix): void {
  const { data, channels } = raster;
  const marks = new Uint8Array(raster.width * raster.height);
  for (const box of boxes) stampBox(marks, raster, upright(box), fromPage, 1);
  const paper = range(channels).map((channel) => levelAt(histogramOf(data.subarray(channel), 31 * channels), 0.5));
  for (let pixel = marks.indexOf(1); pixel >= 0; pixel = marks.indexOf(1, pixel + 1)) data.set(paper, pixel * channels);
}

/** Removes text from an image's own data, and restores what was behind it. */
export async function eraseText({ image, matrix, erase, keep, rules, covered }: Erasure): Promise<ErasedImage> {
  const raster = await decodeImage(image, MOST_PIXELS);
  const { width, height } = raster;
  const marks = new Uint8Array(width * height);
  const fromPage = chain(invert(matrix), [width, 0, 0, -height, 0, height]);
  if (covered.length > 0) blankOut(raster, covered, fromPage);
  // Lossy compression leaves ripples well beyond the ink.
  const boxes = erase.map((mask, index) =>
    stampInk(marks, raster, mask, fromPage, holeOf(index), image.lossy ? 3 : 2, 1),
  );
  for (const mask of keep) stampInk(marks, raster, mask, fromPage, KEPT);
  for (const rule of rules) stampBox(marks, raster, rule, fromPage, KEPT);
  for (const [index, box] of boxes.entries()) {
    if (widthOf(box) <= 0 || heightOf(box) <= 0) continue;
    const margin = Math.ceil(Math.min(widthOf(box), heightOf(box), 64) / 4);
    inpaint(
      raster,
      marks,
      holeOf(index),
      intersection(grow(box, margin), { left: 0, top: 0, right: width, bottom: height }),
    );
  }
  return encode(raster, image);
}
