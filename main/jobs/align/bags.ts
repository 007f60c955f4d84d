import { remember, sum } from "../../support/lists.ts";
import { WORD } from "../report/anchors.ts";

/** What a text is made of, as sorted numbers that may repeat, and how much those weigh in all. */
export interface Bag {
  grams: Int32Array;
  weight: number;
}

const GRAM = 4;
/** A commoner gram finds nothing, and would make the search quadratic. */
const MOST_HOLDERS = 50;
const NEAREST = 5;

/** Runs of letters survive another ending or another way of compounding. A figure counts whole, and a lone character with the next. */
function gramsOf(text: string): string[] {
  const words = text.normalize("NFKC").toLowerCase().match(WORD) ?? [];
  return words.flatMap((word, index) => {
    if (/^[^\p{sc=Latin}\d]$/u.test(word)) return [word, word + (words[index + 1] ?? "")];
    if (/\d/.test(word)) return [word, `#${word}`];
    if (word.length <= GRAM) return [word];
    return Array.from({ length: word.length - GRAM + 1 }, (_, at) => word.slice(at, at + GRAM));
  });
}

/** Compares two lists of texts in one language. What is rare in them weighs most. */
export class Bags {
  readonly left: Bag[];
  readonly right: Bag[];
  /** By gram: the texts on the right that have it. */
  readonly #holders: number[][];
  readonly #weights: Float64Array;

  constructor(left: string[], right: string[]) {
    const numbers = new Map<string, number>();
    const sides = [left, right].map((texts) =>
      texts.map((text) => Int32Array.from(gramsOf(text), (gram) => remember(numbers, gram, () => numbers.size)).sort()),
    );
    const [onLeft, onRight] = sides.map((side) => {
      const holders = Array.from(numbers, (): number[] => []);
      for (const [index, grams] of side.entries()) for (const gram of new Set(grams)) holders[gram].push(index);
      return holders;
    });
    const texts = Math.max(left.length, right.length);
    this.#holders = onRight;
    this.#weights = Float64Array.from(onLeft, (holders, gram) =>
      Math.log(1 + texts / Math.max(holders.length, onRight[gram].length)),
    );
    [this.left, this.right] = sides.map((side) =>
      side.map((grams) => ({ grams, weight: sum(grams.values().map((gram) => this.#weights[gram])) })),
    );
  }

  /** The weight of a gram that only one text has. */
  get rarest(): number {
    return Math.log(1 + Math.max(this.left.length, this.right.length));
  }

  /** The weight of what two bags share. */
  common({ grams: a }: Bag, { grams: b }: Bag): number {
    let weight = 0;
    for (let i = 0, j = 0; i < a.length && j < b.length; ) {
      const order = a[i] - b[j];
      if (order === 0) weight += this.#weights[a[i]];
      if (order <= 0) i++;
      if (order >= 0) j++;
    }
    return weight;
  }

  /** From 0 to 1. */
  likeness(a: Bag, b: Bag): number {
    return (2 * this.common(a, b)) / (a.weight + b.weight || 1);
  }

  /** The few texts on the right that share most rare grams with a bag, the likest first. */
  nearest(bag: Bag, isFree: (index: number) => boolean): { index: number; likeness: number }[] {
    const votes = new Map<number, number>();
    for (const gram of new Set(bag.grams)) {
      const holders = this.#holders[gram];
      if (holders.length <= MOST_HOLDERS)
        for (const index of holders) votes.set(index, (votes.get(index) ?? 0) + this.#weights[gram]);
    }
    return [...votes]
      .filter(([index]) => isFree(index))
      .sort(
        ([a, one], [b, other]) =>
          other / (bag.weight + this.right[b].weight) - one / (bag.weight + this.right[a].weight),
      )
      .slice(0, NEAREST)
      .map(([index]) => ({ index, likeness: this.likeness(bag, this.right[index]) }))
      .sort((a, b) => b.likeness - a.likeness);
  }
}

export function joined(bags: Bag[]): Bag {
  if (bags.length === 1) return bags[0];
  const grams = new Int32Array(sum(bags.map((bag) => bag.grams.length)));
  bags.reduce((start, bag) => {
    grams.set(bag.grams, start);
    return start + bag.grams.length;
  }, 0);
  return { grams: grams.sort(), weight: sum(bags.map(({ weight }) => weight)) };
}
