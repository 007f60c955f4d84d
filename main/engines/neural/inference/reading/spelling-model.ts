import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { EMBEDDED_MODEL } from "../../../../support/folders.ts";
import { once } from "../../../../support/lists.ts";

/** The layout is that of models/training/count_spelling.py. */
const FNV = { basis: 0x811c9dc5, prime: 0x01000193 };
const STEPS_A_NAT = 16;
const NO_BACKOFF = 64;
/** No letter costs more, in nats, so that a name or a foreign word can still be read as it stands. */
const DEAREST = 9;
/** Stands before and after a word. */
export const EDGE = " ";

/** A word as the models have it. */
export const folded = (word: string): string =>
  word.toLowerCase().replace(/[ßςşţ]|\u0307/gu, (letter) => ({ ß: "ss", ς: "σ", ş: "ș", ţ: "ț" })[letter] ?? "");

/** How a language spells: an n-gram model of the letters within its words. */
export class SpellingModel {
  readonly #slots: Uint32Array;

  constructor(bytes: Uint8Array) {
    this.#slots = new Uint32Array(new Uint8Array(bytes).buffer);
  }

  /** In nats, of the letters of a folded text from `start` on, each after those before it. */
  cost(text: string, start: number): number {
    let total = 0;
    for (let at = start; at < text.length; at++) total += Math.min(DEAREST, this.#letterCost(text, at));
    return total;
  }

  #letterCost(text: string, at: number): number {
    let steps = Number.POSITIVE_INFINITY;
    let matched = 0;
    for (let hash = FNV.basis; matched <= at; matched++) {
      hash = Math.imul(hash ^ text.charCodeAt(at - matched), FNV.prime);
      const slot = this.#find(hash);
      if (!slot) break;
      steps = slot & 255;
    }
    for (let hash = FNV.basis, length = 1; length <= at; length++) {
      hash = Math.imul(hash ^ text.charCodeAt(at - length), FNV.prime);
      const context = this.#find(hash);
      if (!context) break;
      if (length >= matched) steps += ((context >>> 8) & 255) - NO_BACKOFF;
    }
    return steps / STEPS_A_NAT;
  }

  #find(hash: number): number {
    const slots = this.#slots;
    const fingerprint = hash >>> 16 || 1;
    let at = (hash >>> 0) % slots.length;
    while (slots[at] && slots[at] >>> 16 !== fingerprint) at = at + 1 === slots.length ? 0 : at + 1;
    return slots[at];
  }
}

export const spellingModels = once((): Map<string, SpellingModel> => {
  const folder = join(EMBEDDED_MODEL, "spelling");
  return new Map(
    readdirSync(folder).map((file) => [basename(file, ".bin"), new SpellingModel(readFileSync(join(folder, file)))]),
  );
});
