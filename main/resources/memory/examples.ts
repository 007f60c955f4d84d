import { best, sum } from "../../support/lists.ts";
import { cluesOf, WORD, type WordIndex } from "./word-index.ts";

/** How many of the units that share most with a sentence are weighed against each other. */
const CANDIDATES = 80;
/** Each rare word also brings in the newest units that hold it, so that a correction is never crowded out. */
const NEWEST = 2;
const RARE = 0.4;
/** The units that were added last are a reviewer's latest word, and count for more. */
const RECENT = { units: 30, factor: 3 };
/** What a word or phrase is still worth once another example has shown it. */
const DECAY = 0.7;
const PHRASE_WORTH = 0.5;
/**
 * An engine works on each unit once. A small memory's units serve many sentences, so it can be generous; a large one's
 * do not, but it has closer ones. `length` is in characters, as a multiple of the sentence's and some more. An example
 * must be worth `least`, in all and for each of its characters.
 */
const GENEROUS = { examples: 32, length: { times: 30, plus: 1500 }, least: { whole: 0.25, perCharacter: 0.001 } };
const SPARING = { examples: 6, length: { times: 2, plus: 100 }, least: { whole: 1, perCharacter: 0.025 } };
const LARGE_MEMORY = 10_000;
/** In characters. Sequence models translate nothing longer in one piece. */
const LONGEST = 800;

/** A word's beginning or end, or two words in a row, with what it is worth to see it translated. */
interface Feature {
  worth: number;
  isIn(slot: number): boolean;
}

interface Candidate {
  slot: number;
  length: number;
  shown: Feature[];
}

function includesSorted(list: number[], value: number): boolean {
  let low = 0;
  for (let high = list.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (list[middle] < value) low = middle + 1;
    else high = middle;
  }
  return list[low] === value;
}

/**
 * From 0 to 1, in coarse steps, so that one more unit seldom changes the examples of sentences that it has nothing to
 * do with. A small memory cannot tell which words are common, but those are mostly short.
 */
function rarityOf(clue: string, holders: number, units: number): number {
  const byCount = 1 - Math.floor(Math.log2(holders)) / Math.ceil(Math.log2(units + 50));
  const isSlight = /^(?:\d+|\P{Lo}{1,3})$/u.test(clue);
  return isSlight ? byCount / 5 : byCount;
}

/**
 * The units from which an engine can learn most about a text: each adds words and phrases that those before it
 * lack (feature decay, Biçici and Yuret 2011). `textOf` gives nothing for a unit that is gone. Texts are in lower case.
 */
export function chooseExamples<T>(text: string, index: WordIndex<T>, textOf: (item: T) => string | undefined): T[] {
  const { examples: most, length, least } = index.size > LARGE_MEMORY ? SPARING : GENEROUS;
  const clues = [...new Set(cluesOf(text))]
    .map((clue) => ({ clue, holders: index.holders(clue) }))
    .filter(({ holders }) => holders.length > 0)
    .map(({ clue, holders }) => ({ holders, worth: rarityOf(clue, holders.length, index.size) }));
  const newest = clues.flatMap(({ holders, worth }) => (worth > RARE ? holders.slice(-NEWEST) : []));
  const texts = new Map<number, string>();
  for (const slot of [...index.sharingMost(text, CANDIDATES), ...newest].sort((a, b) => b - a)) {
    const own = textOf(index.at(slot));
    if (own && own.length <= LONGEST) texts.set(slot, own);
  }
  const words = [...text.matchAll(WORD)];
  const phrases = new Set(words.slice(1).map((word, at) => text.slice(words[at].index, word.index + word[0].length)));
  const features: Feature[] = [
    ...clues.map(({ holders, worth }) => ({ worth, isIn: (slot: number) => includesSorted(holders, slot) })),
    ...phrases
      .values()
      .map((phrase) => ({ worth: PHRASE_WORTH, isIn: (slot: number) => !!texts.get(slot)?.includes(phrase) })),
  ];
  let candidates = [...texts].map(([slot, own]) => ({
    slot,
    length: own.length,
    shown: features.filter(({ isIn }) => isIn(slot)),
  }));
  const worthOf = ({ shown }: Candidate): number => sum(shown.map(({ worth }) => worth));
  const meritOf = (candidate: Candidate): number =>
    (worthOf(candidate) * (candidate.slot >= index.size - RECENT.units ? RECENT.factor : 1)) /
    Math.sqrt(Math.max(candidate.length, text.length / 2));
  const chosen: T[] = [];
  let left = length.times * text.length + length.plus;
  while (chosen.length < most) {
    candidates = candidates.filter(
      (candidate) =>
        candidate.length <= left && worthOf(candidate) >= Math.max(least.whole, least.perCharacter * candidate.length),
    );
    const next = best(candidates, meritOf);
    if (!next) break;
    chosen.push(index.at(next.slot));
    left -= next.length;
    for (const feature of next.shown) feature.worth *= DECAY;
    candidates = candidates.filter((candidate) => candidate !== next);
  }
  return chosen;
}
