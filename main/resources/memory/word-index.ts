import { remember } from "../../support/lists.ts";

/** Scripts without spaces count character by character. */
export const WORD = /[[\p{L}\p{M}\p{N}]--[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]]+|\p{L}/gv;
const CLUE_LETTERS = 5;
/** A search reads the lists of its rarest clues, up to about this many entries. */
const BUDGET = { near: 60_000, examples: 6000, twins: 1500 };

/** Both ends of each word, so that another ending or a slip leaves one of them. */
export function cluesOf(text: string): string[] {
  const clues: string[] = [];
  for (const word of text.match(WORD) ?? [text]) {
    clues.push(word.slice(0, CLUE_LETTERS));
    if (word.length > CLUE_LETTERS) clues.push(word.slice(-CLUE_LETTERS));
  }
  return clues;
}

/** Finds the few texts worth comparing with a sentence: those of like length that share its rarer words. */
export class WordIndex<T> {
  readonly #items: T[] = [];
  readonly #lengths: number[] = [];
  readonly #lists = new Map<string, number[]>();
  #scores = new Float32Array();

  add(text: string, item: T): void {
    const slot = this.#items.push(item) - 1;
    this.#lengths.push(text.length);
    for (const clue of cluesOf(text)) {
      const list = remember(this.#lists, clue, () => []);
      if (list.at(-1) !== slot) list.push(slot);
    }
  }

  /** The places of the items that hold a clue, in the order in which they were added. */
  holders(clue: string): number[] {
    return this.#lists.get(clue) ?? [];
  }

  get size(): number {
    return this.#items.length;
  }

  at(slot: number): T {
    return this.#items[slot];
  }

  /** The likeliest first. `least` is the lowest ratio of the shorter length to the longer. */
  *near(text: string, least: number, purpose: "near" | "twins" = "near"): Generator<T> {
    const ranked = this.#ranked(text, BUDGET[purpose], (length) => {
      const ratio = Math.min(length, text.length) / Math.max(length, text.length);
      return ratio < least ? 0 : ratio;
    });
    for (const slot of ranked) yield this.#items[slot];
  }

  /** The places of the texts of any length that share most, for their length. */
  sharingMost(text: string, count: number): number[] {
    const half = text.length / 2;
    return this.#ranked(text, BUDGET.examples, (length) => Math.sqrt(half / Math.max(length, half)))
      .take(count)
      .toArray();
  }

  /** Places, by the rarity of the clues shared times the fitness of their length. Of equals, the newest comes first. */
  *#ranked(text: string, budget: number, fitnessOf: (length: number) => number): Generator<number> {
    const count = this.#items.length;
    if (this.#scores.length < count) this.#scores = new Float32Array(2 * count);
    const scores = this.#scores;
    const lengths = this.#lengths;
    const lists = [...new Set(cluesOf(text))].map((clue) => this.#lists.get(clue) ?? []);
    const met: number[] = [];
    let read = 0;
    for (const list of lists.sort((a, b) => a.length - b.length)) {
      if (read > 0 && read + list.length > budget) break;
      read += list.length;
      const rarity = Math.log(1 + count / list.length);
      for (const slot of list.length > budget ? list.slice(-budget) : list) {
        const fitness = fitnessOf(lengths[slot]);
        if (fitness === 0) continue;
        if (scores[slot] === 0) met.push(slot);
        scores[slot] += rarity * fitness;
      }
    }
    // Score and slot share a number, since a typed array sorts many times faster than a comparison function.
    const ranked = new Float64Array(met.length);
    met.forEach((slot, index) => {
      ranked[index] = Math.round(scores[slot] * 1000) * count + slot;
      scores[slot] = 0;
    });
    for (const rank of ranked.sort().reverse()) yield rank % count;
  }
}
