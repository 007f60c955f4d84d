import { blank, type Raster } from "../../formats/pdf/pixels/raster.ts";

export const LINE_HEIGHT = 32;
export const LEVELS = 11;
const WHITE = LEVELS - 1;

/** floor(v / 0.1) in whole numbers: in floating point, 0.6 / 0.1 is less than 6. */
const levelOf = (grey: number): number => Math.floor((grey * WHITE) / 255);
/** The darkest grey of a level. */
const greyOf = (level: number): number => Math.ceil((level * 255) / WHITE);

/** A grey line's levels, column by column from the top left, without the white columns at its end. */
export function toLevels({ width, data }: Raster): Uint8Array {
  const levels = new Uint8Array(data.length);
  for (let at = 0; at < levels.length; at++)
    levels[at] = levelOf(data[(at % LINE_HEIGHT) * width + Math.floor(at / LINE_HEIGHT)]);
  const inked = levels.findLastIndex((level) => level !== WHITE) + 1;
  return levels.subarray(0, Math.ceil(inked / LINE_HEIGHT) * LINE_HEIGHT);
}

/** A last column that is not whole is dropped. An image cannot be empty, so none at all give a white one. */
export function toLine(levels: Uint8Array): Raster {
  const width = Math.floor(levels.length / LINE_HEIGHT);
  const line = blank(Math.max(1, width), LINE_HEIGHT);
  line.data.fill(255);
  for (let at = 0; at < width * LINE_HEIGHT; at++)
    line.data[(at % LINE_HEIGHT) * width + Math.floor(at / LINE_HEIGHT)] = greyOf(levels[at]);
  return line;
}
