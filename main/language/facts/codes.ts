import { LinkifyIt } from "linkify-it";
import type { Language } from "../../../shared/languages.ts";
import { once } from "../../support/lists.ts";
import { ABBREVIATIONS } from "../abbreviations.ts";
import { isEveryday } from "../lexicon.ts";
import { apart, type Code, type Span, spanOf, spansOf } from "./fact.ts";
import { CURRENCY } from "./units.ts";

const links = once(() => new LinkifyIt({ fuzzyLink: true }));

const END = "[\\p{LC}\\p{N}/]";
/** In Chinese, Japanese and Thai no space ends a code. */
const INSIDE = "[^\\s\\p{Lo}、。，；（）]";
const START = "(?<![\\p{LC}\\p{N}_])";
const SUBSCRIPT = "[₀-₉₊₋⁺⁻]";

const SHAPES = [
  // Names in a scheme, such as URNs and DOIs.
  `${START}(?:(?:urn|doi|arXiv|file|tel):|[a-z][a-z\\d+]*://|[a-z]+:[\\w.-]+:|10\\.\\d{4,9}/)${INSIDE}*${END}`,
  // Paths, options, and names with underscores.
  `(?<![^ („“"])(?:[~.]{0,2}/[\\w.-]+/|--[a-z]|[A-Z]:\\\\|\\\\\\\\\\w)${INSIDE}*${END}`,
  `(?<![\\p{LC}\\p{N}_.-])[\\p{LC}\\p{N}][\\p{LC}\\p{N}.-]*_[\\p{LC}\\p{N}_.-]*[\\p{LC}\\p{N}]`,
  // Bank accounts in their groups of four.
  "\\b[A-Z]{2}\\d\\d(?: [A-Z\\d]{4}){2,7}(?: [A-Z\\d]{1,3}\\b)?",
  // Formulas. A subscript is a fixed item where the format keeps its glyphs.
  `${START}\\d?p?(?:[A-Z][a-z]?|\\((?:[A-Z][a-z]?){1,3}\\)){1,6}(?:${SUBSCRIPT}|\\ufffc|[²³](?=[⁺⁻]))(?:${SUBSCRIPT}|[\\ufffc\\d²³]|[A-Z][a-z]?|\\((?=[A-Z])|\\)(?=${SUBSCRIPT}|\\ufffc))*(?!\\p{Ll})`,
].map((shape) => new RegExp(shape, "gu"));

/** Letters and digits in groups. A word that is hyphenated to them, as in "A4-Format", is none of the groups. */
const GROUP = "(?:[A-Za-z]*\\d[A-Za-z\\d]*|[A-Z]+|(?<!-)[a-z]{1,2}(?=-?\\d))(?![\\p{LC}\\p{N}])";
const MIXED = new RegExp(`${START}${GROUP}(?:(?:[/-]|\\.(?=\\d)(?<=\\d\\.))${GROUP})*`, "gu");
const AMOUNT = new RegExp(
  `^(?:${CURRENCY})-?\\d|^[\\d./-]+(?:(?:h|x|[ap]m|[AP]M|st|nd|rd|th|[kcm]?m|[KMGT]B|[kMG]?(?:W|Hz)|EUR|USD|CHF)[\\d./-]*)+$`,
  "u",
);
const FILE_NAME =
  /(?<![\p{LC}\p{N}.-])[\p{LC}\p{N}][\p{LC}\p{N}-]+(?:\.[\p{LC}\p{N}-]+)*\.(?:[a-z][a-z\d]{1,4}|[A-Z]{3,4})(?![\p{LC}\p{N}])/gu;
const IDENTIFIER = /(?<![\p{L}\p{N}])[a-z]{2,}(?:[A-Z][a-z]{2,})+(?![\p{L}\p{N}])/gu;
const BANK_CODE = /(?<![\p{L}\p{N}])[A-Z]{6}[A-Z\d]{2}(?:[A-Z\d]{3})?(?![\p{L}\p{N}])/gu;
/** Capitals after such a label are a code, whatever they spell. */
const CODE_LABEL = /(?:\b(?:BIC|SWIFT)\b[^:]{0,12}?|(?:code|\bID|kennung|\bcod)(?: ?:| lautet| ist?| este?)?)[ :)]*$/i;
const CAPITALS = /(?<![\p{L}\p{N}-])[A-Z]{4,}(?:-[A-Z]+)*(?![\p{L}\p{N}-]| \p{Lu}{2})/gu;

/** A letter before a digit makes a code. After one it is a unit, or an abbreviation to translate, as in 95/46/EG. */
function isMixed({ text }: Span): boolean {
  const isWordWithNote = /^[A-Z]?[a-z]{4,}\d{1,3}$/.test(text);
  const isCompound = /^\d+-[A-Z]+$|^[A-Z]{5,}-\d{1,2}$/.test(text) && !text.startsWith("COVID");
  return /[A-Za-z][/-]?\d|\d{3}[A-Z]{2}/.test(text) && !AMOUNT.test(text) && !isWordWithNote && !isCompound;
}

/** Where a space is missing after a full stop, the two words are no file or host. */
function isTwoWords({ text }: Span, language: Language): boolean {
  const [, first, second] = /^(\p{L}+)\.(\p{L}+)$/u.exec(text) ?? [];
  if (!first) return /^\d+\.\p{L}+$/u.test(text);
  if (/^(?:com|org|net|de|fr|ro|eu|pdf|docx?|zip|log|conf|tar|exe|bat|ini)$/i.test(second)) return first.length < 3;
  return !!ABBREVIATIONS[language]?.has(first.toLowerCase()) || isEveryday(second, language);
}

const regions = once(() => new Intl.DisplayNames("en", { type: "region", fallback: "none" }));

/** A bank's code has its country in the fifth and sixth place. */
const isBankCode = ({ text }: Span, language: Language): boolean =>
  !!regions().of(text.slice(4, 6)) &&
  !isEveryday(text, language) &&
  /XXX$|[^AEIOUY]{3}|(.)\1$|^(?:.{4})(?:DE|FR|GB|CH|AT|RO)/.test(text);

/** Addresses, file names, identifiers, reference numbers and formulas. `labels` are what a cell or a field stands under. */
export function codesIn(text: string, language: Language, labels: string[] = []): Code[] {
  const matches = /[.@:]\S/.test(text) ? (links().match(text) ?? []) : [];
  const addresses = matches.map(({ index, lastIndex }) => spanOf(text, index, lastIndex));
  const isLabelled = ({ start }: Span): boolean =>
    (start === 0 ? labels.map((label) => `${label}:`) : [text.slice(Math.max(0, start - 30), start)]).some((label) =>
      CODE_LABEL.test(label),
    );
  const [schemes, ...shaped] = SHAPES.map((shape) => spansOf(text, shape));
  const found = apart([
    ...schemes,
    ...addresses.filter((address) => !isTwoWords(address, language)),
    ...shaped.flat(),
    ...spansOf(text, FILE_NAME).filter((name) => !isTwoWords(name, language)),
    ...spansOf(text, MIXED).filter(isMixed),
    ...spansOf(text, IDENTIFIER),
    ...spansOf(text, CAPITALS).filter((word) => isLabelled(word) && !/^(?:SWIFT|CODE|IBAN)/.test(word.text)),
    ...spansOf(text, BANK_CODE).filter((word) => isBankCode(word, language)),
  ]);
  return found.map((span) => ({ ...span, kind: "code" }));
}
