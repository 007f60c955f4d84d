import type { Term } from "../../../../shared/resources.ts";
import { isCommonWord } from "../../../language/lexicon.ts";
import type { Range } from "../../../language/sentences.ts";
import { partsOf } from "../../../resources/termbase/compounds.ts";
import type { TermLanguage } from "../../../resources/termbase/entries.ts";
import type { Form } from "../../../resources/termbase/forms.ts";
import type { Sense, Termbase } from "../../../resources/termbase/termbase.ts";
import { wordsOf } from "../../../resources/termbase/words.ts";
import type { Hint } from "./hints.ts";
import type { SenseChooser } from "./senses.ts";

export interface Suggestion extends Hint {
  /** Empty where only the English is known, for a route through English. */
  target: string;
  /** The term as the termbase lists it. */
  source: string;
  isRare?: boolean;
  /** Whether it belongs to a field of the document. */
  isInField?: boolean;
  /** For a compound that is not listed, the translations of its parts. */
  parts?: string[];
  form?: Form;
  isVerb?: boolean;
}

const GERMAN_NOUN = /^\p{Lu}\p{L}+$/u;
export const NAME_ENDING =
  /(?:stra(?:ß|ss)e|gasse|allee|platz|weg|berg|burg|dorf|stadt|hof|bach|tal|mann|meier|müller)$/;
const LONGEST_NAME = 10;
const SENTENCE = /^\p{Lu}.* .* .*[.!?]$/u;

export const termOf = ({ source, target }: Term): Term => ({ source, target });

export const overlap = (a: Range, b: Range): boolean => a.start < b.end && a.end > b.start;

/** Whether a text has a term in any form. In German it may be part of a compound. */
export function hasTerm(text: string, term: string, language: TermLanguage): boolean {
  const stems = (words: string): string =>
    wordsOf(words, language).reduce((joined, { stem }) => `${joined} ${stem}`, "");
  return stems(text).includes(language === "de" ? stems(term).trimStart() : stems(term));
}

/** Whether a term's noun has a plural ending: a German term's last word, and a French one's first. */
export function isPlural(found: string, listed: string, language: TermLanguage): boolean {
  const [own, plain] = [found, listed].map((term) => term.split(" ").at(language === "de" ? -1 : 0) ?? "");
  if (language === "de")
    return /^\p{Lu}/u.test(plain) && own.toLowerCase() !== plain.toLowerCase() && !/(?:s|in)$/i.test(own);
  return language === "fr" && /[sx]$/i.test(own) && !/(?:[sxé]|ant)$/.test(plain);
}

/** The listed terms of a text, the longest where two overlap, and none within what is `settled`. */
export function listedIn(text: string, termbase: Termbase, chooser: SenseChooser, settled: Range[]): Suggestion[] {
  const suggestions: Suggestion[] = [];
  for (const { start, end, senses } of [...termbase.find(text), ...termbase.findVerbs(text)]) {
    const isPartOfWord =
      text[start - 1] === "-" || (text[end] === "-" && !/^-(?:vous|le|la|les)\b/.test(text.slice(end)));
    if (isPartOfWord || [...settled, ...suggestions].some((other) => overlap(other, { start, end }))) continue;
    const isNoNoun = termbase.from === "de" && /\p{Ll}/u.test(text[start]);
    const fits = ({ source, target }: Sense): boolean =>
      !SENTENCE.test(source) &&
      !(source.includes(". ") && target.endsWith(".")) &&
      !(source.endsWith(".") && text[end] !== "." && !source.includes(" ")) &&
      !(isNoNoun && GERMAN_NOUN.test(source));
    const sense = chooser.forHint(senses.filter(fits));
    if (sense)
      suggestions.push({
        start,
        end,
        source: sense.source,
        target: sense.target,
        english: sense.english,
        form:
          sense.form === "inflected" && isPlural(text.slice(start, end), sense.source, termbase.from)
            ? "plural"
            : "plain",
        isVerb: sense.use === "verb",
        isRare: chooser.isRare(sense),
        isInField: chooser.fields.includes(sense.field),
      });
  }
  return suggestions;
}

/**
 * The German compounds of a text that are not listed, but whose parts are, put together in English.
 * Short ones are known to the model, or are names.
 */
export function composedIn(
  text: string,
  intoEnglish: Termbase,
  chooser: SenseChooser,
  isOpen: (word: Range) => boolean,
): Suggestion[] {
  return [...text.matchAll(/\p{Lu}[\p{L}-]{7,}\p{L}/gu)].flatMap(({ 0: source, index: start }) => {
    const range = { start, end: start + source.length };
    if (!isOpen(range) || intoEnglish.lookUp(source).length > 0) return [];
    const isNoName = !NAME_ENDING.test(source) && source.split("-").every((part) => isCommonWord(part, "de"));
    if (!isNoName && source.length <= LONGEST_NAME) return [];
    const parts = partsOf(intoEnglish, source, chooser.fields, isNoName ? "words" : "termbase");
    const target = parts?.join(" ");
    if (!target || chooser.isForbidden({ source, target })) return [];
    return [{ ...range, source, target, english: target, parts }];
  });
}
