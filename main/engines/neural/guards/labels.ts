import { capitalise, matchCase } from "../../../language/casing.ts";
import type { Range } from "../../../language/sentences.ts";
import type { Sense, Termbase } from "../../../resources/termbase/termbase.ts";
import { type Word, wordsOf } from "../../../resources/termbase/words.ts";
import type { Link } from "../../../segments/links.ts";
import { last } from "../../../support/lists.ts";
import type { Protected } from "./protect.ts";
import type { SenseChooser } from "./senses.ts";
import type { Translation } from "./sentence.ts";

/** A stretch of a segment with its translation from the termbase. */
export interface Label extends Protected {
  sense: Sense;
}

/** What stands between the labels of "Place, date" and "Deposit (refundable)". */
const SEPARATOR = /[,;:()&+|]|\/(?!-?(?:in|innen|[nr])\b)| [–—-] /g;
const MOST_SEPARATORS = 8;
/** Figures, counters, units and currencies, which read alike in every language. */
const CODE = /^(?:\d\w*|[A-Z]{1,3}\d{2,}\w?|[A-H]|[IVX]+|[kcm]?[mgl]|EUR|CHF|USD|GBP|RON)$/;
const NUMBER = /\b\d+\b/g;
const CLOSING = /[\s.,:;!?]+$/;

/** The translations of a text that is nothing but entries, apart from punctuation and figures. */
export function labelsIn(text: string, termbase: Termbase, chooser: SenseChooser): Label[] | undefined {
  const entry = (words: Word[]): Label | undefined => {
    const range = { start: words[0].start, end: last(words).end };
    const sense = chooser.forLabel(termbase.lookUp(text.slice(range.start, range.end)));
    return sense && labelAt(text, range, sense, termbase);
  };
  /** Two entries with an "and" between them. */
  const linked = (words: Word[]): Label[] | undefined => {
    const at = words.findIndex((word) => termbase.lookUp(word.text).some(({ use }) => use === "link"));
    if (at < 1 || at === words.length - 1 || text[words[at - 1].end] === "-") return undefined;
    const parts = [words.slice(0, at), [words[at]], words.slice(at + 1)].map(entry);
    return parts.every((part) => part !== undefined) ? parts : undefined;
  };
  /** As "Page 0 of 0" serves for any page. */
  const numbered = (words: Word[]): Label | undefined => {
    const range = { start: words[0].start, end: last(words).end };
    const written = text.slice(range.start, range.end);
    const numbers = written.match(NUMBER) ?? [];
    const sense = numbers.length > 1 ? chooser.forLabel(termbase.lookUp(written.replace(NUMBER, "0"))) : undefined;
    const label = sense && labelAt(text, range, sense, termbase);
    let at = 0;
    return label && { ...label, text: label.text.replace(NUMBER, () => numbers[at++]) };
  };
  // Before an apostrophe, an "l" is no litre.
  const isWord = (word: Word): boolean => !CODE.test(word.text) || /^['’]\p{L}/u.test(text.slice(word.end));
  const labelsOf = (words: Word[]): Label[] | undefined => {
    const first = words.findIndex(isWord);
    if (first < 0) return [];
    const end = words.findLastIndex(isWord) + 1;
    // Figures at either end may belong to the entry, or only stand beside it.
    const withFigures =
      entry(words) ?? numbered(words) ?? (end < words.length ? entry(words.slice(0, end)) : undefined);
    if (withFigures || first === 0) return withFigures ? [withFigures] : linked(words.slice(0, end));
    // After a count, as opposed to a heading's number, only the model can make the words agree.
    if (/(?<![\d.]|§ ?)\d+ $/.test(text.slice(0, words[first].start))) return undefined;
    return labelsOf(words.slice(first));
  };
  const words = wordsOf(text, termbase.from);
  const whole = labelsOf(words);
  if (whole) return whole.length > 0 ? whole : undefined;
  const cuts = Array.from(text.matchAll(SEPARATOR), ({ index }) => index);
  if (cuts.length === 0 || cuts.length > MOST_SEPARATORS) return undefined;
  const parts = Map.groupBy(words, ({ start }) => cuts.findLastIndex((cut) => cut < start));
  const labels = [...parts.values()].map(labelsOf);
  if (!labels.every((part) => part !== undefined)) return undefined;
  // A term beside its abbreviation or its synonym must not come out twice.
  const distinct = new Set(labels.flat().map((label) => label.text.toLowerCase()));
  return distinct.size === labels.flat().length ? labels.flat() : undefined;
}

/** The text keeps its own closing punctuation. The entry brings its brackets, and its abbreviation's full stop. */
function labelAt(text: string, words: Range, sense: Sense, termbase: Termbase): Label {
  const bothClose = CLOSING.test(sense.source) && CLOSING.test(sense.target);
  const source = bothClose ? sense.source.replace(CLOSING, "") : sense.source;
  const before = /^[^\p{L}\p{N}]*/u.exec(source)?.[0] ?? "";
  const after = /[^\p{L}\p{N}]*$/u.exec(source)?.[0] ?? "";
  const start = words.start - (text.endsWith(before, words.start) ? before.length : 0);
  const end = words.end + (text.startsWith(after, words.end) ? after.length : 0);
  const target = bothClose || text[end] === "." ? sense.target.replace(CLOSING, "") : sense.target;
  return { start, end, sense, text: casedAs(text, { start, end }, source, target, termbase) };
}

function casedAs(text: string, { start, end }: Range, source: string, target: string, { from, to }: Termbase): string {
  const written = text.slice(start, end);
  const begins = !/\p{L}[^:–—]*$/u.test(text.slice(0, start));
  if (!/\p{Ll}/u.test(source)) return begins ? capitalise(target, to) : target;
  if (/\p{Lu}{2}/u.test(written) && !/[^\P{Ll}ß]/u.test(written)) return target.toUpperCase();
  // A German noun has its capital wherever it stands.
  return begins || from !== "de" ? matchCase(written, target, to) : target;
}

/**
 * Labels and the punctuation around them are no copies of the source: they follow the target's conventions, and each
 * word takes its style from the same place in the source.
 */
export function linkedByPlace({ text, links }: Translation, labels: Protected[]): Link[] {
  return links.flatMap(({ start, end, sources, verbatim }): Link[] => {
    const written = text.slice(start, end);
    const label = labels.find((other) => other.start === sources[0].at);
    if (!label) return [{ start, end, sources, verbatim: verbatim && !/^[\p{P} ]$/u.test(written) }];
    return Array.from(written.matchAll(/\S+/g), ({ 0: word, index }) => {
      const share = (index + word.length / 2) / written.length;
      const at = label.start + Math.floor(share * (label.end - label.start));
      return { start: start + index, end: start + index + word.length, sources: [{ at, weight: 1 }] };
    });
  });
}
