import type { Flag } from "../../shared/document.ts";
import type { LanguagePair } from "../../shared/languages.ts";
import { best, last, splitWhere, sum } from "../support/lists.ts";
import { splice } from "./masked.ts";
import type { Link, Sentence, Translation } from "./sentence.ts";
import type { Range } from "./sentences.ts";
import { countWords } from "./writing.ts";

/** Fewer short stretches between commas may as well be clauses, or a name's titles. */
const FEWEST_ITEMS = 5;
/** A compound or a term can come back as several words. */
const MOST_WORDS = { source: 3, target: 7 };
/** A comma before the last item is a matter of style, and so is one before "etc." */
const COMMA = /[,،] (?!(?:and|or|as well as|und|oder|sowie|et|ou|și|sau|etc|usw)[ .])|[，、]/g;

type Item = Range & { text: string };

/** The stretches from one comma to the next, each with the comma that ends it. */
function betweenCommas(text: string): Item[] {
  const starts = [...text.matchAll(COMMA)].map(({ 0: comma, index }) => index + comma.length);
  return starts.slice(1).map((end, at) => ({ start: starts[at], end, text: text.slice(starts[at], end) }));
}

/** Less its first and last item, which run into the sentence. */
function longestEnumeration(text: string, mostWords: number): Item[] {
  const isShort = (item: Item): boolean => countWords(item.text) <= mostWords;
  const runs = splitWhere(betweenCommas(text), (item) => !isShort(item)).map((run) => run.filter(isShort));
  return best(runs, ({ length }) => length) ?? [];
}

/** Models skip or double an item of a long enumeration, and the sentence reads as well as before. Thai sets no commas. */
export function losesItems(source: string, target: string, pair?: LanguagePair): boolean {
  const count = (text: string, mostWords: number): { different: number; doubled: number } => {
    const items = longestEnumeration(text, mostWords).map((item) => item.text);
    const different = new Set(items).size;
    return { different, doubled: items.length - different };
  };
  const before = count(source, MOST_WORDS.source);
  if (before.different < FEWEST_ITEMS || pair?.to === "th") return false;
  const after = count(target, MOST_WORDS.target);
  return after.different < before.different || after.doubled > before.doubled;
}

type Translate = (sentence: Sentence) => Promise<Translation>;

/** Its links lead into the whole sentence. */
async function translateWithout(sentence: Sentence, { start, end }: Range, translate: Translate): Promise<Translation> {
  const text = sentence.text.slice(0, start) + sentence.text.slice(end);
  const found = await translate({
    ...sentence,
    text,
    features: sentence.features?.toSpliced(start, end - start),
    align: true,
  });
  const inWhole = ({ at, weight }: Link["sources"][number]) => ({ at: at < start ? at : at + end - start, weight });
  return { ...found, links: found.links.map((link) => ({ ...link, sources: link.sources.map(inWhole) })) };
}

const linksIn = (links: Link[], { start, end }: Range): Link[] =>
  links.filter((link) => link.start >= start && link.end <= end);

/** The items of a translation that come mostly from a stretch of the source. */
function itemsFrom({ text, links }: Translation, { start, end }: Range): Item[] {
  return betweenCommas(text).filter((item) => {
    const sources = linksIn(links, item).flatMap((link) => link.sources);
    return sum(sources.map(({ at, weight }) => (at >= start && at < end ? weight : -weight))) > 0;
  });
}

/**
 * Translates a sentence twice, each time with half of its enumeration, and sets the second half into the first. Unlike
 * cutting the sentence, that keeps its verb in place and the items in their case.
 */
export async function withHalvedEnumeration(
  sentence: Sentence,
  translate: Translate,
  pair: LanguagePair,
): Promise<Translation | undefined> {
  const items = longestEnumeration(sentence.text, MOST_WORDS.source);
  if (items.length < 2) return undefined;
  const middle = items[items.length >> 1].start;
  const [front, back] = [
    { start: items[0].start, end: middle },
    { start: middle, end: last(items).end },
  ];
  const [whole, other] = await Promise.all([back, front].map((half) => translateWithout(sentence, half, translate)));
  const [place, added] = [itemsFrom(whole, front).at(-1)?.end, itemsFrom(other, back)];
  if (place === undefined || added.length === 0) return undefined;
  const stretch = { start: added[0].start, end: last(added).end };
  const moved = linksIn(other.links, stretch).map((link) => ({
    ...link,
    start: link.start + place - stretch.start,
    end: link.end + place - stretch.start,
  }));
  splice(whole, place, place, other.text.slice(stretch.start, stretch.end));
  const lost: Flag[] = losesItems(sentence.text, whole.text, pair) ? ["omission"] : [];
  return {
    ...whole,
    links: [...whole.links, ...moved].sort((a, b) => a.start - b.start),
    flags: [...new Set([...whole.flags, ...other.flags, ...lost])],
  };
}
