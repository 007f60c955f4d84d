import type { Language } from "../../../shared/languages.ts";
import { remember } from "../../support/lists.ts";
import { capitalise } from "../casing.ts";
import CLDR from "./cldr-words.json" with { type: "json" };

/** A language's words for units, large numbers and months, in small letters. */
export interface Vocabulary {
  units: Map<string, string[]>;
  scales: Map<string, number>;
  months: Map<string, number>;
}

/** What CLDR lacks, by unit or by power of ten. */
const MORE: Partial<Record<Language, Record<string, string>>> = {
  de: {
    CAD: "kanadischen dollar",
    AUD: "australischen dollar",
    GBP: "britischen pfund",
    CHF: "franken|fr|sfr",
    RON: "lei",
    "‰": "promille",
    "%": "v. h|v.h|vom hundert|prozentpunkt",
    kg: "kilo",
    3: "tsd",
  },
  en: {
    "‰": "per mille|per thousand",
    "%": "percentage point|pc",
    kg: "kilo",
    USD: "u.s. dollar",
    6: "mn|mln",
    9: "bn",
  },
  fr: {
    "‰": "pour mille",
    USD: "dollar américain|dollars américains|dollars us|$ us|$us",
    CAD: "$ ca|$ can",
    kg: "kilo",
    year: "année",
    9: "mds|mrd",
  },
  ro: { "‰": "la mie", "%": "la sută" },
  zh: { 2: "百", 3: "千", 4: "萬", 8: "億", 12: "兆" },
  ja: { 2: "百", 3: "千" },
  ko: { 2: "백" },
  hi: { 3: "हजार", 6: "मिलियन", 9: "बिलियन" },
  vi: { 3: "ngàn", 9: "tỉ" },
};

const vocabularies = new Map<Language, Vocabulary>();

export function vocabularyOf(language: Language): Vocabulary {
  return remember(vocabularies, language, () => {
    const { units, scales, months } = CLDR[language];
    const found: Vocabulary = { units: new Map(), scales: new Map(), months: new Map() };
    const listed: [string, string][] = [units, scales, MORE[language] ?? {}].flatMap(Object.entries);
    for (const [meaning, forms] of listed) {
      for (const form of forms.split("|")) {
        if (/^\d+$/.test(meaning)) found.scales.set(form, 10 ** Number(meaning));
        else found.units.set(form.replaceAll("-", " "), [...(found.units.get(form) ?? []), meaning]);
      }
    }
    for (const [index, forms] of months.entries())
      for (const form of forms.split("|")) found.months.set(form, index + 1);
    return found;
  });
}

const SHORTEST_STEM = 4;
/** German makes adjectives of units, as in "5-prozentig". */
const ENDING = /(?:ig(?:e[mnrs]?)?|\p{L}{1,2})$/u;

/** A word's entry, also where the word has an ending that the table does not list. */
export function lookUp<T>(table: Map<string, T>, word: string): T | undefined {
  const forms = [word, word.slice(0, -1), word.replace(ENDING, "")];
  return table.get(forms.find((form) => (form === word || form.length >= SHORTEST_STEM) && table.has(form)) ?? "");
}

/** Units without a symbol that everyone reads. */
const WORDED = ["day", "week", "month", "year", "h", "min", "s", "mi", "in", "ft"];

/** The word for so many of a unit, where its symbol will not do. */
export function unitName(unit: string, count: number, language: Language): string | undefined {
  const forms = WORDED.includes(unit) ? (CLDR[language].units as Record<string, string>)[unit]?.split("|") : undefined;
  const [singular, plural = singular] = forms ?? [];
  const name = count === 1 ? singular : plural;
  return name && language === "de" ? capitalise(name) : name;
}
