import { LineBreaker } from "linebreak";
import type { Language } from "../../../../shared/languages.ts";
import { once } from "../../../support/lists.ts";

/** These languages leave no word of one letter at the end of a line. */
const CLINGING: Partial<Record<Language, RegExp>> = {
  cs: /(?<=(?<![^ („])[aikosuvz]) /giu,
  sk: /(?<=(?<![^ („])[aikosuvz]) /giu,
  pl: /(?<=(?<![^ („])[aiouwz]) /giu,
  ru: /(?<=(?<![^ («])[авикосуя]) /giu,
  uk: /(?<=(?<![^ («])[авзійоуя]) /giu,
};

/** The spaces within a figure, and between it and its unit or sign. */
const IN_AMOUNT =
  /(?<=\d) (?=\d{3}(?!\d)|[%‰°\p{Sc}]|(?:[kMGmcµμ]?(?:[gmlVWAB]|Wh|Hz|Pa)[²³]?|h|min|bar|ppm|EUR|USD|GBP|CHF)(?![\p{L}\d]))|(?<=[\p{Sc}§±≤≥=<>]|\b(?:EUR|USD|GBP|CHF)) (?=\d)/gu;

const thaiWords = once(() => new Intl.Segmenter("th", { granularity: "word" }));

/** Thai has no spaces between its words, so it takes a dictionary to find them. */
function thaiBreaks(text: string): number[] {
  return [...text.matchAll(/\p{sc=Thai}{2,}/gu)].flatMap(({ 0: phrase, index: start }) =>
    [...thaiWords().segment(phrase)].flatMap(({ index }) =>
      index > 0 && !/[ๆฯ]/.test(phrase[index]) ? start + index : [],
    ),
  );
}

/** The places before which a line may break. */
export function breakPoints(text: string, language: Language): Set<number> {
  // An atom breaks like a letter, and Korean at its spaces. A soft hyphen is for when a word has to be divided.
  // Text extractors take a hyphen at a line's end for a soft one and drop it, so a real one is kept inside.
  const letterLike = /[\ufffc가-힣\u00ad]|(?<=[^ ])-(?=[^ ])|(?<=\d)\/(?=\d)/g;
  const lettered = text
    .replace(IN_AMOUNT, "\u00a0")
    .replace(letterLike, "x")
    .replace(/ (?=[–—] )/g, "\u00a0");
  const glued = CLINGING[language] ? lettered.replace(CLINGING[language], "\u00a0") : lettered;
  const found = new Set(thaiBreaks(text));
  const breaker = new LineBreaker(glued);
  for (let point = breaker.nextBreak(); point; point = breaker.nextBreak()) found.add(point.position);
  return found;
}
