import { setImmediate as breathe } from "node:timers/promises";
import type { Flag } from "../../shared/flags.ts";
import type { LanguagePair } from "../../shared/languages.ts";
import { plainText, toMarkup } from "../../shared/markup.ts";
import type { Device } from "../../shared/options.ts";
import { openProblems } from "../../shared/review.ts";
import type { Engines } from "../engines/registry.ts";
import { BlockContent, FITS } from "../formats/block-content.ts";
import type { TaggedBlock } from "../formats/block-format.ts";
import { NO_CORRECTIONS } from "./corrections.ts";
import { DocumentTranslation, targetOf } from "./document-translation.ts";
import type { DraftSetup } from "./drafts.ts";
import { entryOf } from "./entries.ts";

const MOST_AT_ONCE = 1000;
/** The engine starts on one lot of texts while the next is prepared. */
const LOT = 200;

export interface TranslatedText {
  text: string;
  flags: Flag[];
  /** The lowest of its sentences' scores. */
  score?: number;
}

/** Translates plain texts that have no file, each as a page of its own, so that none depends on the others. */
export function translateTexts(texts: string[], setup: DraftSetup, title?: string): Promise<TranslatedText[]> {
  const blocks = texts.map((text): TaggedBlock => ({ text: toMarkup([text.trim()]), labels: {}, role: "text" }));
  const content = new BlockContent({ title, pages: blocks.map((block) => [block]) }, setup.pair.to);
  const pages = texts.map((_, index) => index + 1);
  const translation = new DocumentTranslation({
    ...setup,
    content,
    pages,
    unrelated: true,
    improvesLater: false,
    corrections: NO_CORRECTIONS,
  });
  const translate = async (page: number): Promise<TranslatedText> => {
    const { segments } = await translation.translate(page);
    const [merged = blocks[page - 1].text] = content.merge(page, segments.map(targetOf)).values();
    const problems = segments.flatMap((segment) => openProblems(entryOf(segment, translation, FITS)));
    const scores = segments.flatMap(({ score }) => score ?? []);
    return {
      text: plainText(merged),
      flags: [...new Set(problems.map(({ check }) => check as Flag))],
      score: scores.length > 0 ? Math.min(...scores) : undefined,
    };
  };
  let turn: Promise<unknown> = Promise.resolve();
  return Promise.all(
    pages.map((page) => {
      if (page % LOT === 0) turn = turn.then(() => breathe()).then(() => breathe());
      return turn.then(() => translate(page));
    }),
  );
}

/** Rough translations by the fastest engine, for comparing and suggesting. Nothing is sent to a server. */
export async function quickDrafts(
  texts: string[],
  pair: LanguagePair,
  device: Device,
  engines: Engines,
): Promise<string[]> {
  const options = { from: pair.from, to: pair.to, device, beam: 1, quality: "fast" } as const;
  const engine = await (await engines.prepared(options)).engine(pair, options);
  const distinct = [...new Set(texts)];
  const drafts = new Map<string, string>();
  for (let start = 0; start < distinct.length; start += MOST_AT_ONCE) {
    const lot = distinct.slice(start, start + MOST_AT_ONCE);
    for (const [index, { text }] of (await translateTexts(lot, { pair, engine, aids: () => ({}) })).entries())
      drafts.set(lot[index], text);
  }
  return texts.map((text) => drafts.get(text) ?? text);
}
