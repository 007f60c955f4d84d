import type { Flag } from "../../../../shared/flags.ts";
import type { LanguagePair } from "../../../../shared/languages.ts";
import { betweenCommas, type Item, longestEnumeration, losesItems, MOST_WORDS } from "../../../checks/enumerations.ts";
import type { Range } from "../../../language/sentences.ts";
import { type Link, splice } from "../../../segments/links.ts";
import { last, sum } from "../../../support/lists.ts";
import type { Sentence, Translation } from "./sentence.ts";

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
  const front = { start: items[0].start, end: middle };
  const back = { start: middle, end: last(items).end };
  const [whole, other] = await Promise.all([back, front].map((half) => translateWithout(sentence, half, translate)));
  const place = itemsFrom(whole, front).at(-1)?.end;
  const added = itemsFrom(other, back);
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
