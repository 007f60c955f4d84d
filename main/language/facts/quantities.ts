import type { Language } from "../../../shared/languages.ts";
import { lower } from "../casing.ts";
import { namesSomething, valueOfFigure } from "../figures.ts";
import { type Quantity, spanOf, without } from "./fact.ts";
import { spelledNumbers, worthOf } from "./number-words.ts";
import { CURRENCY, isCurrency, unitAt, unitOfSymbol } from "./units.ts";
import { lookUp, vocabularyOf } from "./vocabulary.ts";

const FRACTION = "[½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞]";
const DIGITS = "(?:[1-9]\\d{0,2}(?: \\d{3})+(?!\\d)|\\d+)(?:[.,'’]\\d+)*";
const FIGURE = new RegExp(`(?:\\d+ ?)?${FRACTION}|${DIGITS}(?:,[-–](?!\\d))?`, "gu");
/** A dash is a sign only where it neither joins nor follows another figure. */
const SIGN =
  "(?<![^\\s(\\[=:/;≈~<>])(?<![\\d%€$£] )(?:[-–](?! )|\\+(?!\\d\\d? ?\\(?\\d))|(?:±|\\+/[-–]) ?|(?<!\\p{L})[Mm]inus ";
const LEAD = new RegExp(`(?:(${SIGN})?(${CURRENCY}) ?([-–+])?|(${SIGN}))$`, "u");
const SCALE_WORD = /^[ -]?多?(?:de )?([\p{LC}\p{M}]+(?: [\p{LC}\p{M}]+)?|[\p{sc=Han}\p{sc=Hangul}]|[\p{L}\p{M}]+)/u;
/** These are scales only beside a currency: £3.2m, 5 M€, 40 TEUR. */
const SCALE_LETTERS: Record<string, number> = { k: 1e3, K: 1e3, T: 1e3, m: 1e6, M: 1e6, b: 1e9, B: 1e9, tn: 1e12 };
const SCALE_LETTER = /^ ?(?:([kKTM]) ?(?=[€$£]|EUR|CHF)|([kKmMbB]|tn)(?![\p{L}\d]))/u;
/** How far from its figure a sign, a currency or a unit can reach. */
const REACH = 40;

function scaleAt(
  text: string,
  language: Language,
  afterCurrency: boolean,
): { value: number; length: number } | undefined {
  const { scales } = vocabularyOf(language);
  const [found, words = ""] = SCALE_WORD.exec(text) ?? [""];
  for (const phrase of [words, words.split(" ")[0]]) {
    const value = phrase && (phrase.includes(" ") ? scales.get(phrase) : lookUp(scales, phrase.toLowerCase()));
    const length = found.length - words.length + phrase.length;
    const isAbbreviated = phrase.length < 4 && /^\. ?[^.]/.test(text.slice(length)) && language !== "en";
    if (value) return { value, length: length + Number(isAbbreviated) };
  }
  const letter = SCALE_LETTER.exec(text);
  const symbol = letter?.[1] ?? (afterCurrency || (language === "en" && /^k/i.test(text)) ? letter?.[2] : undefined);
  return letter && symbol ? { value: SCALE_LETTERS[symbol], length: letter[0].length } : undefined;
}

function readFigure(figure: string, before: string, language: Language): Pick<Quantity, "value" | "parts"> {
  const plain = figure.replace(new RegExp(FRACTION), (fraction) => ` ${fraction.normalize("NFKC")}`);
  const parts = (plain.match(/\d+/g) ?? []).map(Number);
  if (plain === figure) {
    const isLabel = /[.,]/.test(figure) && namesSomething(before);
    return { value: isLabel ? Number.NaN : valueOfFigure(figure, language), parts };
  }
  const [denominator, numerator, whole = 0] = parts.toReversed();
  return { value: whole + numerator / denominator, parts };
}

const signOf = (written: string): Quantity["sign"] =>
  /±|\+\//.test(written) ? "±" : written.includes("+") ? "+" : "-";

/** Adds to a number what stands around it. */
function quantityAt(
  text: string,
  number: Pick<Quantity, "figure" | "value" | "parts" | "inWords">,
  language: Language,
): Quantity {
  const { figure } = number;
  const lead = LEAD.exec(text.slice(Math.max(0, figure.start - 12), figure.start));
  const [leading, signBefore, currency, signAfter, signAlone] = lead ?? [""];
  const sign = signBefore ?? signAfter ?? signAlone;
  const terms = [{ value: number.value, isScale: false }];
  let end = figure.end;
  for (;;) {
    const scale = scaleAt(text.slice(end, end + REACH), language, !!currency);
    if (!scale) break;
    terms.push({ value: scale.value, isScale: true });
    end += scale.length;
    // Chinese, Japanese and Korean go on with the next smaller scale, as in 1億2000万.
    const next = /^ ?\d+(?=[\p{sc=Han}\p{sc=Hangul}])/u.exec(text.slice(end, end + REACH))?.[0];
    if (!next || !scaleAt(text.slice(end + next.length, end + REACH), language, false)) continue;
    terms.push({ value: Number(next), isScale: false });
    end += next.length;
  }
  const gap = /^[ -]?(?:de (?=\p{L})|d[’'])?/u.exec(text.slice(end, end + REACH))?.[0].length ?? 0;
  const isDecade = /^\d*0s/.test(text.slice(figure.start, figure.end + 1));
  const unit = isDecade ? undefined : unitAt(text.slice(end + gap, end + REACH), language);
  // In "2024 € 500" the currency is the next figure's.
  const isNext =
    unit?.units.some(isCurrency) && language === "en" && /^ ?\d/.test(text.slice(end + gap + unit.text.length));
  const follows =
    unit && !isNext && (!currency || (currency === "$" && unit.units.some(isCurrency))) ? unit : undefined;
  const value = terms.length > 1 ? worthOf(terms) : number.value;
  return {
    ...number,
    ...spanOf(text, figure.start - leading.length, follows ? end + gap + follows.text.length : end),
    kind: "quantity",
    value,
    scale: terms.length > 1 ? value / number.value : 1,
    sign: sign ? signOf(sign) : undefined,
    units: follows?.units ?? (currency ? [unitOfSymbol(currency)] : []),
    unitText: follows?.text ?? currency,
  };
}

/** The quantities of a text with plain digits and spaces, in figures and in words. */
export function quantitiesIn(text: string, language: Language): Quantity[] {
  const found: Quantity[] = [];
  let rest = text;
  for (const { 0: digits, index } of text.matchAll(FIGURE)) {
    const reached = found.at(-1)?.end ?? 0;
    if (index < reached) continue;
    const figure = spanOf(text, index, index + digits.length);
    const number = readFigure(digits, text.slice(Math.max(0, index - REACH), index), language);
    const quantity = quantityAt(rest, { ...number, figure, inWords: false }, language);
    // A currency that follows one figure does not lead the next.
    if (quantity.units.some(isCurrency)) rest = without(rest, [{ start: figure.end, end: quantity.end }]);
    found.push(quantity);
  }
  const unread = without(text, found);
  const spelled = spelledNumbers(lower(unread), language).map(({ start, end, value }) =>
    quantityAt(unread, { figure: spanOf(text, start, end), value, parts: [value], inWords: true }, language),
  );
  // "Pour cent" and "per thousand" belong to the number before them.
  const own = spelled.filter(({ start }, at) => start >= (spelled[at - 1]?.end ?? 0));
  return [...found, ...own].sort((a, b) => a.start - b.start);
}
