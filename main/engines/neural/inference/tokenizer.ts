import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Tokenizer as Unigram } from "@huggingface/tokenizers";
import { remember } from "../../../support/lists.ts";

const MOST_REMEMBERED_WORDS = 200_000;

/** Word pieces whose texts, joined, spell a space and then the input. That is what ties pieces to characters. */
export class Tokenizer {
  readonly #unigram: Unigram;
  readonly #texts: string[];
  readonly #scores: number[];
  readonly #characters: Set<string>;
  readonly #words = new Map<string, number[]>();

  constructor(model: string) {
    const definition = JSON.parse(readFileSync(join(model, "tokenizer.json"), "utf8"));
    const vocabulary: [string, number][] = definition.model.vocab;
    this.#unigram = new Unigram(definition, {});
    // Control pieces have a space in their name, and spell nothing.
    this.#texts = vocabulary.map(([text]) => (text.includes(" ") ? "" : text.replace("▁", " ")));
    this.#scores = vocabulary.map(([, score]) => score);
    this.#characters = new Set(this.#texts.filter((text) => text.length === 1));
  }

  /** The text must have single spaces, and only characters that the vocabulary `knows`. */
  encode(text: string): number[] {
    if (this.#words.size > MOST_REMEMBERED_WORDS) this.#words.clear();
    return text.split(" ").flatMap((word) => remember(this.#words, word, () => this.#unigram.encode(word).ids));
  }

  textOf(piece: number): string {
    return this.#texts[piece];
  }

  knows(character: string): boolean {
    return this.#characters.has(character);
  }

  /** A word's log probability under the vocabulary: high for common words in their usual spelling. */
  familiarity(word: string): number {
    return this.encode(word).reduce((total, piece) => total + this.#scores[piece], 0);
  }
}
