import { isEveryday, isProperNoun } from "../../../language/lexicon.ts";
import type { Range } from "../../../language/sentences.ts";
import type { Dictionary, WordClass } from "../../../resources/termbase/dictionary.ts";
import type { TermLanguage } from "../../../resources/termbase/entries.ts";
import { type Reading, readingsOf } from "../../../resources/termbase/forms.ts";
import { last, once } from "../../../support/lists.ts";
import type { Pieces } from "../inference/vocabulary.ts";
import { type AlignedWord, alignedWords, isWithin } from "./aligned-words.ts";
import { doubtAbout } from "./doubt.ts";
import type { Translation } from "./sentence.ts";
import { hasTerm, type Suggestion } from "./suggestions.ts";

const SHORTEST = 4;
/** What stands before a noun or its adjective, and what before a verb. */
const BEFORE: Partial<Record<TermLanguage, { noun: RegExp; verb: RegExp }>> = {
  en: {
    noun: /\b(?:the|an?|any|all|your|our|its|their|his|her|of|for|in|on|with|each|no|by|from) $/i,
    verb: /\b(?:to|not|please|must|shall|may|will|can|cannot|should|would|you|we|be|been|is|are|never|always) $/i,
  },
  fr: {
    noun: /(?:\b(?:les?|la|une?|des|du|aux?|ces?|cet|cette|[mst]es|[ms]on|[ms]a|[nv]otre|[nv]os|leurs?|chaque|sur|par|dans|avec) |\bl['’])$/i,
    verb: /(?:\b(?:je|il|ils|elles?|on|nous|vous|ne|se|qui|pas|est|sont|être|été|a|ont) |\b[jnsm]['’])$/i,
  },
};
const ORDERS: Record<"noun" | "verb" | "either", WordClass[]> = {
  noun: ["n", "adj", "adv"],
  verb: ["v", "adj", "adv", "n"],
  either: ["adj", "n", "v", "adv"],
};

/** A word's readings, the likeliest in its place first. */
function readingsAt(text: string, { start, end }: Range, dictionary: Dictionary): Reading[] {
  const word = text.slice(start, end);
  const before = text.slice(Math.max(0, start - 12), start);
  const isFirst = !/\p{L}[^:.!?]*$/u.test(text.slice(0, start));
  const hasCapital = /^\p{Lu}/u.test(word);
  const readings = readingsOf(word, dictionary);
  if (dictionary.from === "de") {
    const isOpen = isFirst || word === word.toUpperCase();
    return readings.filter(({ wordClass }) => (wordClass === "n" ? hasCapital : isOpen || !hasCapital));
  }
  const { noun, verb } = BEFORE[dictionary.from] ?? {};
  const isCommand = isFirst && /^ (?:the|an?|your|all|up|off|out|les?|la|une?|vos|votre)\b/.test(text.slice(end));
  const order = ORDERS[noun?.test(before) ? "noun" : isCommand || verb?.test(before) ? "verb" : "either"];
  return order.flatMap((wanted) => readings.filter(({ wordClass }) => wordClass === wanted));
}

/** The words of a text that a dictionary may have. Parts of hyphenated words mean something else together. */
export function plainWordsIn(text: string): Range[] {
  return [...text.matchAll(/\p{L}+(?:-(?!(?:vous|nous|les?|la|en|t|ils?|elles?)\b)\p{L}+)*/gu)]
    .filter(([word]) => word.length >= SHORTEST)
    .map(({ 0: word, index }) => ({ start: index, end: index + word.length }));
}

/** The doubt that calls for a suggestion, by a word's pieces. About a familiar word it is mostly a choice of synonyms. */
const DOUBTS = [2.5, 2, 1.2];
/**
 * A common verb has too many senses for a list, and Wiktionary's first sense is often not a document's. So these are
 * suggested only for a word of so many pieces, or in the place of a word that does not exist.
 */
const FEWEST_PIECES = 3;
/** A word of the draft translates the word that has this much of its attention. */
const SHARE = 0.4;

/** The plain words of a sentence that a draft has copied, garbled or guessed at, with what the dictionary has for them. */
export function misdrafted(text: string, draft: Translation, dictionary: Dictionary, tokenizer: Pieces): Suggestion[] {
  const { from, to } = dictionary;
  const written = once(() => alignedWords(draft));
  const small = draft.text.toLowerCase();
  return plainWordsIn(text).flatMap((range): Suggestion[] => {
    const word = text.slice(range.start, range.end);
    const doubt = doubtAbout(range, draft);
    const isSuspect = doubt >= last(DOUBTS) || small.includes(word.toLowerCase());
    const readings = isSuspect ? readingsAt(text, range, dictionary) : [];
    const isRight = readings.some(({ translations }) => translations.some((term) => hasTerm(draft.text, term, to)));
    if (readings.length === 0 || isRight || mayBeName(text, range, draft.text, from)) return [];
    const [{ word: source, translations, isRough, form, wordClass }] = readings;
    const isVerb = wordClass === "v";
    // Only English verbs can be given their ending.
    if (isVerb && form !== "plain" && to !== "en") return [];
    // The vocabulary has whole pieces for far rarer words of English than of the other languages.
    const pieces = tokenizer.encode(from === "de" ? word : word.toLowerCase()).length + Number(from === "en");
    const isRareEnough = isVerb || isRough ? pieces >= FEWEST_PIECES && !(isVerb && isRough) : true;
    const isGuessed = isRareEnough && Number.isFinite(doubt) && doubt >= (DOUBTS[pieces - 1] ?? last(DOUBTS));
    const isGarbled = (own: AlignedWord): boolean =>
      own.text.length >= SHORTEST && own.shareOf(isWithin(range)) > SHARE && !isEveryday(own.text, to);
    return isGuessed || written().some(isGarbled) ? [{ ...range, source, target: translations[0], form, isVerb }] : [];
  });
}

/** German capitalises every noun, so there only a copied word beside another, or after a title, is taken for a name. */
function mayBeName(text: string, { start, end }: Range, draft: string, language: TermLanguage): boolean {
  const word = text.slice(start, end);
  if (!/^\p{Lu}\p{Ll}/u.test(word) || !draft.includes(word)) return false;
  const before = /(\p{Lu}\p{L}*)[.,]? $/u.exec(text.slice(0, start))?.[1];
  const after = /^,? (\p{Lu}\p{L}*)/u.exec(text.slice(end))?.[1];
  const isInRow = [before, after].some((other) => other && (draft.includes(other) || /^(?:Herrn?|Frau)$/.test(other)));
  return isInRow || isProperNoun(word) || (language !== "de" && /\p{L}/u.test(text.slice(0, start)));
}
