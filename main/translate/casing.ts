import type { Tokenizer } from "../inference/tokenizer.ts";

/** Changes case only where the length stays, so that places in the text stay too. */
function recase(text: string, change: (character: string) => string): string {
  return text.replace(/\p{L}/gu, (letter) => (change(letter).length === letter.length ? change(letter) : letter));
}

export const lower = (text: string): string => recase(text, (letter) => letter.toLowerCase());
export const upper = (text: string): string => recase(text, (letter) => letter.toUpperCase());
export const capitalise = (text: string): string => text.replace(/\p{L}/u, upper);

export function isInCapitals(text: string): boolean {
  return /\p{Lu}{5}|\p{Lu}{3} \p{Lu}{3}/u.test(text) && !/[^\P{Ll}ß]/u.test(text);
}

/**
 * The model loops on capitals, so words in capitals get the spelling that its vocabulary knows best.
 * Short ones in running text, and words that it knows in no spelling, are taken for acronyms.
 */
export function usualCase(text: string, tokenizer: Tokenizer, capitalisesNouns: boolean): string {
  const whole = isInCapitals(text);
  const pattern = whole ? /\p{Lu}[\p{Lu}ß]+/gu : /(?<!\p{L})\p{Lu}{4,}(?: \p{Lu}{2,}(?!\p{L}))+/gu;
  const usual = (word: string): string => {
    if (/^[IVXLC]+$/.test(word) || ![...(word + lower(word))].every((letter) => tokenizer.knows(letter))) return word;
    const isAcronym =
      word.length <= 6 && [lower(word), capitalise(lower(word))].every((form) => tokenizer.encode(form).length > 2);
    if (isAcronym) return word;
    const spellings = [lower(word), capitalise(lower(word)), ...(word.length <= 4 ? [word] : [])];
    const bonus = [0, capitalisesNouns && word.length > 3 ? 1 : -2, -2];
    const scores = spellings.map((spelling, index) => tokenizer.familiarity(spelling) + bonus[index]);
    return spellings[scores.indexOf(Math.max(...scores))];
  };
  const changed = text.replace(pattern, (words) => words.replace(/[^ ]+/g, usual));
  return whole ? capitalise(changed) : changed;
}

/** Gives a translation the source's capitals, or its first capital. */
export function matchCase(source: string, target: string): string {
  if (isInCapitals(source)) return upper(target);
  const startsWith = (text: string, letter: string): boolean => new RegExp(`^[\\p{P} ]*\\p{${letter}}`, "u").test(text);
  return startsWith(source, "Lu") && startsWith(target, "Ll") ? capitalise(target) : target;
}
