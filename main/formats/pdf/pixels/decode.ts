import { Readable } from "node:stream";
import { constants, crc32, createInflate } from "node:zlib";
import type { ImageRecipe } from "../objects/image-recipe.ts";
import { loadPdfjs, withPdfjs } from "../objects/pdfjs.ts";
import { blank, type Raster } from "./raster.ts";
import { openImage, toRaster } from "./sharp.ts";

/** Averages rows as they come into an image a whole factor smaller, so that the large one is never held. */
class Reducer {
  readonly raster: Raster;
  readonly #factor: number;
  readonly #sums: Uint32Array;
  #rows = 0;

  constructor({ width, height, channels }: Omit<Raster, "data">, factor: number) {
    this.raster = blank(Math.max(1, Math.floor(width / factor)), Math.max(1, Math.floor(height / factor)), channels);
    this.#factor = factor;
    this.#sums = new Uint32Array(this.raster.width * channels);
  }

  add(row: Uint8Array): void {
    const { data, channels, width, height } = this.raster;
    const factor = this.#factor;
    const sums = this.#sums;
    const line = Math.floor(this.#rows++ / factor);
    if (line >= height) return;
    if (factor === 1) {
      data.set(row, line * sums.length);
      return;
    }
    for (let channel = 0; channel < channels; channel++) {
      for (let x = 0, at = channel; x < width; x++) {
        let total = 0;
        for (let count = 0; count < factor; count++, at += channels) total += row[at];
        sums[x * channels + channel] += total;
      }
    }
    if (this.#rows % factor !== 0) return;
    for (let at = 0; at < sums.length; at++) data[line * sums.length + at] = sums[at] / (factor * factor) + 0.5;
    sums.fill(0);
  }
}

async function inflated(recipe: ImageRecipe, factor: number): Promise<Raster> {
  const reducer = new Reducer(recipe, factor);
  const row = new Uint8Array(recipe.width * recipe.channels);
  const stream = Readable.from([recipe.bytes]).pipe(
    createInflate({ chunkSize: 1 << 20, finishFlush: constants.Z_SYNC_FLUSH }),
  );
  let filled = 0;
  let rows = 0;
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    for (let at = 0; at < chunk.length; ) {
      const copied = chunk.copy(row, filled, at);
      at += copied;
      filled = (filled + copied) % row.length;
      if (filled > 0) continue;
      reducer.add(row);
      if (++rows === recipe.height) return reducer.raster;
    }
  }
  throw new Error("an image's data ends early");
}

/** Such a stream is a PNG file's data, and lacks only its wrapping. */
function asPng({ width, height, channels, bytes }: ImageRecipe): Buffer {
  const word = (value: number): Buffer => Buffer.from(Uint32Array.of(value).buffer).swap32();
  const chunk = (type: string, data: Uint8Array): Uint8Array[] => [
    word(data.length),
    Buffer.from(type),
    data,
    word(crc32(data, crc32(type))),
  ];
  const header = Buffer.concat([word(width), word(height), Buffer.of(8, channels === 1 ? 0 : 2, 0, 0, 0)]);
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    ...chunk("IHDR", header),
    ...chunk("IDAT", bytes),
    ...chunk("IEND", Buffer.of()),
  ]);
}

interface PdfjsImage {
  width: number;
  height: number;
  kind: number;
  data: Uint8Array;
}

async function throughPdfjs(recipe: ImageRecipe, factor: number): Promise<Raster> {
  const { OPS, ImageKind } = await loadPdfjs();
  const image = await withPdfjs(recipe.bytes.slice(), async (document) => {
    const page = await document.getPage(1);
    const { fnArray, argsArray } = await page.getOperatorList();
    const [name] = argsArray[fnArray.indexOf(OPS.paintImageXObject)] ?? [];
    return (
      name &&
      new Promise<PdfjsImage | null>((resolve) =>
        (name.startsWith("g_") ? page.commonObjs : page.objs).get(name, resolve),
      )
    );
  });
  if (!image?.data) throw new Error("an image cannot be decoded");
  const { width, height, kind, data } = image as PdfjsImage;
  const { channels } = recipe;
  const reducer = new Reducer({ width, height, channels }, factor);
  const row = new Uint8Array(width * channels);
  const step = kind === ImageKind.RGBA_32BPP ? 4 : 3;
  for (let y = 0; y < height; y++) {
    const start = y * (kind === ImageKind.GRAYSCALE_1BPP ? (width + 7) >> 3 : width * step);
    for (let channel = 0; channel < channels; channel++) {
      if (kind === ImageKind.GRAYSCALE_1BPP)
        for (let x = 0; x < width; x++)
          row[x * channels + channel] = data[start + (x >> 3)] & (128 >> (x & 7)) ? 255 : 0;
      else for (let x = 0; x < width; x++) row[x * channels + channel] = data[start + x * step + channel];
    }
    reducer.add(row);
  }
  return reducer.raster;
}

/** An image's pixels, made smaller if there are more than `mostPixels`. */
export function decodeImage(recipe: ImageRecipe, mostPixels: number): Promise<Raster> {
  const factor = Math.ceil(Math.sqrt((recipe.width * recipe.height) / mostPixels));
  if (recipe.encoding === "deflate") return inflated(recipe, factor);
  if (recipe.encoding === "pdf") return throughPdfjs(recipe, factor);
  const image = openImage(recipe.encoding === "png" ? asPng(recipe) : recipe.bytes);
  const [width, height] = [recipe.width, recipe.height].map((side) => Math.ceil(side / factor));
  return toRaster(image.resize(width, height, { fit: "fill" }), recipe.channels);
}
