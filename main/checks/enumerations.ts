import type { LanguagePair } from "../../shared/languages.ts";
import type { Range } from "../language/sentences.ts";
import { countWords } from "../language/writing.ts";
import { best, splitWhere } from "../support/lists.ts";

/** Fewer short stretches between commas may as well be clauses, or a name's titles. */
const FEWEST_ITEMS = 5;
/** A compound or a term can come back as several words. */
export const MOST_WORDS = { source: 3, target: 7 };
/** A comma before the last item is a matter of style, and so is one before "etc." */
const COMMA = /[,،] (?!(?:and|or|as well as|und|oder|sowie|et|ou|și|sau|etc|usw)[ .])|[，、]/g;

export type Item = Range & { text: string };

/** The stretches from one comma to the next, each with the comma that ends it. */
export function betweenCommas(text: string): Item[] {
  const starts = [...text.matchAll(COMMA)].map(({ 0: comma, index }) => index + comma.length);
  return starts.slice(1).map((end, at) => ({ start: starts[at], end, text: text.slice(starts[at], end) }));
}

/** Less its first and last item, which run into the sentence. */
export function longestEnumeration(text: string, mostWords: number): Item[] {
  const isShort = (item: Item): boolean => countWords(item.text) <= mostWords;
  const runs = splitWhere(betweenCommas(text), (item) => !isShort(item)).map((run) => run.filter(isShort));
  return best(runs, ({ length }) => length) ?? [];
}

/** Models skip or double an item of a long enumeration, and the sentence reads as well as before. Thai sets no commas. */
export function losesItems(source: string, target: string, pair: LanguagePair): boolean {
  const count = (text: string, mostWords: number): { different: number; doubled: number } => {
    const items = longestEnumeration(text, mostWords).map((item) => item.text);
    const different = new Set(items).size;
    return { different, doubled: items.length - different };
  };
  const before = count(source, MOST_WORDS.source);
  if (before.different < FEWEST_ITEMS || pair.to === "th") return false;
  const after = count(target, MOST_WORDS.target);
  return after.different < before.different || after.doubled > before.doubled;
}
