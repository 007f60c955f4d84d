import { BPE, Unigram } from "@huggingface/tokenizers";
import { range, remember } from "../../../support/lists.ts";

// The package's own declarations import without endings, which Node's rules do not resolve.
declare module "@huggingface/tokenizers" {
  class Unigram {
    constructor(config: { vocab: [string, number][]; unk_id: number }, endToken: string);
    tokenize(word: string): string[];
  }
  class BPE {
    constructor(config: { vocab: Record<string, number>; merges: [string, string][] });
    bpe(word: string): string[];
  }
}

/** What a model may cut text into, and how it chooses. */
export interface PieceModel {
  /** In the order of their ids. Control pieces have no text. */
  pieces: { text: string; score: number }[];
  /** Byte-pair encoding, as opposed to the cut whose scores add up highest. */
  merges: boolean;
}

type Scores = Map<string, number>;

const UNKNOWN_SCORE = -100;
const MOST_REMEMBERED_WORDS = 200_000;
/** The embedded model's control pieces have a space in their name. */
const CONTROL = /^(?:<\/?\w+>|>>.+<<|__[a-z]+__|.* .*)$/;

/** A model of all pieces takes a tenth of a second to set up, so each word gets one of just the pieces that it holds. */
function unigram(scores: Scores): (word: string) => string[] {
  const longest = scores.keys().reduce((most, { length }) => Math.max(most, length), 0);
  return (word) => {
    const held: Scores = new Map();
    for (let start = 0; start < word.length; start++) {
      for (let end = Math.min(word.length, start + longest); end > start; end--) {
        const piece = word.slice(start, end);
        const score = scores.get(piece);
        if (score !== undefined) held.set(piece, score);
      }
    }
    return new Unigram({ vocab: [...held, ["", UNKNOWN_SCORE]], unk_id: held.size }, "").tokenize(word);
  };
}

/** SentencePiece lists no merges: any two pieces join that make a third, and the best third comes first. */
function bytePairs(scores: Scores): (word: string) => string[] {
  const merges = [...scores]
    .sort(([, a], [, b]) => b - a)
    .flatMap(([text]) => range(text.length).map((at): [string, string] => [text.slice(0, at), text.slice(at)]))
    .filter((halves) => halves.every((half) => scores.has(half)));
  const model = new BPE({ vocab: {}, merges });
  return (word) => model.bpe(word);
}

/** Word pieces whose texts, joined, spell a space and then the input. That is what ties pieces to characters. */
export class Tokenizer {
  readonly #texts: string[];
  readonly #ids = new Map<string, number>();
  readonly #scores: Scores = new Map();
  readonly #unknown: number;
  readonly #cut: (word: string) => string[];
  readonly #words = new Map<string, string[]>();

  /** `vocabulary` lists the model's own pieces by id, which may be more or fewer than the source side's. */
  constructor({ pieces, merges }: PieceModel, unknown: number, vocabulary = pieces.map(({ text }) => text)) {
    this.#texts = vocabulary.map((text) => (CONTROL.test(text) ? "" : text.replaceAll("▁", " ")));
    vocabulary.forEach((text, id) => void this.#ids.set(text, id));
    for (const { text, score } of pieces) if (text && this.#ids.has(text)) this.#scores.set(text, score);
    this.#unknown = unknown;
    this.#cut = (merges ? bytePairs : unigram)(this.#scores);
  }

  /** The text must have single spaces. */
  encode(text: string): number[] {
    return this.#pieces(text).map((piece) => this.#ids.get(piece) ?? this.#unknown);
  }

  textOf(piece: number): string {
    return this.#texts[piece] ?? "";
  }

  knows(character: string): boolean {
    return character === " " || this.#scores.has(character);
  }

  /** A word's log probability under the vocabulary: high for common words in their usual spelling. */
  familiarity(word: string): number {
    return this.#pieces(word).reduce((total, piece) => total + (this.#scores.get(piece) ?? UNKNOWN_SCORE), 0);
  }

  #pieces(text: string): string[] {
    if (this.#words.size > MOST_REMEMBERED_WORDS) this.#words.clear();
    return text.split(" ").flatMap((word) => remember(this.#words, word, () => this.#cut(`▁${word}`)));
  }
}
