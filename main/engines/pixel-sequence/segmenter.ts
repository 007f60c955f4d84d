import { sum } from "../../support/lists.ts";
import { LEVELS } from "./levels.ts";

export type Merge = [left: number, right: number];

const GONE = -1;

/** Byte-pair encoding of a whole line. Tokens 0 to 10 are the levels, and merge n makes token 11 + n. */
export class Segmenter {
  readonly #merges: Merge[];
  readonly #made: Map<number, number>;
  /** How many pixels each token stands for. */
  readonly lengths: number[] = Array(LEVELS).fill(1);

  constructor(merges: Merge[]) {
    this.#merges = merges;
    for (const [left, right] of merges) this.lengths.push(this.lengths[left] + this.lengths[right]);
    this.#made = new Map(merges.map(([left, right], rank) => [this.#key(left, right), LEVELS + rank]));
  }

  #key(left: number, right: number): number {
    return left * this.lengths.length + right;
  }

  /** Applies the merges in their order, each from left to right, but visits only the places where its pair has met. */
  encode(levels: Uint8Array): number[] {
    // A token stands at its first pixel, so its length leads to the next one.
    const tokens = Int32Array.from(levels);
    const before = tokens.map((_, at) => at - 1);
    const places: number[][] = [];
    const after = (at: number): number => at + this.lengths[tokens[at]];
    const madeAt = (at: number): number | undefined =>
      at < 0 || tokens[at] === GONE || after(at) === tokens.length
        ? undefined
        : this.#made.get(this.#key(tokens[at], tokens[after(at)]));
    const note = (at: number): void => {
      const made = madeAt(at);
      if (made === undefined) return;
      places[made] ??= [];
      places[made].push(at);
    };
    for (let at = 0; at < tokens.length; at++) note(at);
    for (let made = LEVELS; made < places.length; made++) {
      for (const at of places[made]?.sort((a, b) => a - b) ?? []) {
        if (madeAt(at) !== made) continue;
        tokens[after(at)] = GONE;
        tokens[at] = made;
        if (after(at) < tokens.length) before[after(at)] = at;
        note(before[at]);
        note(at);
      }
    }
    return [...tokens.filter((token) => token !== GONE)];
  }

  /** The levels that the tokens stand for, or the first `most` of them. */
  decode(tokens: number[], most = Infinity): Uint8Array {
    const levels = new Uint8Array(Math.min(most, sum(tokens.map((token) => this.lengths[token]))));
    const waiting = tokens.toReversed();
    for (let at = 0; at < levels.length; ) {
      const token = waiting.pop() as number;
      if (token < LEVELS) levels[at++] = token;
      else waiting.push(...this.#merges[token - LEVELS].toReversed());
    }
    return levels;
  }
}
