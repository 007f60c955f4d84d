import { Failure } from "../../../shared/errors.ts";
import type { Raster } from "../../formats/pdf/pixels/raster.ts";
import { readConfig } from "../neural/inference/model-config.ts";
import { MERGES, notAModel } from "../neural/inference/model-files.ts";
import type { Backend } from "../neural/inference/runtime.ts";
import { Translator } from "../neural/inference/translator.ts";
import { LINE_HEIGHT, toLevels, toLine } from "./levels.ts";
import { type MergesFile, readMerges } from "./merges-file.ts";
import { Segmenter } from "./segmenter.ts";

/** As wide as a WebP can be. */
export const WIDEST_LINE = 16_383;
/** Attention grows with the square of this. */
const MOST_TOKENS = 2048;
/** Pieces are T5's three special ones, then the target's tokens, then the source's. */
const FIRST_TOKEN = 3;
/** Rare letters make a line's tokens a few times narrower than the mean, and another font a hundred times. */
const UNFAMILIAR = 10;

export interface TranslatedLine {
  line: Raster;
  /** How many the source had. */
  tokens: number;
  /** Whether the source's pixels are like those of the training lines. */
  isFamiliar: boolean;
  /** False when the model did not come to an end by itself. */
  ended: boolean;
}

/** From a line's pixels to its translation's, with no characters between them (Tian et al., 2023). */
export class SequenceTranslator {
  readonly merges: MergesFile;
  readonly #source: Segmenter;
  readonly #target: Segmenter;
  readonly #end: number;
  readonly #translator: Translator;

  static async open(folder: string, backend: Backend = "cpu-float"): Promise<SequenceTranslator> {
    return new SequenceTranslator(folder, await Translator.open(folder, backend));
  }

  private constructor(folder: string, translator: Translator) {
    const { vocab_size, eos_token_id } = readConfig(folder);
    this.merges = readMerges(folder);
    this.#source = new Segmenter(this.merges.source.merges);
    this.#target = new Segmenter(this.merges.target.merges);
    this.#end = eos_token_id;
    this.#translator = translator;
    if (vocab_size !== FIRST_TOKEN + this.#target.lengths.length + this.#source.lengths.length)
      throw notAModel(folder, "otherMerges", { file: MERGES });
  }

  /** The line is grey and 32 pixels high. One call at a time. */
  async translate(line: Raster, beam: number): Promise<TranslatedLine> {
    const levels = toLevels(line);
    const tokens = this.#source.encode(levels);
    if (tokens.length === 0) return { line: toLine(levels), tokens: 0, isFamiliar: true, ended: true };
    if (tokens.length > MOST_TOKENS) throw new Failure("lineTooLong", { most: MOST_TOKENS });
    const firstOfSource = FIRST_TOKEN + this.#target.lengths.length;
    const source = { pieces: [...tokens.map((token) => firstOfSource + token), this.#end] };
    const [{ pieces, ended }] = await this.#translator.translate([source], beam);
    const translated = pieces.map((piece) => piece - FIRST_TOKEN);
    return {
      line: toLine(this.#target.decode(translated, WIDEST_LINE * LINE_HEIGHT)),
      tokens: tokens.length,
      isFamiliar: levels.length / LINE_HEIGHT / tokens.length > this.merges.source.columns_per_token / UNFAMILIAR,
      ended,
    };
  }
}
