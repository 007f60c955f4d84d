import { type Language, type LanguagePair, localeOf } from "../../shared/languages.ts";
import { numberMarksOf } from "./number-marks.ts";

/** What follows one of these words names something; it measures nothing. */
const NAMING_WORD =
  /(?:§|\b(?:abschnitte?n?|kapiteln?|artikeln?|art|abs|absatz|absätzen?|nummern?|nr|no|ziffern?|ziff|punkte?n?|anhang|anlage|abbildung(?:en)?|abb|tabellen?|seiten?|version|sections?|chapters?|articles?|paragraphs?|clauses?|figures?|fig|tables?|pages?|items?|annex|appendix|release|chapitres?|paragraphes?|tableaux?|secțiunea|capitolul|articolul|versiunea|v|s|pp?)\.?|n°)\s?$/iu;
const CURRENCY_BEFORE = /(?:[$€£¥]|\b(?:EUR|USD|GBP|CHF|RON))\s?[-–+]?$/;
const UNIT_AFTER =
  /^\s?(?:[%‰€$£°]|(?:EUR|USD|GBP|CHF|RON|[kcmμ]?m|[kmμ]?g|m?l|[kMG]?(?:Hz|Wh?|B)|s|h|V|ft|lbs?|percent|per cent|[mb]illion|trillion|inch(?:es)?|miles?|met(?:er|re)s?|seconds?|minutes?|hours?|days?|years?|times|points?|degrees?)\b)/;

function quantityPattern(decimal: string, thousands: string): RegExp {
  return new RegExp(
    `^([1-9]\\d{0,2}(?:${thousands}\\d{3})+|[1-9]\\d{0,2}(?: \\d{3})+|0|[1-9]\\d*)(?:${decimal}(\\d+|[-–]))?$`,
  );
}

const QUANTITY = { point: quantityPattern("\\.", ","), comma: quantityPattern(",", "\\.") };

export const namesSomething = (before: string): boolean => NAMING_WORD.test(before.slice(-16));

/** What a figure is worth, by its language's way of writing or else by the other. NaN if it is no number, as a date is not. */
export function valueOfFigure(figure: string, language: Language): number {
  const ways =
    numberMarksOf(language).decimal === "." ? [QUANTITY.point, QUANTITY.comma] : [QUANTITY.comma, QUANTITY.point];
  // The Swiss set apostrophes between thousands, and Indians a comma between hundreds of them.
  const plain = figure
    .replace(/['’](?=\d{3})/g, " ")
    .replace(/^\d\d?(?:,\d\d)+,\d{3}\b/, (lakhs) => lakhs.replaceAll(",", ""));
  const [, whole, fraction = ""] = ways.map((way) => way.exec(plain.replace(/^0+(?=\d+$)/, ""))).find(Boolean) ?? [];
  return whole ? Number(`${whole.replace(/\D/g, "")}.${fraction.replace(/\D/, "")}`) : Number.NaN;
}

/** An English 3.5 may be a section or a version, so it counts as a quantity only on evidence. */
function isEnglishDecimal(figure: string, before: string, after: string): boolean {
  if (figure.startsWith("0.") || CURRENCY_BEFORE.test(before) || UNIT_AFTER.test(after)) return true;
  // Left as it is, 12.125 would be read as thousands.
  if (/\.\d{3}$/.test(figure)) return true;
  if (!/\p{L}/u.test(before + after)) return /\.\d\d$/.test(figure);
  return /\b(?:of|by|about|around|approximately|only|than|was|were|is|are|at)\s$/.test(before);
}

/**
 * Writes a quantity the target's way. Dates, section numbers and anything else that is not plainly
 * a quantity come back as they are, and so do whole numbers in groups set off by spaces, which nobody misreads.
 */
export function localiseFigure(figure: string, before: string, after: string, pair: LanguagePair): string {
  const hasPoint = numberMarksOf(pair.from).decimal === ".";
  const match = QUANTITY[hasPoint ? "point" : "comma"].exec(figure);
  if (!match || namesSomething(before) || /^\.\d/.test(after)) return figure;
  const [, whole, fraction] = match;
  if (hasPoint && /^\d+$/.test(whole) && !isEnglishDecimal(figure, before, after)) return figure;
  // In brackets, "(0,1)" and "[2,3]" are pairs and citations.
  if (/[([{]$/.test(before) && /^[)\]}]/.test(after) && /^\d{1,2},\d{1,2}$/.test(figure) && !/,\d\d$/.test(figure))
    return figure;
  return written(fraction && whole.includes(" ") ? whole.replaceAll(" ", ",") : whole, fraction, pair);
}

/** For a figure that is known to be a quantity. Only where the source has a decimal point is that in doubt. */
export function localiseQuantity(text: string, pair: LanguagePair): string | undefined {
  const [, whole, fraction] = /^(.+)\.(\d+)$/.exec(text) ?? [];
  return whole && numberMarksOf(pair.from).decimal === "." ? written(whole, fraction, pair) : undefined;
}

const NAMING_HEADER = /^(?:#|id|pos|ref|step|task|code|wbs|build|ver|rev(?:ision)?|level|number)\b|^#/i;

/** A cell's bare decimal goes by its column's header, so that one column writes them all one way. */
export function localiseCell(text: string, header: string, pair: LanguagePair): string | undefined {
  if (!/^[-–+]?\d[\d,]*\.\d+$/.test(text) || numberMarksOf(pair.from).decimal !== ".") return undefined;
  return namesSomething(header) || NAMING_HEADER.test(header) ? text : localiseQuantity(text, pair);
}

export function writeNumber(value: number, pair: LanguagePair): string {
  const [whole, fraction] = String(Number(value.toPrecision(15))).split(".");
  return written(whole.replace(/\B(?=(?:\d{3})+$)/g, ","), fraction, pair);
}

function written(whole: string, fraction: string | undefined, pair: LanguagePair): string {
  const { decimal, thousands } = numberMarksOf(localeOf(pair));
  return whole.replace(/[.,]/g, thousands) + (fraction === undefined ? "" : decimal + fraction);
}
