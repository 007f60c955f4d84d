// Writes main/language/facts/cldr-words.json from this Node's CLDR: node build/cldr-words.ts
// The product cannot ask Intl itself, since Electron's ICU lacks many of our languages.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { range } from "../main/support/lists.ts";
import { LANGUAGES } from "../shared/languages.ts";

/** CLDR's units, by the symbol that stands for them in the product. */
const UNITS = {
  "%": "percent",
  "°": "degree",
  "°C": "celsius",
  "°F": "fahrenheit",
  mm: "millimeter",
  cm: "centimeter",
  m: "meter",
  km: "kilometer",
  in: "inch",
  ft: "foot",
  mi: "mile",
  ha: "hectare",
  g: "gram",
  kg: "kilogram",
  lb: "pound",
  ml: "milliliter",
  l: "liter",
  kB: "kilobyte",
  MB: "megabyte",
  GB: "gigabyte",
  TB: "terabyte",
  s: "second",
  min: "minute",
  h: "hour",
  day: "day",
  week: "week",
  month: "month",
  year: "year",
};
const CURRENCIES = ["EUR", "USD", "CAD", "AUD", "GBP", "CHF", "RON"];
/** What the names of two currencies share is the bare word, such as "dollar". */
const NAMESAKES = { $: ["USD", "CAD"], GBP: ["GBP", "EGP"], CHF: ["CHF", "CDF"], RON: ["RON", "MDL"] };
/** These reach every plural form. */
const COUNTS = [1, 2, 5, 20, 1.5];

const joined = (forms: string[]): string => [...new Set(forms.map((form) => form.toLowerCase()))].join("|");

function namesIn(locale: string, options: Intl.NumberFormatOptions, type: string, factor = 1): string[] {
  const format = new Intl.NumberFormat(locale, options);
  return COUNTS.flatMap((count) => format.formatToParts(count * factor).findLast((part) => part.type === type) ?? [])
    .map(({ value }) => value.replace(/\s/g, " ").replace(/^de |\.$/g, ""))
    .filter((name) => /\p{L}/u.test(name));
}

function unitsOf(language: string): Record<string, string> {
  const locales = language === "en" ? ["en-US", "en-GB"] : [language];
  const currency = (code: string): string[] =>
    namesIn(
      language,
      { style: "currency", currency: code, currencyDisplay: "name", maximumFractionDigits: 0 },
      "currency",
    );
  const wordsOf = (code: string): string[] => currency(code).flatMap((name) => name.toLowerCase().split(/[ -]/));
  const names = new Map(CURRENCIES.map((code) => [code, currency(code)]));
  for (const [id, [one, other]] of Object.entries(NAMESAKES))
    names.set(id, [...(names.get(id) ?? []), ...wordsOf(one).filter((word) => wordsOf(other).includes(word))]);
  for (const [symbol, unit] of Object.entries(UNITS)) {
    const spelled = (unitDisplay: "long" | "short"): string[] =>
      locales.flatMap((locale) => namesIn(locale, { style: "unit", unit, unitDisplay }, "unit"));
    // An abbreviation of one letter, or the English "in", is more often something else.
    names.set(symbol, [...spelled("long"), ...spelled("short").filter((name) => name.length > 1 && name !== symbol)]);
  }
  return Object.fromEntries([...names].map(([id, forms]) => [id, joined(forms)]).filter(([, forms]) => forms));
}

/** By the power of ten. The long forms come first. */
function scalesOf(language: string): Record<string, string> {
  const scales = range(10).map((index) => {
    const power = index + 3;
    const forms = (["long", "short"] as const).flatMap((compactDisplay) => {
      const options = { notation: "compact", compactDisplay, numberingSystem: "latn" } as const;
      const [first] = new Intl.NumberFormat(language, options).format(2 * 10 ** power).match(/\d+/) ?? [];
      return first === "2" ? namesIn(language, options, "compact", 10 ** power) : [];
    });
    return [power, joined(forms.filter((form) => !/^[a-z]$/i.test(form)))];
  });
  return Object.fromEntries(scales.filter(([, forms]) => forms));
}

function monthsOf(language: string): string[] {
  const formats = (["long", "short"] as const).flatMap((month) =>
    [{ month }, { month, day: "numeric" as const }].map(
      (options) => new Intl.DateTimeFormat(language, { ...options, calendar: "gregory", timeZone: "UTC" }),
    ),
  );
  return range(12).map((month) =>
    joined(
      formats
        .flatMap((format) => format.formatToParts(Date.UTC(2001, month, 15)))
        .filter(({ type, value }) => type === "month" && !/\p{N}/u.test(value))
        .map(({ value }) => value.replace(/\.$/, "")),
    ),
  );
}

const rows = Object.keys(LANGUAGES).map((language) => {
  const words = { units: unitsOf(language), scales: scalesOf(language), months: monthsOf(language) };
  return `"${language}":${JSON.stringify(words)}`;
});
writeFileSync(join(import.meta.dirname, "../main/language/facts/cldr-words.json"), `{\n${rows.join(",\n")}\n}\n`);
