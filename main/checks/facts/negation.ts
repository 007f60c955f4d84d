import { distance } from "fastest-levenshtein";
import type { LanguagePair } from "../../../shared/languages.ts";
import { matchesOf, type Span, spansOf } from "../../language/facts/fact.ts";
import { affixedIn, knowsNegation, mayNegate, negatorsIn } from "../../language/facts/negation.ts";
import { isEveryday, unaccented } from "../../language/lexicon.ts";
import { once } from "../../support/lists.ts";

/** A negation in quotes or brackets of its own, which models read past. */
const SET_OFF = /(?<=[„“"‚‘«»(] ?)\p{L}+(?= ?[“”"‘’«»)])/gu;
const BY_SUFFIX = /\p{L}{3}(?:los(?:e[rsmn]?)?|less)$/u;
const BORROWED = /(?<!\p{L})(d[eé](?:[sz](?=[aeéiouh]))?|i[nmlr]|dis|anti|non)-?(\p{Ll}{7,})/giu;
const SHARED_LETTERS = 7;

const skeleton = (word: string): string =>
  unaccented(word.toLowerCase()).replace(/[kz]/g, "c").replace(/(.)\1/g, "$1").slice(0, SHARED_LETTERS);

export interface LostPrefix {
  source: Span;
  target: Span;
  prefix: string;
}

/** Words that the two languages share, whose prefix only the source has: "décompensée" as "compensated". */
export function lostPrefixes(source: string, target: string, pair: LanguagePair): LostPrefix[] {
  if (!knowsNegation(pair.from) || !knowsNegation(pair.to)) return [];
  const words = once(() => spansOf(target, /[\p{L}-]+/gu).filter(({ text }) => text.length >= SHARED_LETTERS - 1));
  const skeletons = once(() => words().map(({ text }) => skeleton(text)));
  return matchesOf(source, BORROWED).flatMap(({ 0: word, 1: prefix, 2: stem, index }) => {
    const wanted = skeleton(stem);
    const bare = words()[skeletons().indexOf(wanted)];
    if (wanted.length < SHARED_LETTERS || !bare) return [];
    const hasStemToo = (source.match(/\p{L}+/gu) ?? []).some((other) => skeleton(other) === wanted);
    const isKept = skeletons().some((other) => distance(other, skeleton(word)) <= 1);
    if (
      hasStemToo ||
      isKept ||
      !isEveryday(stem, pair.from) ||
      mayNegate(target.slice(Math.max(0, bare.start - 30), bare.start), pair.to)
    )
      return [];
    return {
      source: { start: index, end: index + word.length, text: word },
      target: bare,
      prefix: unaccented(prefix.toLowerCase()),
    };
  });
}

/** The source's words that negate, where nothing in the target does. */
export function lostNegations(source: string, target: string, pair: LanguagePair): Span[] {
  if (!knowsNegation(pair.from) || source.endsWith("?") || mayNegate(target, pair.to)) return [];
  const setOff = spansOf(source, SET_OFF).filter(
    ({ text }) => BY_SUFFIX.test(text) || affixedIn(text, pair.from).length > 0,
  );
  const sure = affixedIn(source, pair.from).filter(
    ({ text }) => /^(?:dis|nicht)/i.test(text) && !/^discontinu/i.test(text),
  );
  const plain = negatorsIn(source, pair.from);
  // Two negations may cancel, as in "not unusual" and "do not fail to".
  const isDouble = plain.some(({ end }) => mayNegate(/^(?: \S+){0,2}/.exec(source.slice(end))?.[0] ?? "", pair.from));
  return isDouble ? [] : [...plain, ...setOff, ...sure];
}

/** The target's words that negate, where nothing in the source does. */
export function addedNegations(source: string, target: string, pair: LanguagePair): Span[] {
  return mayNegate(source, pair.from) || target.endsWith("?") ? [] : negatorsIn(target, pair.to);
}
