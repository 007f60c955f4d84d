import type { Language } from "../../../shared/languages.ts";
import { hasLexicon } from "../lexicon.ts";
import { codesIn } from "./codes.ts";
import { apart, type Code, type Name, type Quantity, type Time, without } from "./fact.ts";
import { placesIn } from "./places.ts";
import { quantitiesIn } from "./quantities.ts";
import { timesIn } from "./times.ts";

/** The zeros of the scripts that have digits of their own: Arabic, Persian, Devanagari, Thai and full-width. */
const ZEROS = [0x660, 0x6f0, 0x966, 0xe50, 0xff10];
const PLAIN: Record<string, string> = { "−": "–", "‑": "-", µ: "μ", "٫": ".", "٬": ",", "％": "%", "٪": "%" };

/** A text with the digits, spaces and signs that the readers know. Every character keeps its place. */
export function plainly(text: string): string {
  return text.replace(/[^\P{Nd}0-9]|[\u00a0\u2009\u202f−‑µ٫٬％٪]/gu, (character) => {
    const digit = ZEROS.map((zero) => character.charCodeAt(0) - zero).find((above) => above >= 0 && above < 10);
    return String(digit ?? PLAIN[character] ?? (/\s/.test(character) ? " " : character));
  });
}

/** What a translation must copy, as far as a text alone shows it. */
export function verbatimIn(text: string, language: Language, labels?: string[]): (Code | Name)[] {
  return apart<Code | Name>([
    ...codesIn(text, language, labels),
    ...(hasLexicon(language) || /\d/.test(text) ? placesIn(text, language) : []),
  ]);
}

/** The times and quantities of a plain text. */
export function figuresIn(text: string, language: Language): (Quantity | Time)[] {
  const times = timesIn(text, language);
  return apart<Quantity | Time>([...times, ...quantitiesIn(without(text, times), language)]);
}
