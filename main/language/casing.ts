import type { Language } from "../../shared/languages.ts";

/** Changes case only where the length stays, so that places in the text stay too. */
function recase(text: string, change: (characters: string) => string): string {
  const changed = (part: string): string | undefined =>
    change(part).length === part.length ? change(part) : undefined;
  return text.replace(
    /\p{L}+/gu,
    (word) => changed(word) ?? word.replace(/./gu, (letter) => changed(letter) ?? letter),
  );
}

/** Turkish has a dotless i, and Greek in capitals has no accents. */
export const lower = (text: string, language?: Language): string =>
  recase(text, (part) => (language === "tr" ? part.toLocaleLowerCase(language) : part.toLowerCase()));
export const upper = (text: string, language?: Language): string =>
  recase(text, (part) =>
    language === "tr" || language === "el" ? part.toLocaleUpperCase(language) : part.toUpperCase(),
  );
export const capitalise = (text: string, language?: Language): string =>
  text.replace(/\p{L}/u, (letter) => upper(letter, language === "el" ? undefined : language));

export function isInCapitals(text: string): boolean {
  return /\p{Lu}{5}|\p{Lu}{3} \p{Lu}{3}/u.test(text) && !/[^\P{Ll}ß]|[^\P{Lo}ªº]/u.test(text);
}

/** Gives a translation the source's capitals, or its first capital. */
export function matchCase(source: string, target: string, language?: Language): string {
  if (isInCapitals(source)) return upper(target, language);
  const startsWith = (text: string, letter: string): boolean => new RegExp(`^[\\p{P} ]*\\p{${letter}}`, "u").test(text);
  return startsWith(source, "Lu") && startsWith(target, "Ll") ? capitalise(target, language) : target;
}
