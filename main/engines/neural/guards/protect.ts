import type { LanguagePair } from "../../../../shared/languages.ts";
import type { Term } from "../../../../shared/resources.ts";
import { RECOUNTED, recounts } from "../../../language/amounts.ts";
import { localiseFigure } from "../../../language/figures.ts";
import type { Range } from "../../../language/sentences.ts";
import { hasScriptOf, WORD } from "../../../language/writing.ts";
import { peopleIn } from "./people.ts";

/** A stretch of the source that the model does not see, and what stands for it in the translation. */
export interface Protected extends Range {
  text: string;
}

/**
 * `needed` hides what the model would spoil, and `figures` also every number, for when it spoiled one.
 * `coded` hides no more than is needed, but lets no figure stand for itself before a model without placeholders.
 */
export type Caution = "needed" | "coded" | "figures";

const END = "[\\p{LC}\\p{N}/]";
/** In Chinese, Japanese and Thai no space ends an address. */
const INSIDE = "[^\\s\\p{Lo}、。，；（）]";
const NAME = "\\p{Lu}[\\p{L}.’'-]*";
const HOUSE = "\\d{1,4}(?: ?[a-z]\\b|[-–]\\d+)?";
const LEGAL_FORM = "(?:GmbH(?: & Co\\. KG)?|GMBH|AG|KG|OHG|e\\. ?V\\.|SARL|SAS|SRL|Ltd|Inc|LLC)(?!\\p{L})";
/** Streets with their number, places with their postcode, and firms: the post cannot deliver to a translation. */
const POSTAL_ADDRESS = [
  `(?<![\\p{L}-])(?:\\p{Lu}\\p{L}+er )?(?=\\p{Lu})[\\p{L}-]*(?:[Ss]tra(?:ß|ss)e|[Ss]tr\\.|[Ww]eg|[Aa]llee|\\Bplatz|gasse|damm|STRASSE|WEG|ALLEE) ${HOUSE}(?![\\d.,]\\d| \\p{Lu}\\p{Ll})`,
  `\\b${HOUSE},? (?:rue|avenue|boulevard|chemin|place|quai|allée|impasse) (?:(?:de|du|des|la|le) |[dl][’'])*\\p{L}[\\p{L}’'-]*(?: ${NAME})*`,
  `\\b${HOUSE} (?:${NAME} ){1,3}(?:Street|Road|Avenue|Lane|Boulevard|Drive)\\b`,
  `(?<=^|[,|·•–] )\\p{Lu}[\\p{L} .-]{2,30} ${HOUSE}(?=(?:,| [|·•–]) \\d{5} \\p{Lu})`,
  `(?<=^|[,|–-] )(?:[A-Z]-)?\\d{5} ${NAME}(?: ${NAME})?(?=$|,| [|–-])`,
  `^(?:[\\p{L}&-]+ ){1,4}${LEGAL_FORM}(?=$| [|–-])`,
  `(?<![\\p{L}-])(?!Die |Der |Eine )\\p{Lu}[\\p{L}-]+ ${LEGAL_FORM}`,
];
const VERBATIM = new RegExp(
  [
    `(?:\\b(?:https?|ftp):|\\bwww\\.|(?<![\\w.-])[\\w-]+(?:\\.[\\w-]+)*\\.[a-z]{2,4}/)${INSIDE}*${END}`,
    "(?<![\\p{LC}\\p{N}._+-])[\\p{LC}\\p{N}._+-]+@[\\p{LC}\\p{N}.-]*\\p{LC}",
    // Paths, options, names with underscores, and file or host names.
    `(?<![^ („“"])(?:[~.]{0,2}/[\\w.-]+/|--[a-z]|[A-Z]:\\\\)${INSIDE}*${END}`,
    "(?<![\\w.-])(?:\\w+_\\w[\\w.-]*|[\\w-]{2,}(?:\\.[\\w-]+)*\\.(?:com|org|net|gov|edu|eu|de|fr|ro|pdf|txt|xml|html|conf|gz|sh|py))\\b",
    ...POSTAL_ADDRESS,
    // Bank accounts in their groups of four, and codes that mix capitals with digits.
    "\\b[A-Z]{2}\\d\\d(?: [A-Z\\d]{4}){2,7}(?: [A-Z\\d]{1,3}\\b)?",
    "(?<![\\p{LC}\\p{N}/-])(?=[A-Z\\d/-]{6})(?=[A-Z\\d/-]*\\d\\d)(?=[\\d/-]*[A-Z][A-Z/-]*\\d)[A-Z\\d]+(?:[/-][A-Z\\d]+)*(?![\\p{LC}\\p{N}/])",
    // Dates with spaces in them, and stars that point to a note.
    "(?<![\\d.])\\d\\d?\\. \\d\\d?\\. \\d{4}\\b|(?<=[\\p{L}.,)])\\*{1,3}(?![\\p{L}\\d*])",
    "\\([\\ufffc⁰¹²³⁴-⁹]+\\)|[\\ufffc⁰¹²³⁴-⁹]+",
  ].join("|"),
  "gu",
);
const SEPARATED_FIGURE = /(?<![\d.,])(?:\d{1,3}(?: \d{3})+(?!\d)(?:[.,]\d+)?|\d+(?:[.,'’]\d+)+(?:,[-–])?)/g;
/** Other scripts and signs are in the vocabulary, but the model has hardly learned to copy them. */
const FOREIGN = /[^\p{Script=Latin}\p{P}\p{M} -~€£°µμ½¼¾]/u;
const WORD_OR_SIGN = new RegExp(`${WORD}|[^ ]`, "gv");
const ANY_FIGURE = /\d+(?:[/:–-]\d+)*/g;

/** What to keep out of the model's hands, in order. Neighbours are merged, since placeholders are few. */
export function protect(
  text: string,
  pair: LanguagePair,
  known: (character: string) => boolean,
  caution: Caution,
  isOwn = true,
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
  for (const match of text.matchAll(VERBATIM)) add(match.index, match[0]);
  // Other languages inflect a name or spell it in their own letters.
  if (isOwn) for (const { 0: name, index } of peopleIn(text)) add(index, name);
  if (recounts(pair))
    for (const { 0: amount, index } of text.matchAll(RECOUNTED)) taken.fill(1, index, index + amount.length);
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
  if (caution === "figures") for (const match of text.matchAll(ANY_FIGURE)) add(match.index, match[0]);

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
