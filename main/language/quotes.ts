import type { Language } from "../../shared/languages.ts";
import { IDEOGRAPHIC } from "../support/scripts.ts";

/** Opening and closing marks: the outer pair, then the inner. */
const STYLES: [marks: string, locales: string][] = [
  ["“”‘’", "af en ga hi id ko mr ms mt nl pt sw th tl tr vi zh en-US en-CA pt-BR"],
  ["‘’“”", "en-GB en-IE en-AU en-NZ"],
  ["„“‚‘", "cs de is mk sk sl"],
  ["„“„“", "bg et lt"],
  ["„”‘’", "hr sr"],
  ["„”«»", "pl ro"],
  ["„”»«", "hu"],
  ["»«›‹", "da"],
  ["””’’", "fi sv"],
  ["“”„“", "lv"],
  ["«»“”", "ca el es fr it sq pt-PT"],
  ["«»„“", "be ru uk"],
  ["«»‘’", "no"],
  ["«»‹›", "de-CH de-LI fr-CH it-CH ar fa"],
  ["”“’‘", "ur"],
  ["「」『』", "ja zh-Hant"],
];

const BY_LOCALE = new Map(STYLES.flatMap(([marks, locales]) => locales.split(" ").map((locale) => [locale, marks])));

/** `variant` is a region or a script. */
export const quotesOf = (language: Language, variant?: string): string | undefined =>
  BY_LOCALE.get(`${language}-${variant}`) ?? BY_LOCALE.get(language);

export interface Quote {
  at: number;
  opens: boolean;
  /** Unknown where the quotation began in an earlier sentence. */
  depth?: number;
}

const isSingle = (mark: string): boolean => /['‘’‚‹›『』]/.test(mark);

/** Whether a mark opens, going by what is on each side of it; nothing where both sides are alike. */
function leansForward(text: string, at: number): boolean | undefined {
  const mark = text[at];
  const before = text[at - 1] ?? " ";
  const after = text[at + 1] ?? " ";
  if (/[„‚「『]/.test(mark)) return true;
  if (/[」』]/.test(mark)) return false;
  if (/[“”‘’]/.test(mark) && IDEOGRAPHIC.test(before + after)) return /[“‘]/.test(mark);
  const starts = /[\s([{—–/"'“‘„«]/.test(before);
  const ends = /[\s.,;:!?)\]}—–/"'”’»。，、؟،]/.test(after);
  if (starts !== ends) return starts;
  return starts && /[«»]/.test(mark) ? mark === "«" : undefined;
}

/**
 * The quotation marks of a sentence, which may begin or end inside a quotation. Apostrophes and the signs for inches
 * and feet are none.
 */
export function findQuotes(text: string): Quote[] {
  const quotes: Quote[] = [];
  const open: { quote: Quote; single: boolean }[] = [];
  for (const { 0: mark, index: at } of text.matchAll(/["“”„«»「」『』‹›‚]|(?<![\p{LC}\d])['‘’]|['‘’](?!\p{LC})/gu)) {
    const single = isSingle(mark);
    const partner = open.findLastIndex((other) => other.single === single);
    const opens = leansForward(text, at) ?? (partner < 0 && at < text.length - 1);
    if (opens) open.push({ quote: { at, opens, depth: open.length }, single });
    else if (partner >= 0) {
      const [{ quote }] = open.splice(partner);
      quotes.push(quote, { at, opens, depth: quote.depth });
    } else if (!single && !(mark === '"' && /\d/.test(text[at - 1]))) quotes.push({ at, opens });
  }
  return [...quotes, ...open.flatMap(({ quote, single }) => (single ? [] : quote))];
}
