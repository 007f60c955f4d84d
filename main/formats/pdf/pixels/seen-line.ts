import { apply, type Matrix } from "../../../../shared/geometry.ts";
import { FEATURES } from "../../../engines/neural/inference/model-config.ts";
import type { LineReading, SeenCharacter } from "../../../engines/neural/inference/reader.ts";
import { last, median, range, splitWhere, sum } from "../../../support/lists.ts";
import { type Crop, LINE } from "./line-image.ts";
import { withTail } from "./misreadings.ts";
import type { Raster } from "./raster.ts";
import { isPlain, type SeenLine, type SeenWord } from "./sighting.ts";

export function confidenceOf({ characters }: Pick<LineReading, "characters">): number {
  const marks = characters.filter(({ text }) => text !== " ");
  return sum(marks.map(({ confidence }) => confidence)) / marks.length || 0;
}

/** Erring towards ink leaves no ghosts. */
const INK_LOGIT = -1;

function columnsOf(mask: Float32Array): Uint32Array {
  const columns = new Uint32Array(mask.length / LINE.height);
  for (let at = 0; at < mask.length; at++) if (mask[at] > INK_LOGIT) columns[at >> 5] |= 1 << (at & 31);
  return columns;
}

/** The widest stretch without ink between two columns. */
function gapBetween(inked: (column: number) => boolean, from: number, to: number): [number, number] {
  let widest: [number, number] = [(from + to) / 2, (from + to) / 2];
  for (let [start, column] = [from, from]; column <= to; column++) {
    if (column < to && !inked(column)) continue;
    if (column - start > widest[1] - widest[0]) widest = [start, column];
    start = column + 1;
  }
  return widest;
}

/** The colour at the hearts of a word's strokes. */
function colourOf(crop: Crop, columns: Uint32Array, [from, to]: number[], source: Raster, toSource: Matrix): number[] {
  const total = [0, 0, 0, 1e-9];
  const { width, height, channels, data } = source;
  for (let column = Math.floor(from); column < to; column++) {
    for (let row = 8; row < LINE.baseline; row += 2) {
      const weight = (columns[column] >>> row) & 1 ? crop.ink[row * crop.width + column] ** 8 : 0;
      if (weight < 0.01) continue;
      const [x, y] = apply(toSource, column + 0.5, row + 0.5 + (crop.bend?.[column] ?? 0));
      if (!(x >= 0 && y >= 0 && x < width && y < height)) continue;
      for (let channel = 0; channel < 3; channel++)
        total[channel] += weight * data[(Math.floor(y) * width + Math.floor(x)) * channels + (channel % channels)];
      total[3] += weight;
    }
  }
  return total.slice(0, 3).map((value) => value / total[3] / 255);
}

/** Letters whose height says little about the face: as a share of the font size, the tall ones and then the short ones. */
const HEIGHTS: [RegExp, number][] = [
  [/[A-Z\dbdhkl]/, 0.69],
  [/[acemnorsuvwxz]/, 0.48],
];

function sizeOf(words: SeenWord[], topOf: (column: number) => number): number {
  for (const [letters, share] of HEIGHTS) {
    const tops = words.flatMap(({ text, edges }) =>
      [...text].flatMap((letter, at) =>
        letters.test(letter)
          ? Math.min(...range(Math.ceil(edges[at + 1] - edges[at])).map((step) => topOf(Math.floor(edges[at]) + step)))
          : [],
      ),
    );
    if (median(tops) < LINE.baseline) return (LINE.baseline - median(tops)) / share;
  }
  return LINE.size;
}

/** Finds a reading's words in its line image. `toSource` leads from that image to `source`. */
export function describeLine(
  reading: LineReading,
  crop: Crop,
  source: Raster,
  toSource: Matrix,
): Omit<SeenLine, "angle" | "toPage"> {
  const columns = columnsOf(reading.mask);
  const topOf = (column: number): number => {
    for (let row = 0; columns[column] && row < LINE.height - 4; row++)
      if ((columns[column] >>> row) & 1 && crop.ink[row * crop.width + column] > 0.4) return row;
    return LINE.height;
  };
  const inked = (column: number): boolean => topOf(column) < LINE.height;
  const spelled = splitWhere(reading.characters, (_, word) => last(word).text === " ").map((word) =>
    word.filter(({ text }) => text !== " "),
  );
  const gaps = spelled
    .slice(1)
    .map((word, index) => gapBetween(inked, last(spelled[index]).column - 2, word[0].column + 2));
  const first = spelled[0][0].column;
  const final = last(last(spelled)).column;
  const before = gapBetween(inked, Math.max(0, first - LINE.size), first);
  const after = gapBetween(inked, final, Math.min(crop.width, final + LINE.size));
  const start = before[1];
  const end = after[0];
  const wordOf = (characters: SeenCharacter[], index: number): SeenWord => {
    const left = gaps[index - 1]?.[1] ?? start;
    const right = Math.max(left + 1, gaps[index]?.[0] ?? end);
    const inner = characters
      .slice(1)
      .map(({ column }, at) => Math.min(right, Math.max(left, (column + characters[at].column) / 2)));
    return {
      text: withTail(characters, crop, right),
      edges: [left, ...inner, right],
      confidences: characters.map(({ confidence }) => confidence),
      styles: characters[0].styles.map(
        (_, style) => sum(characters.map(({ styles }) => styles[style])) / characters.length,
      ),
      colour: colourOf(crop, columns, [left, right], source, toSource),
    };
  };
  const words = spelled.map(wordOf);
  const needed = words.every(isPlain) ? [] : reading.characters;
  const features = new Float32Array(needed.length * FEATURES);
  for (const [index, character] of needed.entries()) features.set(character.features, index * FEATURES);
  return { columns, bend: crop.bend, words, features, size: sizeOf(words, topOf) };
}
