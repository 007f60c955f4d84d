import type { LanguagePair } from "../../../../shared/languages.ts";
import type { Term } from "../../../../shared/resources.ts";
import { figuresIn, plainly, verbatimIn } from "../../../language/facts/find.ts";
import { isCurrency } from "../../../language/facts/units.ts";
import { writeFact } from "../../../language/facts/write.ts";
import { localiseFigure } from "../../../language/figures.ts";
import type { Range } from "../../../language/sentences.ts";
import { hasScriptOf, WORD } from "../../../language/writing.ts";

/** A stretch of the source that the model does not see, and what stands for it in the translation. */
export interface Protected extends Range {
  text: string;
}

/** Dates with spaces in them, stars that point to a note, and footnote marks. */
const MARKS =
  /(?<![\d.])\d\d?\. \d\d?\. \d{4}\b|(?<=[\p{L}.,)])\*{1,3}(?![\p{L}\d*])|\([\ufffc⁰¹²³⁴-⁹]+\)|[\ufffc⁰¹²³⁴-⁹]+/gu;
/** A line to write on, as it is typed. Three dots are an ellipsis. A raised figure in its unit is no note's mark. */
const BLANK = /(?:_{3,}(?: _+)*|(?<!\w)__(?!\w)|(?:\.{4}|…[.…]{2}|\.+…|……)[.…]*|\.(?: \.){3,})(?: ?[ck]?m[²³])?/g;
const SEPARATED_FIGURE = /(?<![\d.,])(?:\d{1,3}(?: \d{3})+(?!\d)(?:[.,]\d+)?|\d+(?:[.,'’]\d+)+(?:,[-–])?)/g;
/** Other scripts and signs are in the vocabulary, but the model has hardly learned to copy them. */
const FOREIGN = /[^\p{Script=Latin}\p{P}\p{M} -~€£°µμ½¼¾]/u;
const WORD_OR_SIGN = new RegExp(`${WORD}|[^ ]`, "gv");

/** As in 350 TEUR and 5 M€. */
const SCALED_CURRENCY = /\d ?[kKTM](?:€|EUR|CHF)/;
/** Models know such as CO2 and COVID-19, and word the sentence better for seeing them. */
const isCommonCode = (code: string): boolean => /^[A-Za-z]{1,5}-?\d{1,3}$|^\d+[A-Z]+$/.test(code);
/** These count in ten thousands or in lakhs, so that a right translation of an amount has other digits. */
const recounts = ({ from, to }: LanguagePair): boolean =>
  [from, to].some((language) => ["zh", "ja", "ko", "hi", "mr", "vi"].includes(language));

/** What to keep out of the model's hands, in order. Neighbours are merged, since placeholders are few. */
export function protect(
  text: string,
  pair: LanguagePair,
  known: (character: string) => boolean,
  fixed: Term[] = [],
): Protected[] {
  const taken = new Uint8Array(text.length);
  const found: Protected[] = [];
  const add = (start: number, source: string, replacement = source): void => {
    const end = start + source.length;
    if (taken.subarray(start, end).includes(1)) return;
    taken.fill(1, start, end);
    found.push({ start, end, text: replacement });
  };
  for (const fact of verbatimIn(text, pair.from)) if (!isCommonCode(fact.text)) add(fact.start, fact.text);
  for (const match of [...text.matchAll(BLANK), ...text.matchAll(MARKS)]) add(match.index, match[0]);
  for (const fact of /\d/.test(text) ? figuresIn(plainly(text), pair.from) : []) {
    if (fact.kind !== "quantity") continue;
    // A star would go with the currency when that moves before its figure.
    const isFragile = fact.sign || SCALED_CURRENCY.test(fact.text) || text[fact.end] === "*";
    if (fact.scale > 1 && recounts(pair)) taken.fill(1, fact.start, fact.end);
    else if (isFragile && fact.units.some(isCurrency)) add(fact.start, fact.text, writeFact(fact, pair));
  }
  for (const { source: form, target } of fixed) {
    for (let at = text.indexOf(form); at >= 0; at = text.indexOf(form, at + 1)) {
      if (!/\p{L}/u.test((text[at - 1] ?? "") + (text[at + form.length] ?? ""))) add(at, form, target);
    }
  }
  for (const { 0: figure, index } of text.matchAll(SEPARATED_FIGURE)) {
    const before = text.slice(Math.max(0, index - 40), index);
    const after = text.slice(index + figure.length, index + figure.length + 40);
    add(index, figure, localiseFigure(figure, before, after, pair));
  }
  const isForeign = (character: string): boolean =>
    !known(character) ||
    (FOREIGN.test(character) && !hasScriptOf(character, pair.from) && !/[\uff01-\uff5e\u200c\u200d]/.test(character));
  for (const { 0: word, index } of text.matchAll(WORD_OR_SIGN)) if ([...word].some(isForeign)) add(index, word);

  const merged: Protected[] = [];
  for (const item of found.sort((a, b) => a.start - b.start)) {
    const previous = merged.at(-1);
    const between = previous && text.slice(previous.end, item.start);
    if (previous && /^[ ,/–-]{0,2}$/.test(between as string)) {
      previous.text += between + item.text;
      previous.end = item.end;
    } else merged.push(item);
  }
  return merged;
}

export function isFootnoteMark(text: string, { start, end }: Range): boolean {
  const mark = text.slice(start, end);
  return (
    /^\([\ufffc⁰¹²³⁴-⁹]+\)$/.test(mark) ||
    (/^[\ufffc⁰¹²³⁴-⁹*]+$/.test(mark) && /[\p{Ll}\p{Lo}\p{M}.,;“”"。，]/u.test(text[start - 1] ?? ""))
  );
}
