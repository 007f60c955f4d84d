import { type LanguagePair, scriptOf } from "../../../shared/languages.ts";
import type { Unit } from "../../../shared/resources.ts";
import { isInCapitals, lower, matchCase } from "../../language/casing.ts";
import { localiseFigure, namesSomething, valueOfFigure } from "../../language/figures.ts";
import { fold } from "../../support/fold.ts";

/** A unit's translation, changed to fit a sentence that differs from its source only in figures, names, case or punctuation. */
export interface Repair {
  target: string;
  /** The source that it was made for. */
  from: string;
  /** The words that were put in as they stand. Whether they are names cannot be seen from their letters. */
  names: string[];
}

interface Word {
  text: string;
  start: number;
  end: number;
}

/** A figure, a word or a code, or a sign that carries meaning. A minus belongs to its figure. */
const WORD =
  /(?:(?<![\p{L}\p{N}])[-–])?\d+(?:[.,'’]\d+| \d{3}\b)*(?![\p{LC}\d])|[\p{LC}\p{M}\p{N}]+(?:[.@_][\p{LC}\p{M}\p{N}]+)*|[\p{L}\p{S}%‰§&/#]/gu;
/** Their capital changes their meaning. */
const PRONOUN = /^(?:sie|ihnen|ihr(?:e[mnrs]?)?|lei|loro)$/i;
/** What comes after these decides their form. */
const ELIDING = /(?:\ban? |['’])$/i;

const wordsOf = (text: string): Word[] =>
  [...text.matchAll(WORD)].map(({ 0: word, index }) => ({ text: word, start: index, end: index + word.length }));
const isFigure = ({ text }: Word): boolean => /^[-–]?\d[\d.,'’ ]*$/.test(text);
const mayBeName = ({ text }: Word): boolean => /\p{Lu}|\d\p{L}|\p{L}\d|@/u.test(text);

/** Pairs each word of the unit's source with the one in its place. Nothing, if a word is missing or added. */
function paired(known: Word[], wanted: Word[]): [Word, Word][] | undefined {
  if (known.length !== wanted.length) return undefined;
  const pairs = known.map((word, at): [Word, Word] => [word, wanted[at]]);
  const isSame = ([a, b]: [Word, Word]): boolean => lower(a.text) === lower(b.text);
  return pairs.some((pair) => isSame(pair) && /\p{L}/u.test(pair[0].text)) ? pairs : undefined;
}

/** As the translation would write it. */
function writtenFor(word: Word, text: string, pair: LanguagePair): string {
  if (!isFigure(word)) return word.text;
  const [, sign, figure] = /^([-–]?)(.*)/.exec(word.text) ?? [];
  return sign + localiseFigure(figure, text.slice(0, word.start), text.slice(word.end), pair);
}

/** Whether the word after a figure keeps its form, as "days" does not between 1 and 2. */
function agree(old: Word, fresh: Word, { from, to }: LanguagePair): boolean {
  const rules = new Intl.PluralRules(to);
  return rules.select(valueOfFigure(old.text, from)) === rules.select(valueOfFigure(fresh.text, from));
}

/** Puts the new figures and names where the translation has the old ones, if there is no doubt where that is. */
function withWords(unit: Unit, source: string, pairs: [Word, Word][], pair: LanguagePair): string | undefined {
  const inTarget = wordsOf(unit.target);
  const edits = new Map<Word, string>();
  for (const [old, fresh] of pairs.filter(([a, b]) => lower(a.text) !== lower(b.text))) {
    const areFigures = isFigure(old) && isFigure(fresh);
    if (!areFigures && !(mayBeName(old) && mayBeName(fresh))) return undefined;
    const twins = pairs.filter(([other]) => other.text === old.text);
    const written = writtenFor(old, unit.source, pair);
    const places = inTarget.filter(({ text }) => text === written || text === old.text);
    if (places.length !== twins.length || twins.some(([, other]) => other.text !== fresh.text)) return undefined;
    const counts = /^ \p{L}/u.test(source.slice(fresh.end)) && !namesSomething(source.slice(0, fresh.start));
    if (areFigures && counts && !agree(old, fresh, pair)) return undefined;
    for (const place of places) {
      if (ELIDING.test(unit.target.slice(0, place.start))) return undefined;
      edits.set(place, place.text === written ? writtenFor(fresh, source, pair) : fresh.text);
    }
  }
  return [...edits]
    .sort(([a], [b]) => b.start - a.start)
    .reduce((text, [{ start, end }, fresh]) => text.slice(0, start) + fresh + text.slice(end), unit.target);
}

/** The marks before a text's first word and after its last. */
function edgesOf(text: string): [string, string] {
  const words = wordsOf(text);
  return [text.slice(0, words[0]?.start), text.slice(words.at(-1)?.end)];
}

/** Follows the marks at either end, where the translation has those of its source. Those within are its own business. */
function withEdges(known: string, source: string, target: string, { to }: LanguagePair): string | undefined {
  const [oldStart, oldEnd] = edgesOf(known).map((marks) => marks.trim());
  const [newStart, newEnd] = edgesOf(source);
  let text = target;
  if (oldStart !== newStart.trim()) {
    if (edgesOf(text)[0].trim() !== oldStart) return undefined;
    text = newStart + text.slice(edgesOf(text)[0].length);
  }
  if (oldEnd === newEnd.trim()) return text;
  // A question may need other words, and another script other marks.
  const isForeign = /[^ -~…]/.test(oldEnd + newEnd) || !["Latn", "Cyrl"].includes(scriptOf(to));
  if (oldEnd.includes("?") !== newEnd.includes("?") || isForeign || edgesOf(text)[1].trim() !== oldEnd)
    return undefined;
  const gap = to === "fr" && /^[:;!]/.test(newEnd.trim()) ? "\u00a0" : "";
  return text.slice(0, text.length - edgesOf(text)[1].length) + gap + newEnd.trim();
}

function withCase(
  known: string,
  source: string,
  target: string,
  pairs: [Word, Word][],
  { to }: LanguagePair,
): string | undefined {
  if (isInCapitals(source)) return matchCase(source, target, to);
  // A translation in capitals has lost what its small letters would be.
  if (isInCapitals(known)) return undefined;
  const recased = pairs.filter(([a, b]) => a.text !== b.text && lower(a.text) === lower(b.text));
  const changesMeaning = ([a, b]: [Word, Word]): boolean =>
    PRONOUN.test(a.text) || /\p{Lu}{2}/u.test(`${a.text} ${b.text}`);
  if (recased.some(changesMeaning)) return undefined;
  const losesCapital = recased[0] === pairs[0] && /^\p{Ll}/u.test(pairs[0][1].text);
  if (!losesCapital) return matchCase(source, target, to);
  const [first] = wordsOf(target);
  // A German word may be a noun, and any word a name.
  if (to === "de" || !first || !/^\p{Lu}\p{Ll}+$/u.test(first.text) || source.includes(first.text)) return undefined;
  return target.slice(0, first.start) + lower(first.text, to) + target.slice(first.end);
}

/** Nothing, wherever the result might be wrong. The unit is then only an example for the engine. */
export function repair(given: Unit, sentence: string, pair: LanguagePair): Repair | undefined {
  const unit = { source: fold(given.source), target: given.target.trim() };
  const source = fold(sentence);
  const pairs = paired(wordsOf(unit.source), wordsOf(source));
  const reworded = pairs && withWords(unit, source, pairs, pair);
  const marked = reworded && withEdges(unit.source, source, reworded, pair);
  const target = marked && withCase(unit.source, source, marked, pairs, pair);
  if (!target) return undefined;
  const names = pairs.filter(([a, b]) => !isFigure(b) && lower(a.text) !== lower(b.text)).map(([, { text }]) => text);
  return { target, from: given.source, names };
}
