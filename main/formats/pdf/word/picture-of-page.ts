import {
  type Box,
  chain,
  frame,
  heightOf,
  intersection,
  invert,
  type Matrix,
  scaling,
  transformBox,
  translation,
  widthOf,
} from "../../../../shared/geometry.ts";
import { commonest, range } from "../../../support/lists.ts";
import type { PdfPage } from "../objects/file.ts";
import { withPdfjs } from "../objects/pdfjs.ts";
import type { Raster } from "../pixels/raster.ts";
import { renderPage } from "../pixels/render.ts";
import { fromRaster } from "../pixels/sharp.ts";
import type { Picture } from "./items.ts";
import type { View } from "./view.ts";

const MOST_PIXELS = 12_000_000;
const SAMPLES = 9;
/** A larger picture is stored as a JPEG. */
const MOST_PNG_PIXELS = 250_000;

export const hexOf = (channels: number[]): string =>
  channels.map((value) => Math.round(value).toString(16).padStart(2, "0")).join("");

/** A page as a viewer shows it. Pictures are cut from this, so that they hold nothing that is covered or clipped. */
export class PictureOfPage {
  readonly #raster: Raster;
  readonly #toPixels: Matrix;
  readonly #turn: number;

  private constructor(raster: Raster, toPixels: Matrix, turn: number) {
    this.#raster = raster;
    this.#toPixels = toPixels;
    this.#turn = turn;
  }

  /** `proof` is a PDF of that page alone. */
  static async of(proof: Uint8Array, { box, rotation }: PdfPage, view: View, dpi: number): Promise<PictureOfPage> {
    const scale = view.scale * Math.min(dpi / 72, Math.sqrt(MOST_PIXELS / view.width / view.height));
    const raster = await withPdfjs(proof, async (document) => renderPage(await document.getPage(1), scale));
    const shown = transformBox(box, frame(rotation));
    const toPixels = chain(invert(view.matrix), frame(rotation), translation(-shown.left, -shown.top), scaling(scale));
    return new PictureOfPage(raster, toPixels, view.quarterTurn - rotation);
  }

  #pixelsOf(box: Box): Box {
    const { width, height } = this.#raster;
    return intersection(transformBox(box, this.#toPixels), { left: 0, top: 0, right: width - 1, bottom: height - 1 });
  }

  /** The commonest colour in a box, unless that is the paper's. */
  groundOf(box: Box, isScan: boolean): string | undefined {
    const { data, width } = this.#raster;
    const pixels = this.#pixelsOf(box);
    if (widthOf(pixels) <= 0 || heightOf(pixels) <= 0) return undefined;
    const samples = range(SAMPLES * SAMPLES).map((index) => {
      const x = Math.round(pixels.left + (widthOf(pixels) * ((index % SAMPLES) + 0.5)) / SAMPLES);
      const y = Math.round(pixels.top + (heightOf(pixels) * (Math.floor(index / SAMPLES) + 0.5)) / SAMPLES);
      return [...data.subarray(3 * (y * width + x), 3 * (y * width + x + 1))];
    });
    const shadeOf = (sample: number[]): string => sample.map((value) => value >> 4).join();
    const shade = commonest(samples, shadeOf);
    const colour = samples.find((sample) => shadeOf(sample) === shade) as number[];
    const isPaper = isScan ? Math.max(...colour) > 110 : Math.min(...colour) > 246;
    return isPaper ? undefined : hexOf(colour);
  }

  async cut(box: Box): Promise<Picture | undefined> {
    const { left, top, right, bottom } = this.#pixelsOf(box);
    const area = {
      left: Math.floor(left),
      top: Math.floor(top),
      width: Math.ceil(right - left),
      height: Math.ceil(bottom - top),
    };
    if (area.width < 2 || area.height < 2) return undefined;
    const image = fromRaster(this.#raster).extract(area);
    const { channels } = await fromRaster({ ...area, channels: 3, data: await image.clone().raw().toBuffer() }).stats();
    if (channels.every(({ stdev }) => stdev < 3)) return undefined;
    const type = area.width * area.height > MOST_PNG_PIXELS ? "jpg" : "png";
    const turned = image.rotate(this.#turn);
    const bytes = await (type === "jpg" ? turned.jpeg({ quality: 88 }) : turned.png()).toBuffer();
    return { ...box, kind: "picture", bytes, type, labels: [] };
  }
}
