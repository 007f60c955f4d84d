import { join } from "node:path";
import { range, remember } from "../../../support/lists.ts";
import { alphabetIn, READER_FILES } from "../../models/reader-files.ts";
import { dataOf, floats, type InferenceSession, openSession, release, type Tensor } from "./runtime.ts";

/** Grey levels, row by row. */
interface GreyImage {
  width: number;
  height: number;
  data: Uint8Array;
}

export interface Sign {
  text: string;
  /** The column of the image at which it was read. */
  column: number;
  confidence: number;
}

/** The height of the recogniser's lines, and what the sides of the detector's pages are a multiple of. */
export const ADDED_READER = { height: 48, multiple: 32 };
/** For blue, green and red: the mean and the deviation by which each graph's input is scaled. */
const SCALES = {
  detector: [
    [0.485, 0.229],
    [0.456, 0.224],
    [0.406, 0.225],
  ],
  recogniser: [
    [0.5, 0.5],
    [0.5, 0.5],
    [0.5, 0.5],
  ],
};
const BLANK = 0;

async function run(session: InferenceSession, { width, height, data }: GreyImage, scales: number[][]): Promise<Tensor> {
  const planes = new Float32Array(3 * data.length);
  for (const [plane, [mean, deviation]] of scales.entries()) {
    const levels = Float32Array.from(range(256), (level) => (level / 255 - mean) / deviation);
    for (let at = 0, to = plane * data.length; at < data.length; at++) planes[to++] = levels[data[at]];
  }
  const outputs = await session.run({ [session.inputNames[0]]: floats(planes, [1, 3, height, width]) });
  return outputs[session.outputNames[0]];
}

/** PP-OCR's two graphs: one finds lines on a page, and the other reads them. */
export class AddedReader {
  readonly #folder: string;
  readonly #alphabet: string[];
  readonly #sessions = new Map<string, Promise<InferenceSession>>();
  readonly #choices = new Map<string, Int32Array>();

  constructor(folder: string) {
    this.#folder = folder;
    this.#alphabet = alphabetIn(folder);
  }

  /** For each pixel, from 0 to 255, how surely it lies along the middle of a line. */
  async detect(page: GreyImage): Promise<Uint8Array> {
    const output = await run(await this.#session("detector"), page, SCALES.detector);
    const shares = dataOf(output);
    const levels = new Uint8Array(shares.length);
    for (let at = 0; at < levels.length; at++) levels[at] = 255 * shares[at];
    release(output);
    return levels;
  }

  /** Reads one line, in any of its characters or only in those that match `allowed`. */
  async recognise(line: GreyImage, allowed = /(?:)/): Promise<Sign[]> {
    const alphabet = this.#alphabet;
    const choices = remember(this.#choices, allowed.source, () =>
      Int32Array.from(range(alphabet.length).filter((index) => allowed.test(alphabet[index]))),
    );
    const output = await run(await this.#session("recogniser"), line, SCALES.recogniser);
    const [, frames, classes] = output.dims;
    const shares = dataOf(output);
    const signs: Sign[] = [];
    for (let frame = 0, previous = BLANK; frame < frames; frame++) {
      const start = frame * classes;
      let index = BLANK;
      for (let at = 0; at < choices.length && shares[start + index] < 0.5; at++)
        if (shares[start + choices[at]] > shares[start + index]) index = choices[at];
      const confidence = shares[start + index];
      const newest = signs.at(-1);
      if (index !== BLANK && index === previous && newest) newest.confidence = Math.max(newest.confidence, confidence);
      else if (index !== BLANK)
        signs.push({ text: alphabet[index], column: ((frame + 0.5) * line.width) / frames, confidence });
      previous = index;
    }
    release(output);
    return signs;
  }

  /** A clean page never needs the detector. */
  #session(part: "detector" | "recogniser"): Promise<InferenceSession> {
    return remember(this.#sessions, part, () => openSession(join(this.#folder, READER_FILES[part]), "cpu-float"));
  }
}
