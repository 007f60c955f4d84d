import type { Language } from "../../../../shared/languages.ts";
import { capitalise, isInCapitals, lower, upper } from "../../../language/casing.ts";
import { hasLexicon, isCommonWord } from "../../../language/lexicon.ts";
import { best } from "../../../support/lists.ts";
import type { Pieces } from "../inference/vocabulary.ts";
import { alignedWords } from "./aligned-words.ts";
import type { Draft, Masked } from "./masked.ts";

const CAPITALS = /\p{Lu}[\p{Lu}ß]+/gu;
const RUN = /(?<![\p{L}\p{N}_])\p{Lu}[\p{Lu}ß]+(?:[ ’'-]\p{Lu}[\p{Lu}ß]+)*(?![\p{L}\p{N}_])/gu;
/** Shorter words in capitals are acronyms as a rule. These are stressed. */
const SHORTEST = 4;
const STRESSED = /^(?:NOT|ANY|ALL|NO|AND|OR|IF|NIE|NUR|UND|VOR|PAS|NON|ET|OU|NU)$/;

const isWord = (word: string, language: Language): boolean =>
  hasLexicon(language) && isCommonWord(capitalise(lower(word, language), language), language);

/** The spelling that the model's vocabulary knows best. A word that it knows in none is an acronym, unless a dictionary has it. */
function usualSpelling(word: string, tokenizer: Pieces, language: Language): string {
  const small = lower(word, language);
  const spellings = [small, capitalise(small, language)];
  if (/^[IVXLC]+$/.test(word) || ![...(word + small)].every((letter) => tokenizer.knows(letter))) return word;
  const isRare = word.length <= 6 && spellings.every((form) => tokenizer.encode(form).length > 2);
  if (isRare && !(word.length > SHORTEST && isWord(word, language))) return word;
  if (word.length <= SHORTEST) spellings.push(word);
  const bonus = [0, language === "de" && word.length > 3 ? 1 : -2, -2];
  const scores = spellings.map((spelling, index) => tokenizer.familiarity(spelling) + bonus[index]);
  return spellings[scores.indexOf(Math.max(...scores))];
}

/** Models loop on capitals and make up words for them, so words in capitals get their usual spelling. */
export function usualCase(text: string, tokenizer: Pieces, language: Language): string {
  const usual = (words: string): string => words.replace(CAPITALS, (word) => usualSpelling(word, tokenizer, language));
  if (isInCapitals(text)) return capitalise(usual(text), language);
  // On its own, as in "QUI ?", even a short word is no acronym if the model has one piece for it.
  const isAlone = (word: string): boolean =>
    !/\p{L}/u.test(text.replace(word, "")) && word.length > 2 && tokenizer.encode(lower(word)).length === 1;
  const changed = text.replace(RUN, (run) => {
    const words = run.match(CAPITALS) ?? [];
    const isPhrase = !hasLexicon(language) && run.indexOf(" ") >= SHORTEST;
    const isProse = (word: string): boolean =>
      STRESSED.test(word) || ((word.length >= SHORTEST || isAlone(word)) && isWord(word, language));
    return isPhrase || words.some(isProse) ? usual(run) : run;
  });
  return /^\P{L}*\p{Lu}/u.test(text) ? capitalise(changed, language) : changed;
}

/** For each word that lost its capitals, its places in the source. A text that is all capitals gets them back as a whole. */
export function loweredIn(shown: string, { text, origins }: Masked): number[][] {
  const words = isInCapitals(shown) ? [] : [...shown.matchAll(CAPITALS)];
  const changed = words.filter(({ 0: word, index }) => !text.startsWith(word, index));
  return changed.map(({ 0: word, index }) => origins.slice(index, index + word.length));
}

/** The share of a word's attention that must lie on words in capitals. Articles lie partly on their noun. */
const SHARE = { long: 0.45, short: 0.6, least: 0.05 };

/** Puts the words that translate those in capitals into capitals. Each of those has one at least, if any is near. */
export function restoreCapitals(draft: Draft, lowered: number[][], language: Language): void {
  if (lowered.length === 0) return;
  const words = alignedWords(draft).map((word) => ({
    ...word,
    shareOf: (places: number[]): number => word.shareOf((at) => places.includes(at)),
  }));
  const hasShort = lowered.some((places) => places.length < SHORTEST);
  const sure = words
    .filter(({ text }) => hasShort || text.length >= SHORTEST)
    .filter(({ text, shareOf }) => shareOf(lowered.flat()) > (text.length < SHORTEST ? SHARE.short : SHARE.long));
  const nearest = lowered.flatMap((places) => {
    const alike = words.filter(
      ({ text, shareOf }) =>
        shareOf(places) > SHARE.least && (text.length >= SHORTEST || places.length <= SHORTEST + 1),
    );
    return best(alike, ({ shareOf }) => shareOf(places)) ?? [];
  });
  for (const { text, start } of [...sure, ...nearest])
    draft.text = draft.text.slice(0, start) + upper(text, language) + draft.text.slice(start + text.length);
}
