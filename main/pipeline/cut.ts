import type { Language } from "../../shared/languages.ts";
import { plainText } from "../../shared/markup.ts";
import type { Context, Part, Segment } from "../../shared/segment.ts";
import { pageOfBlock } from "../../shared/segment.ts";
import type { SegmentWork } from "../../shared/work.ts";
import type { Content, Paragraph, Passage } from "../formats/format.ts";
import { isCitation } from "../language/citations.ts";
import { splitSentences } from "../language/sentences.ts";
import type { Aids } from "../resources/aids.ts";
import { idOf, sliceParts } from "../segments/parts.ts";
import { Tagging } from "../segments/tagging.ts";
import { last, once, remember, rememberRecent } from "../support/lists.ts";

export interface Keyed {
  key: string;
  work: SegmentWork;
}

/** The stretch of a document's text that makes one segment, with a person's work on it, if any. */
export interface Cut {
  parts: Part[];
  passage: Passage;
  tagging: Tagging;
  own?: Keyed;
}

/** Nothing where the parts are not in the document as it is now read. */
export function cutAt(content: Content, parts: Part[]): Cut | undefined {
  const passage = content.passage(parts);
  return passage && { parts, passage, tagging: new Tagging(passage) };
}

/** As a translation memory holds it, with its fixed items spelled out. */
export const spelledOut = ({ source, labels }: Pick<Segment, "source" | "labels">): string => plainText(source, labels);

/** A paragraph's sentences, or all of it where the memory holds it whole. */
export function cutParagraph(
  content: Content,
  { parts, breaks = [] }: Paragraph,
  language: Language,
  memory: Aids["memory"],
): Cut[] {
  const passage = content.passage(parts);
  if (!passage) return [];
  if (isCitation(passage.text)) return [{ parts, passage, tagging: new Tagging(passage) }];
  const sentences = splitSentences(passage.text, language).flatMap(({ start, end }) => {
    const starts = [start, ...breaks.filter((at) => at > start && at < end)];
    return starts.map((at, index) => ({ start: at, end: (starts[index + 1] ?? end + 1) - 1 }));
  });
  const whole = sentences.length === 1 || memory ? { parts, passage, tagging: new Tagging(passage) } : undefined;
  if (whole && (sentences.length === 1 || memory?.exact(spelledOut(whole.tagging)))) return [whole];
  return sentences.flatMap(({ start, end }) => cutAt(content, sliceParts(parts, start, end)) ?? []);
}

/** How far a neighbouring sentence is looked for, in characters. */
const REACH = 600;

interface Listing {
  blocks: Part[];
  places: Map<string, number>;
}

const RECENT_PAGES = 48;
const listings = new WeakMap<Content, Map<number, Listing>>();

/** The blocks of a block's page. Every segment asks, so they are listed anew only when a block has been added. */
function listingWith(content: Content, block: string): Listing {
  const page = pageOfBlock(block);
  const recent = remember(listings, content, () => new Map<number, Listing>());
  if (!recent.get(page)?.places.has(block)) recent.delete(page);
  return rememberRecent(recent, RECENT_PAGES, page, () => {
    const blocks = content.blocks(page);
    return { blocks, places: new Map(blocks.map((part, at) => [part.block, at])) };
  });
}

/** The sentence before or after some parts, on the page where they begin or end. */
function neighbourOf(
  content: Content,
  parts: Part[],
  side: "before" | "after",
  language: Language,
): string | undefined {
  const edge = side === "before" ? parts[0] : last(parts);
  const { blocks, places } = listingWith(content, edge.block);
  const at = places.get(edge.block) ?? -1;
  const outward =
    side === "before"
      ? [{ ...edge, start: 0, end: edge.start }, ...blocks.slice(Math.max(0, at - 3), at).reverse()]
      : [{ ...blocks[at], start: edge.end }, ...blocks.slice(at + 1, at + 4)];
  for (const { block, start, end } of outward.filter((part) => part.end > part.start)) {
    const near =
      side === "before" ? { start: Math.max(start, end - REACH), end } : { start, end: Math.min(end, start + REACH) };
    const cut = cutAt(content, [{ block, ...near }]);
    const text = cut ? spelledOut(cut.tagging).trim() : "";
    const sentence = splitSentences(text, language).at(side === "before" ? -1 : 0);
    if (sentence && /\p{L}\p{L}/u.test(text)) return text.slice(sentence.start, sentence.end);
  }
  return undefined;
}

/** A page's segments are made together, so only each document's latest page is kept. */
const latestPages = new WeakMap<Content, { number: number; texts: string[] }>();

function textsOfPage(content: Content, number: number): string[] {
  const latest = latestPages.get(content);
  if (latest?.number === number) return latest.texts;
  const texts = content.blocks(number).flatMap((block) => content.passage([block])?.text ?? []);
  latestPages.set(content, { number, texts });
  return texts;
}

/** What an engine gets of a cut. Its page and its neighbours are found only if the engine asks for them. */
export function segmentOf(content: Content, { parts, passage, tagging, own }: Cut, language: Language): Segment {
  const transcript = own?.work.transcript;
  const { source, labels } = transcript ? tagging.retyped(transcript) : tagging;
  const page = once(() => textsOfPage(content, pageOfBlock(parts[0].block)));
  const context: Context = {
    get page() {
      return page();
    },
    get before() {
      return neighbourOf(content, parts, "before", language);
    },
    get after() {
      return neighbourOf(content, parts, "after", language);
    },
    ...passage.context,
  };
  return {
    id: idOf(parts),
    source,
    labels,
    role: passage.role,
    context,
    scanned: transcript ? undefined : passage.scanned,
  };
}
