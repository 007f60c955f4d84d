import { crc32 } from "node:zlib";
import { matchesOf } from "../../language/facts/fact.ts";
import { remember } from "../../support/lists.ts";
import type { TermLanguage } from "./entries.ts";

/** A word's spellings, from the most exact to the loosest. */
export interface Spelling {
  /** As written, without an ending that names both genders or numbers. */
  text: string;
  /** In small letters and without accents. */
  plain: string;
  /** Without anything that could be an ending. Unrelated words may share it; `agreement` tells them apart. */
  stem: string;
  /** The stem's. */
  hash: number;
}

export interface Word extends Spelling {
  start: number;
  end: number;
}

/** As in "Mieter/in", "Teilnehmer*innen", "né(e)", "inscrit·e" and "name(s)". */
const BOTH_FORMS = String.raw`\(-?(?:e?[nrs]|e|in|innen|[lnst]e|t?rice|ă)\)|[/*:_]-?(?:in|innen|[nr])(?!\p{L})|·e(?:·?s)?`;
const WORD = new RegExp(String.raw`([\p{L}\p{N}]{1,64})(?:${BOTH_FORMS})*`, "gu");
const MOST_REMEMBERED = 100_000;

const ANY_ENDINGS: Record<TermLanguage, RegExp> = {
  en: /(?<=...)(?:i(?=e)|[esy])+$/,
  de: /(?<=...)(?:i(?=n)|[emnrs])+$/,
  fr: /(?<=..)(?:au|al|[elnsx])+$/,
  ro: /(?<=...)(?:lo(?=r)|[aeilru])+$/,
};

export function plainOf(text: string, language: TermLanguage): string {
  const bare = text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replaceAll("ß", "ss").replaceAll("œ", "oe");
  return language === "de" ? bare.replace(/([aou])e/g, "$1") : bare;
}

const spellingsByLanguage = new Map<TermLanguage, Map<string, Spelling>>();

/** A sentence is searched in several ways, one right after the other. */
let latest = { text: "", language: "", words: [] as Word[] };

export function wordsOf(text: string, language: TermLanguage): Word[] {
  if (text === latest.text && language === latest.language) return latest.words;
  const spellings = remember(spellingsByLanguage, language, () => new Map<string, Spelling>());
  if (spellings.size > MOST_REMEMBERED) spellings.clear();
  const words = matchesOf(text, WORD).map(({ 0: whole, 1: word, index }) => {
    const { plain, stem, hash } = remember(spellings, word, () => {
      const plain = plainOf(word, language);
      const stem = plain.replace(ANY_ENDINGS[language], "");
      return { text: word, plain, stem, hash: crc32(stem) };
    });
    return { text: word, plain, stem, hash, start: index, end: index + whole.length };
  });
  if (words.length > 1) latest = { text, language, words };
  return words;
}

export type Agreement = "same" | "inflected";

const hasSmallLetters = (text: string): boolean => /[^\P{Ll}ß]/u.test(text);
const umlautsIn = (text: string): number => text.match(/[äöü]|[aou]e/gi)?.length ?? 0;
/** A French capital may go without its accent. */
const accentsIn = (text: string): string => text.slice(1).normalize("NFD").replace(/\P{M}/gu, "");

const PLURAL_IN_ER = /(?:amt|bild|blatt|buch|dach|feld|geld|glied|gut|haus|kind|land|loch|mann|rad|schild)$/;

/** Whether a word of a text is a form of a listed one. Both are plain, and have the same stem. */
const INFLECTS: Record<TermLanguage, (found: string, listed: Spelling) => boolean> = {
  en: (found, { plain }) => [`${plain}s`, `${plain}es`, plain.replace(/y$/, "ies")].includes(found),
  de: (found, { plain, text }) => {
    if (/^\p{Ll}/u.test(text)) return found.replace(/e[mnrs]?$/, "") === plain.replace(/e[mnrs]?$/, "");
    const ending = found.startsWith(plain) ? found.slice(plain.length) : "";
    return /^(?:e?[ns]|e|sen?|ns|nen|in|innen)$/.test(ending) || (/^ern?$/.test(ending) && PLURAL_IN_ER.test(plain));
  },
  fr: (found, { plain, text }) =>
    [`${plain}s`, `${plain}x`, plain.replace(/al$/, "aux")].includes(found) ||
    (/(?:é|al|el|en|ant|ent)$/.test(text) && found.startsWith(plain) && /^[ln]?es?$/.test(found.slice(plain.length))),
  ro: (found, { plain }) => found.length >= plain.length,
};

export function agreement(found: Spelling, listed: Spelling, language: TermLanguage): Agreement | undefined {
  if (found.stem !== listed.stem) return undefined;
  // An acronym is not the word that it spells.
  if (/^\p{Lu}{2,5}$/u.test(listed.text) && !found.text.startsWith(listed.text)) return undefined;
  // Nor is an abbreviation with capitals inside: "KiSt" is a tax, and "Kiste" a crate.
  const isAbbreviation = /\p{Ll}\p{Lu}/u.test(listed.text);
  if (isAbbreviation && found.plain !== listed.plain && !found.text.startsWith(listed.text)) return undefined;
  // Nor is a name or a defined term, such as "the Tenant", the common word.
  if (language !== "de" && /^\p{Lu}\p{Ll}/u.test(listed.text) && /^\p{Ll}/u.test(found.text)) return undefined;
  const showsAccents = hasSmallLetters(found.text);
  if (language === "fr" && showsAccents && accentsIn(found.text) !== accentsIn(listed.text)) return undefined;
  if (language === "de" && showsAccents) {
    const isNoun = /^\p{Lu}\p{Ll}/u.test(listed.text);
    const gained = umlautsIn(found.text) - umlautsIn(listed.text);
    if (gained < 0 || (gained > 0 && !isNoun)) return undefined;
    if (gained > 0 && found.plain === listed.plain) return "inflected";
  }
  if (found.plain === listed.plain) return "same";
  return INFLECTS[language](found.plain, listed) ? "inflected" : undefined;
}
