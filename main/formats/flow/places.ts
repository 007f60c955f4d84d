import { best } from "../../support/lists.ts";

/** How far, in characters, to look for the edge of a word. Some scripts have no spaces. */
const REACH = 40;
const CLAUSE_END = /[.!?:;,](?=\s|$)/g;

const isSpace = (character: string | undefined): boolean => character === " ";

/** Finds the place in a translation that answers to a place in its source, for things that the engine never sees. */
export class Places {
  readonly #source: string;
  readonly #target: string;
  /** Where clauses end in both texts, if the two have the same punctuation. Between those, places are proportional. */
  readonly #anchors: { source: number; target: number }[];

  constructor(source: string, target: string) {
    this.#source = source;
    this.#target = target;
    const endsOf = (text: string, marks: string): number[] =>
      [...text.matchAll(CLAUSE_END)].filter(([mark]) => marks.includes(mark)).map(({ index }) => index + 1);
    const shared = [".!?:;,", ".!?"]
      .map((marks) => ({ sources: endsOf(source, marks), targets: endsOf(target, marks) }))
      .find(({ sources, targets }) => sources.length === targets.length);
    this.#anchors = [
      { source: 0, target: 0 },
      ...(shared?.sources.map((at, index) => ({ source: at, target: shared.targets[index] })) ?? []),
      { source: source.length, target: target.length },
    ];
  }

  /** The start of a word if a space comes before `at` in the source, and otherwise the end of one. */
  nearest(at: number): number {
    const target = this.#target;
    if (this.#source === target) return at;
    const startsWord = isSpace(this.#source[at - 1]);
    const isEdge = (place: number): boolean =>
      place === 0 || place === target.length || isSpace(target[startsWord ? place - 1 : place]);
    const estimate = this.#estimate(at);
    const candidates = Array.from({ length: 2 * REACH + 1 }, (_, step) => estimate - REACH + step).filter(isEdge);
    const splitsCharacter = /[\udc00-\udfff]/.test(target[estimate] ?? "");
    return best(candidates, (place) => -Math.abs(place - estimate)) ?? estimate + Number(splitsCharacter);
  }

  #estimate(at: number): number {
    const anchors = this.#anchors;
    let low = 0;
    let high = anchors.length - 1;
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (anchors[middle].source <= at) low = middle;
      else high = middle;
    }
    const share = (at - anchors[low].source) / (anchors[high].source - anchors[low].source || 1);
    return Math.round(anchors[low].target + share * (anchors[high].target - anchors[low].target));
  }
}
