import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { Language } from "../../shared/languages.ts";
import { once, range, remember } from "../support/lists.ts";
import { capitalise } from "./casing.ts";
import { germanSpeller, germanWords } from "./spelling/german.ts";

// Checks run on every segment and cannot wait, so they read the spelling dictionaries' headwords directly.
// That takes a tenth of the time and memory that Hunspell does, and tells names from everyday words, which it cannot.

const DICTIONARIES: Partial<Record<Language, string[]>> = {
  en: ["dictionary-en", "dictionary-en-gb"],
  fr: ["dictionary-fr"],
  ro: ["dictionary-ro"],
};

export const hasLexicon = (language: Language): boolean => language === "de" || language in DICTIONARIES;

function entriesOf(language: Language, pattern: RegExp): string[] {
  return (DICTIONARIES[language] ?? []).flatMap((name) => {
    const folder = dirname(createRequire(import.meta.url).resolve(name));
    return readFileSync(join(folder, "index.dic"), "utf8").match(pattern) ?? [];
  });
}

/** Capitals often go without their accents. */
export const unaccented = (text: string): string =>
  /[^ -~]/.test(text) ? text.normalize("NFD").replace(/\p{M}/gu, "") : text;

const headwords = new Map<Language, Set<string>>();
const properNouns = once(
  () => new Set((["en", "fr"] as const).flatMap((from) => entriesOf(from, /^\p{Lu}\p{Ll}+(?=\/|\s)/gmu))),
);

/** Whether the dictionaries list a word with its capital, as they do people, places and makes of any origin. */
export const isProperNoun = (word: string): boolean => properNouns().has(word);

/** What an inflected form can have lost of its headword. */
const HEADWORD_ENDINGS: Partial<Record<Language, [inflection: RegExp, endings: string[]]>> = {
  en: [/^(?:|e?s|i?e[dr]s?|ies|i?est|ings?|i?ly|ness|able|ments?|[bdglmnprt](?:ed|ing|ers?))$/, ["", "e", "y"]],
  fr: [
    /^(?:|e?[sx]|e|[lnt]es?|aux|ees?|e?r?(?:a|ai[st]|aient|e?nt|ez|on[st]|ions)|ante?s?|i[est]?s?|iss\w+|ue?s?)$/,
    ["", "e", "er", "ir", "re", "al"],
  ],
  ro: [/^(?:|[aeiu]{1,2}(?:l|lui|le|lor)?|uri(?:le|lor)?|[aiu]t[aei]?|eaza|este|[ai]nd)$/, ["", "a", "e", "i", "u"]],
};
const LONGEST_ENDING = 6;

/** Whether a word is a form of a common word of the language, in whatever case it is written. */
export function isEveryday(word: string, language: Language): boolean {
  const small = word.toLowerCase();
  if (language === "de") return germanSpeller(true).knows(capitalise(small));
  const [inflection, endings] = HEADWORD_ENDINGS[language] ?? [];
  if (!inflection || !endings) return false;
  const listed = remember(
    headwords,
    language,
    () => new Set(entriesOf(language, /^\p{Ll}[\p{L}-]*/gmu).map(unaccented)),
  );
  const plain = unaccented(small);
  return range(Math.min(LONGEST_ENDING + 1, Math.max(1, plain.length - 2))).some((cut) => {
    const stem = plain.slice(0, plain.length - cut);
    return (
      inflection.test(plain.slice(stem.length)) && (cut ? endings : [""]).some((ending) => listed.has(stem + ending))
    );
  });
}

/** The German list has names too. A common noun shows by a plural or a genitive that names lack, and other words by their small letter. */
export function isCommonWord(word: string, language: Language): boolean {
  if (language !== "de") return isEveryday(word, language);
  const list = germanWords();
  if (list.has(word.toLowerCase()) || ["n", "e", "en", "es"].some((ending) => list.has(word + ending))) return true;
  return !list.has(word) && word.length > 9 && isEveryday(word, language);
}
