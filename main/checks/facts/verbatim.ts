import { distance } from "fastest-levenshtein";
import type { Language } from "../../../shared/languages.ts";
import { type Code, type Name, type Span, spanOf } from "../../language/facts/fact.ts";
import { isEveryday, isProperNoun, unaccented } from "../../language/lexicon.ts";

/** These neither inflect a name nor spell it in their own letters. */
export const COPY_NAMES: ReadonlySet<string> = new Set(
  "af ca da de en es fr id it ms nl no pt ro sv sw tl vi".split(" "),
);

/** Where a target has a code. Only a short one, such as COVID-19 or A4, may change its case or its hyphen. */
export function placeOfCode({ text }: Code, target: string): Span | undefined {
  const escaped = text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const isWordLike = /^\p{L}+-?\d{1,3}$/u.test(text);
  const pattern = isWordLike ? escaped.replace(/-|(?<=\p{L})(?=\d)/u, "[- ]?") : escaped;
  const match = new RegExp(`(?<![A-Za-z\\d])${pattern}(?![A-Z\\d]|[a-z]{2})`, isWordLike ? "i" : "").exec(target);
  return match ? spanOf(target, match.index, match.index + match[0].length) : undefined;
}

const simplified = (word: string): string =>
  unaccented(word.toLowerCase().replaceAll("ß", "ss")).replace(/(?<=[aou])e/g, "");
/** Languages spell the same sounds of another script in their own ways. */
const transliterated = (word: string): string =>
  simplified(word)
    .replace(/t?sch|[csk]h/g, "h")
    .replace(/[yj]/g, "i")
    .replaceAll("w", "v")
    .replaceAll("ou", "u")
    .replaceAll("x", "ks");
/** Titles and the words for a street may be translated, and so may the "and" of a firm. */
const INCIDENTAL = /^(?:str|street|road|rue|und|and|am|an|de[rmns]?|du|la|le|im|nr|bis|v[ao]n)$/i;

/** Whether a target has every word of a name, or the target language's own form of it, as Vladimir is of Wladimir. */
export function hasName({ text, of }: Name, source: string, target: string, language: Language): boolean {
  const written = target.match(/\p{L}+/gu) ?? [];
  const simple = written.map(simplified);
  const isNewName = (word: string): boolean => /^\p{Lu}/u.test(word) && !source.includes(word);
  const hasWord = (word: string): boolean => {
    const wanted = simplified(word);
    const isInflected = (other: string): boolean =>
      other === `${wanted}s` || `${other}s` === wanted || (language === "ro" && other.startsWith(wanted.slice(0, -1)));
    const same = written.filter((_, at) => simple[at] === wanted || isInflected(simple[at]));
    // A person's accents are part of the name. Capitals go without them, and an umlaut may be spelled out.
    const hasAccents = (other: string): boolean =>
      other.startsWith(word.slice(0, -1)) || /^\p{Lu}+$|[aou]e|ss/u.test(other) || word === unaccented(word);
    if (same.length > 0) return of !== "person" || same.some(hasAccents);
    const isRespelled = (other: string): boolean =>
      transliterated(other) === transliterated(word) && !isEveryday(other, "en") && !isEveryday(word, "de");
    const isOwnForm = (other: string): boolean =>
      isNewName(other) &&
      (of === "town" || distance(simplified(other), wanted) <= 0.45 * wanted.length) &&
      (isProperNoun(other) || (isProperNoun(word) && !isEveryday(word, "en"))) &&
      (language === "de"
        ? of === "town" || !isEveryday(word, "en")
        : !isEveryday(other, language) || other === "Cologne");
    return written.some((other) => isRespelled(other) || isOwnForm(other));
  };
  return (text.match(/\p{L}{2,}/gu) ?? []).every((word) => INCIDENTAL.test(word) || hasWord(word));
}
