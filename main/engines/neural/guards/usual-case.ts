import type { Language } from "../../../../shared/languages.ts";
import { capitalise, isInCapitals, lower } from "../../../language/casing.ts";
import type { Pieces } from "../inference/vocabulary.ts";

/**
 * The model loops on capitals, so words in capitals get the spelling that its vocabulary knows best.
 * Short ones in running text, and words that it knows in no spelling, are taken for acronyms.
 */
export function usualCase(text: string, tokenizer: Pieces, language: Language): string {
  const whole = isInCapitals(text);
  const pattern = whole ? /\p{Lu}[\p{Lu}ß]+/gu : /(?<!\p{L})\p{Lu}{4,}(?: \p{Lu}{2,}(?!\p{L}))+/gu;
  const usual = (word: string): string => {
    const small = lower(word, language);
    const spellings = [small, capitalise(small, language)];
    if (/^[IVXLC]+$/.test(word) || ![...(word + small)].every((letter) => tokenizer.knows(letter))) return word;
    const isAcronym = word.length <= 6 && spellings.every((form) => tokenizer.encode(form).length > 2);
    if (isAcronym) return word;
    if (word.length <= 4) spellings.push(word);
    const bonus = [0, language === "de" && word.length > 3 ? 1 : -2, -2];
    const scores = spellings.map((spelling, index) => tokenizer.familiarity(spelling) + bonus[index]);
    return spellings[scores.indexOf(Math.max(...scores))];
  };
  const changed = text.replace(pattern, (words) => words.replace(/[^ ]+/g, usual));
  return whole ? capitalise(changed, language) : changed;
}
