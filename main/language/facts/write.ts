import { type Language, type LanguagePair, localeOf } from "../../../shared/languages.ts";
import type { Edit } from "../conventions.ts";
import { localiseFigure, writeNumber } from "../figures.ts";
import type { Fact, Quantity, Time } from "./fact.ts";
import { inWords } from "./number-words.ts";
import { isCurrency, unitOfSymbol } from "./units.ts";
import { unitName, vocabularyOf } from "./vocabulary.ts";

/** Where people tell the time by twelve hours. */
const TWELVE_HOURS = /^en-(?:US|CA|AU|NZ|IN|PH)$/;

function writeTime({ readings, isOpen, isDoubtful, text }: Time, pair: LanguagePair): string {
  if (readings.length === 0 || (isDoubtful && /^[\d:]+$|^\d+ ?h/.test(text) && !/h ?\d/.test(text))) return text;
  const hours = Math.floor(readings[0] / 60);
  const minutes = String(readings[0] % 60).padStart(2, "0") + (/:\d\d(:\d\d)/.exec(text)?.[1] ?? "");
  const isFull = minutes === "00";
  if (pair.to === "de") return `${hours}${isFull ? "" : `:${minutes}`} Uhr`;
  if (pair.to === "fr") return `${hours} h${isFull ? "" : ` ${minutes}`}`;
  const hasPeriod = TWELVE_HOURS.test(localeOf(pair)) && !isOpen && readings.length === 1;
  return hasPeriod ? `${hours % 12 || 12}:${minutes} ${hours < 12 ? "a.m." : "p.m."}` : `${hours}:${minutes}`;
}

function writeAmount(quantity: Quantity, pair: LanguagePair): string {
  const { figure, value, scale, units, sign } = quantity;
  if (quantity.inWords)
    return (Number.isInteger(value) && scale === 1 && inWords(value, pair.to)) || writeNumber(value, pair);
  const isMeasured = units.length > 0 || scale > 1 || !!sign;
  const written = Number.isNaN(value) ? figure.text : localiseFigure(figure.text, "", isMeasured ? " %" : "", pair);
  if (scale === 1) return written;
  const forms = [...vocabularyOf(pair.to).scales].filter(([, worth]) => worth === scale).map(([form]) => form);
  const isPlural = value / scale >= (pair.to === "fr" ? 2 : 1.001);
  const word = { en: forms[0], de: forms[Number(isPlural)], fr: forms[Number(isPlural)], ro: forms[Number(isPlural)] }[
    pair.to as string
  ];
  if (!word || scale < 1e6) return writeNumber(value, pair);
  return `${written} ${pair.to === "de" ? word[0].toUpperCase() + word.slice(1) : word}`;
}

function writeQuantity(quantity: Quantity, pair: LanguagePair): string {
  const { units, unitText, text, value } = quantity;
  const sign = /^[-–]/.exec(text)?.[0] ?? quantity.sign ?? "";
  const amount = writeAmount(quantity, pair);
  if (!unitText) return sign + amount;
  const isSymbol = units.includes(unitOfSymbol(unitText));
  const unit = isSymbol ? unitText : (!units.some(isCurrency) && unitName(units[0], value, pair.to)) || units[0];
  const isEnglish = pair.to === "en";
  if (isEnglish && isCurrency(units[0])) return `${sign}${unit}${/\p{L}$/u.test(unit) ? " " : ""}${amount}`;
  const isClose = /^[°′″]$/.test(unit) || (isEnglish && unit === "%");
  return `${sign}${amount}${isClose ? "" : " "}${unit}`;
}

/** A fact as the target language writes it. */
export function writeFact(fact: Fact, pair: LanguagePair): string {
  if (fact.kind === "time") return writeTime(fact, pair);
  return fact.kind === "quantity" ? writeQuantity(fact, pair) : fact.text;
}

/** A time or a number in words as its own language writes it in figures. Nothing for a fact that has no plainer form. */
export function writePlainly(fact: Fact, language: Language): Edit | undefined {
  const pair = { from: language, to: language };
  if (fact.kind === "quantity" && fact.inWords && fact.scale === 1)
    return { ...fact.figure, text: writeNumber(fact.value, pair) };
  if (fact.kind !== "time" || fact.isDoubtful) return undefined;
  const text = writeTime(fact, language === "de" ? pair : { from: language, to: "en" });
  return text === fact.text ? undefined : { start: fact.start, end: fact.end, text };
}
