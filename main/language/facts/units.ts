import type { Language } from "../../../shared/languages.ts";
import type { Quantity } from "./fact.ts";
import { lookUp, vocabularyOf } from "./vocabulary.ts";

const CURRENCY_SIGNS: Record<string, string> = {
  "€": "EUR",
  "£": "GBP",
  $: "$",
  US$: "USD",
  "US-$": "USD",
  C$: "CAD",
  CA$: "CAD",
  A$: "AUD",
  AU$: "AUD",
  "¥": "JPY",
  "₹": "INR",
};
const CURRENCY_CODES =
  "EUR USD GBP CHF RON CAD AUD NZD JPY CNY INR SEK NOK DKK PLN CZK HUF BGN TRY RUB UAH BRL MXN ZAR HKD SGD".split(" ");
const DOLLARS = ["USD", "CAD", "AUD", "NZD", "HKD", "SGD"];

export const CURRENCY = `(?:(?<!\\p{L})(?:US-?|CA?|AU?))?\\$|[€£¥₹]|(?<!\\p{L})(?:${CURRENCY_CODES.join("|")})(?!\\p{L})`;
const MEASURE =
  "(?:[kcmμn]?m|[kmμn]?g|[hdcmμ]?[lL]|[kMGT]?(?:Wh?|Hz)|[kKMGT]B|[km]?V|m[As]|m?mol|[hkM]?Pa|m?bar|dB|ha|min|ft|lbs?|mph|[hs])";
const SYMBOL = new RegExp(`^(?:${CURRENCY}|[%‰′″]|° ?[CF](?!\\p{L})|°|${MEASURE}(?![\\p{L}’']|(?<=\\b\\w)-))`, "u");
const WORDS = /^([\p{L}\p{M}$.]+)(?:[ -]([\p{L}\p{M}]+))?(?:[ -]([\p{L}\p{M}]+))?(?:-([\p{L}\p{M}]+))?/u;

export const isCurrency = (unit: string): boolean => unit === "$" || CURRENCY_CODES.includes(unit);

export function unitOfSymbol(symbol: string): string {
  return (
    CURRENCY_SIGNS[symbol] ??
    symbol.replace(" ", "").replace(/L$/, "l").replace("KB", "kB").replace("lbs", "lb").replace("mph", "mi")
  );
}

/** The unit that a text begins with, as a symbol or in the language's words. */
export function unitAt(text: string, language: Language): { units: string[]; text: string } | undefined {
  const symbol = SYMBOL.exec(text)?.[0];
  const words = WORDS.exec(text)?.slice(1).filter(Boolean) ?? [];
  for (let count = words.length; count > (symbol ? 1 : 0); count--) {
    const phrase = words.slice(0, count).join(" ").replace(/\.+$/, "");
    const units = lookUp(vocabularyOf(language).units, phrase.toLowerCase());
    if (units) return { units, text: text.slice(0, phrase.length) };
  }
  return symbol ? { units: [unitOfSymbol(symbol)], text: symbol } : undefined;
}

/** Every unit that a text names anywhere. */
export function unitsIn(text: string, language: Language): string[] {
  const starts = [...text.matchAll(/(?<!\p{L})\p{L}|[%‰′″°€£¥₹$]/gu)];
  return starts.flatMap(({ index }) => unitAt(text.slice(index, index + 40), language)?.units ?? []);
}

/** Whether a target's unit may stand for a source's. It may say less, as "dollars" does for USD, but never more. */
export function standsFor(target: string, source: string): boolean {
  return (
    target === source ||
    (target === "$" && DOLLARS.includes(source)) ||
    (target[0] === "°" && [target, source].includes("°") && source[0] === "°")
  );
}

/** In metres and in kilograms. */
const METRIC: Record<string, number>[] = [
  { mm: 0.001, cm: 0.01, m: 1, km: 1000 },
  { g: 0.001, kg: 1 },
];
const IMPERIAL: Record<string, number>[] = [{ in: 0.0254, ft: 0.3048, mi: 1609.344 }, { lb: 0.4536 }];
/** Translators round what they convert. */
const ROUNDING = 0.1;

type Measure = Pick<Quantity, "value" | "units">;

/** Whether a measure in one system is about the same as one in the other. */
export function isConverted(one: Measure, other: Measure): boolean {
  const sizeOf = ({ value, units }: Measure, factors: Record<string, number>): number =>
    value * factors[units.find((unit) => unit in factors) ?? ""];
  const isNear = (metric: Measure, imperial: Measure): boolean =>
    METRIC.some((factors, at) => Math.abs(sizeOf(metric, factors) / sizeOf(imperial, IMPERIAL[at]) - 1) < ROUNDING);
  return isNear(one, other) || isNear(other, one);
}
