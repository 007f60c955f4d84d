import type { Language } from "../../shared/languages.ts";
import { UNSPACED } from "../support/scripts.ts";
import { ABBREVIATIONS } from "./abbreviations.ts";
import { segmentsOf } from "./writing.ts";

export interface Range {
  start: number;
  end: number;
}

/** End punctuation, with the quotes, brackets and footnote marks that follow it. Statutes number the next sentence. */
const SENTENCE_END =
  /\.(?: ?\[\d{1,3}\])+(?= \p{Lu})|[.!?…;؟۔।](?:[\ufffc⁰¹²³⁴-⁹"'“”‘’«»)\]]| »)*(?= (?:[„“”"'‘‚«»([¿¡]?\s?[\p{Lu}\p{Lo}]|[\ufffc⁰¹²³⁴-⁹]+\p{Lu}\p{Ll}))|[。！？]+[\ufffc⁰¹²³⁴-⁹”’」』）)]*(?![\ufffc⁰¹²³⁴-⁹”’」』）)。！？とっ])/gu;
/** These write a full stop after an ordinal, and a king's or a war's number comes before a capital. */
const ROMAN_ORDINALS = new Set(["cs", "da", "et", "fi", "hr", "hu", "is", "lv", "no", "sk", "sl", "tr"]);

function endsSentence(before: string, language: Language): boolean {
  const word = /[\p{L}\p{M}\p{N}.]*$/u.exec(before)?.[0] ?? "";
  if (/^\p{L}$|^(?:\p{L}{1,2}\.)+\p{L}{1,2}$/u.test(word)) return false;
  if (ABBREVIATIONS[language]?.has(word.toLowerCase()) || /str$/.test(word)) return false;
  // German shortens words to their consonants, such as "mtl.", and a capital after them shows nothing. Units follow figures.
  if (language === "de" && /(?<![\d\ufffc] ?)(?<!\S)[b-df-hj-np-tv-xz]{3,5}$/.test(before)) return false;
  if (!/^(?:\d{1,3}|[IVX]+|\d+(?:\.\d+)+)$/.test(word)) return true;
  if (ROMAN_ORDINALS.has(language) && /^[IVX]/.test(word)) return false;
  // German writes ordinals with a full stop; after a noun such as "Artikel" the number is none.
  const ordinal = language === "de" && !/(?:\p{Lu}\p{L}{3,}|[SN]r?\.) $/u.test(before.slice(0, -word.length));
  return !ordinal && word !== before;
}

/** Intl.Segmenter would cut after every abbreviation and German ordinal. The text has single spaces. */
export function splitSentences(text: string, language: Language): Range[] {
  const ranges: Range[] = [];
  let start = 0;
  for (const match of text.matchAll(SENTENCE_END)) {
    const before = text.slice(Math.max(start, match.index - 40), match.index);
    if (match[0][0] === "." && !endsSentence(before, language)) continue;
    // Only in Greek is a semicolon a question mark.
    if (match[0][0] === ";" && language !== "el") continue;
    const end = match.index + match[0].length;
    ranges.push({ start, end });
    start = text[end] === " " ? end + 1 : end;
  }
  if (start < text.length) ranges.push({ start, end: text.length });
  return ranges.flatMap((range) => (range.end - range.start > RUN_ON.from ? inClauses(text, range) : range));
}

/**
 * In characters. Longer than this is a list or text without stops, and it is cut to what a model takes in one go. Each
 * mended fault has its whole sentence translated and checked again, so the cost grows with the square of the length.
 */
const RUN_ON = { from: 2000, to: 300 };

function inClauses(text: string, { start, end }: Range): Range[] {
  const cut = end - start > RUN_ON.to ? clauseCut(text.slice(start, end)) : undefined;
  if (!cut) return [{ start, end }];
  const rest = start + cut + (text[start + cut] === " " ? 1 : 0);
  return [
    ...inClauses(text, { start, end: start + cut }),
    ...(rest < end ? inClauses(text, { start: rest, end }) : []),
  ];
}

const CLAUSE_ENDS: [RegExp, number][] = [
  [/[;:.!?؛] |[；：。！？]./g, 1],
  [/ [–—] /g, 0.7],
  [
    /, (?=(?:und|oder|aber|sondern|wobei|sofern|soweit|wenn|weil|um|damit|insbesondere|einschließlich|and|or|but|which|while|including|provided|unless|except|et|ou|mais|notamment|sauf|și|sau|dar) )/g,
    0.7,
  ],
  [/[,،] |[，、]./g, 0.5],
  [/ (?=(?:und|oder|sowie|and|or|et|ou|și|sau) )/g, 0.25],
  [/ /g, 0],
];

/** Where to cut a text in two, at a space if it has any: the strongest clause end near its middle. */
export function clauseCut(text: string, mayCut = (_at: number): boolean => true): number | undefined {
  const cuts = CLAUSE_ENDS.flatMap(([pattern, strength]) =>
    [...text.matchAll(pattern)].map((match) => ({ at: match.index + match[0].length - 1, strength })),
  );
  if (UNSPACED.test(text))
    cuts.push(
      ...segmentsOf(text)
        .slice(1)
        .map(({ index }) => ({ at: index, strength: -0.5 })),
    );
  const merit = ({ at, strength }: (typeof cuts)[number]): number => strength - 5 * (at / text.length - 0.5) ** 2;
  return cuts.sort((a, b) => merit(b) - merit(a)).find(({ at }) => mayCut(at))?.at;
}
