import { range, remember, splitWhere, sum } from "../../../support/lists.ts";
import { openGraph } from "./graph-cache.ts";
import { FEATURES, type ModelConfig, readConfig } from "./model-config.ts";
import { decodePage, type LineFrames } from "./reading/decode-page.ts";
import { bestPath, type Emission, framesOf, handicapsFor } from "./reading/frames.ts";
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

/** The network's outputs for one line. */
interface Glimpse extends LineFrames {
  styles: Float32Array;
  mask: Float32Array;
}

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

  /** By the picture alone. `letters` are a language's own beyond a to z; without them the whole alphabet is allowed. */
  async read(lines: LineImage[], letters?: string): Promise<LineReading[]> {
    return (await this.#glimpse(lines, letters)).map((glimpse) => this.#reading(glimpse, bestPath(glimpse.frames)));
  }

  /** Reads lines that belong together, with the help of their language and of each other. */
  async readPage(lines: LineImage[], letters?: string): Promise<LineReading[]> {
    const glimpses = await this.#glimpse(lines, letters);
    return decodePage(glimpses, this.#config.alphabet, letters).map((path, at) => this.#reading(glimpses[at], path));
  }

  #reading({ featuresAt, styles, mask }: Glimpse, path: Emission[]): LineReading {
    const { alphabet, stride } = this.#config;
    const count = this.#config.styles.length;
    const characters = path.map(({ index, frame, confidence }) => ({
      text: alphabet[index],
      column: (frame + 0.5) * stride,
      confidence,
      styles: [...styles.subarray(frame * count, (frame + 1) * count)],
      features: featuresAt(frame),
    }));
    return { characters, mask };
  }

  async #glimpse(lines: LineImage[], letters?: string): Promise<Glimpse[]> {
    const { height, stride, alphabet, styles } = this.#config;
    const handicaps = remember(this.#handicaps, letters ?? "*", () => handicapsFor(alphabet, letters));
    const span = (strip: LineImage[]): number => sum(strip.map(({ width }) => width + REACH)) - REACH;
    const glimpses: Glimpse[] = [];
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
        glimpses.push({
          frames: framesOf(frames("characters", alphabet.length), handicaps),
          featuresAt: (frame) => features.subarray(frame * FEATURES, (frame + 1) * FEATURES),
          styles: frames("styles", styles.length),
          mask: frames("mask", height * stride),
        });
      }
    }
    return glimpses;
  }
}
