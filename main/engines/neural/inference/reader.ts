import { range, remember, splitWhere, sum } from "../../../support/lists.ts";
import { openGraph } from "./graph-cache.ts";
import { FEATURES, type ModelConfig, readConfig } from "./model-config.ts";
import { type Backend, dataOf, floats, type InferenceSession } from "./runtime.ts";

/** One line, as high as the reader takes it, row by row, with paper at 0 and ink at 1. The width is a multiple of 4. */
export interface LineImage {
  width: number;
  ink: Float32Array;
}

export interface SeenCharacter {
  text: string;
  /** The column of the line image at which it was read. */
  column: number;
  confidence: number;
  /** Logits of bold, italic, serif and mono. */
  styles: number[];
  features: Float32Array;
}

export const spellingOf = (characters: SeenCharacter[]): string => characters.map(({ text }) => text).join("");

export interface LineReading {
  characters: SeenCharacter[];
  /** Logits of "ink of this line", column by column. */
  mask: Float32Array;
}

/** No output depends on pixels further away than this, so lines this far apart can share a strip. */
const REACH = 112;
/** A letter that the language does not use must beat its own letters by this many nats. */
const FOREIGN_LETTER_HANDICAP = 2.5;
/** In Greek and Cyrillic text a Latin letter is more often a twin of one of theirs than part of a name. */
const LOOK_ALIKE_HANDICAP = 1;

/** Reads line images into characters, each with the features that the bridge takes. */
export class Reader {
  readonly #session: InferenceSession;
  readonly #config: ModelConfig["reader"];
  readonly #stripWidth: number;
  readonly #handicaps = new Map<string, Float32Array>();

  static async open(model: string, backend: Backend): Promise<Reader> {
    // A GPU wants few large runs. On the CPU the gaps between packed lines would cost more than the runs.
    const stripWidth = backend === "webgpu" ? 32_768 : 0;
    return new Reader(await openGraph(model, "reader", backend), readConfig(model).reader, stripWidth);
  }

  private constructor(session: InferenceSession, config: ModelConfig["reader"], stripWidth: number) {
    this.#session = session;
    this.#config = config;
    this.#stripWidth = stripWidth;
  }

  /** `letters` are a language's own beyond a to z. Without them the whole alphabet is allowed. */
  async read(lines: LineImage[], letters?: string): Promise<LineReading[]> {
    const { height, stride, alphabet, styles } = this.#config;
    const handicaps = remember(this.#handicaps, letters ?? "*", () => handicapsFor(alphabet, letters));
    const span = (strip: LineImage[]): number => sum(strip.map(({ width }) => width + REACH)) - REACH;
    const readings: LineReading[] = [];
    for (const strip of splitWhere(lines, (line, others) => span([...others, line]) > this.#stripWidth)) {
      const width = span(strip);
      const starts = strip.map((_, index) => span(strip.slice(0, index)) + REACH);
      const image = new Float32Array(height * width);
      for (const [index, line] of strip.entries()) {
        for (const row of range(height)) {
          image.set(line.ink.subarray(row * line.width, (row + 1) * line.width), row * width + starts[index]);
        }
      }
      const outputs = await this.#session.run({ image: floats(image, [1, 1, height, width]) });
      for (const [index, line] of strip.entries()) {
        const frames = (name: string, size: number): Float32Array =>
          dataOf(outputs[name]).subarray(
            (starts[index] / stride) * size,
            ((starts[index] + line.width) / stride) * size,
          );
        const features = frames("features", FEATURES);
        const looks = frames("styles", styles.length);
        const characters = bestPath(frames("characters", alphabet.length), handicaps).map(
          ({ index, frame, confidence }) => ({
            text: alphabet[index],
            column: (frame + 0.5) * stride,
            confidence,
            styles: [...looks.subarray(frame * styles.length, (frame + 1) * styles.length)],
            features: features.subarray(frame * FEATURES, (frame + 1) * FEATURES),
          }),
        );
        readings.push({ characters, mask: frames("mask", height * stride) });
      }
    }
    return readings;
  }
}

function handicapsFor(alphabet: string, letters: string | undefined): Float32Array {
  const isLatin = !/[^\p{Script=Latin}]/u.test(letters ?? "");
  return Float32Array.from(alphabet, (character) => {
    if (letters === undefined || !/\p{L}/u.test(character) || letters.includes(character.toLowerCase())) return 0;
    if (/[a-zμ]/i.test(character)) return isLatin ? 0 : LOOK_ALIKE_HANDICAP;
    return /\p{Script=Latin}/u.test(character) ? FOREIGN_LETTER_HANDICAP : Number.POSITIVE_INFINITY;
  });
}

interface Emission {
  index: number;
  frame: number;
  confidence: number;
}

const BLANK = 0;
const SPACE = 1;

/** Greedy CTC decoding, without leading, trailing or doubled spaces. Other scripts still lower the confidence. */
function bestPath(logits: Float32Array, handicaps: Float32Array): Emission[] {
  const path: Emission[] = [];
  const classes: number = handicaps.length;
  for (let frame = 0, previous = BLANK; frame * classes < logits.length; frame++) {
    const start = frame * classes;
    let index = BLANK;
    let top = logits[start];
    for (let other = 1; other < classes; other++) {
      const score = logits[start + other] - handicaps[other];
      if (score > top) {
        index = other;
        top = score;
      }
    }
    const newest = path.at(-1);
    if (index !== BLANK) {
      let total = 0;
      for (let at = start; at < start + classes; at++) {
        if (logits[at] > top - 8) total += Math.exp(logits[at] - logits[start + index]);
      }
      if (newest?.index === index && (index === previous || index === SPACE)) {
        newest.confidence = Math.max(newest.confidence, 1 / total);
      } else if (newest || index !== SPACE) path.push({ index, frame, confidence: 1 / total });
    }
    previous = index;
  }
  return path.at(-1)?.index === SPACE ? path.slice(0, -1) : path;
}
