import { chain, type Matrix, scaling, translation } from "../../../../shared/geometry.ts";
import { ADDED_READER, type AddedReader } from "../../../engines/neural/inference/added-reader.ts";
import { FEATURES } from "../../../engines/neural/inference/model-config.ts";
import type { SeenCharacter } from "../../../engines/neural/inference/reader.ts";
import { type Crop, straightened } from "./line-image.ts";
import { inOrder } from "./misreadings.ts";
import type { Raster } from "./raster.ts";

/** The rows of a line image that the added reader is shown. */
const ROWS = { top: 3, bottom: 29 };
/** Its time goes by the width, and it reads narrowed lines as well. */
const SQUEEZE = 0.75;
const NO_STYLE = [0, 0, 0, 0];
const NO_FEATURES = new Float32Array(FEATURES);

/** The characters of a language with an alphabet, given its own letters beyond a to z. */
export const charactersFor = (letters = "\\p{sc=Latin}\\p{sc=Greek}"): RegExp =>
  new RegExp(`^[ -~${letters}§°«»£€¥©®±µ²³¼½¾–—‘’‚“”„•]$`, "iu");

/** What the added reader makes of a line, in the columns of its crop. `toSheet` leads from where the line was found. */
export async function readWithAdded(
  added: AddedReader,
  sheet: Raster,
  toSheet: Matrix,
  { width: columns, toFound, bend }: Crop,
  allowed?: RegExp,
): Promise<SeenCharacter[]> {
  const { height } = ADDED_READER;
  const scale = height / (ROWS.bottom - ROWS.top);
  const across = SQUEEZE * scale;
  const width = 8 * Math.ceil((columns * across) / 8);
  const toSource = chain(scaling(1 / across, 1 / scale), translation(0, ROWS.top), toFound, toSheet);
  const sag =
    bend && Float32Array.from({ length: width }, (_, x) => scale * bend[Math.min(columns - 1, Math.floor(x / across))]);
  const data = straightened(sheet, toSource, { width, height }, 255, sag);
  const signs = await added.recognise({ width, height, data }, allowed);
  // A word has a confidence and an edge for each of its UTF-16 units.
  return inOrder(
    signs.flatMap(({ text, column, confidence }) =>
      text
        .replace(/\s/, " ")
        .split("")
        .map((unit) => ({
          text: unit,
          column: Math.min(columns - 1, Math.round(column / across)),
          confidence,
          styles: NO_STYLE,
          features: NO_FEATURES,
        })),
    ),
  );
}
