import * as german from "n2words/de-DE";
import * as english from "n2words/en-GB";
import * as french from "n2words/fr-FR";
import * as romanian from "n2words/ro-RO";
import type { Language } from "../../../shared/languages.ts";
import { range, remember, sum } from "../../support/lists.ts";
import { type Span, spanOf, spansOf } from "./fact.ts";
import { vocabularyOf } from "./vocabulary.ts";

interface Spelling {
  toCardinal(value: number): string;
  toOrdinal(value: number): string;
}

interface Grammar {
  spelling: Spelling;
  /** Forms that the library does not write. A value below 1 is a fraction, and one from 100 on multiplies. */
  variants: Record<string, number>;
  /** What may stand between the words of one number. */
  joiner: string;
  /** The beginnings of words that only imply a number, such as "both" and "a fortnight". */
  implied: Record<string, number[]>;
}

const GRAMMARS: Partial<Record<Language, Grammar>> = {
  de: {
    spelling: german,
    variants: {
      ein: 1,
      eine: 1,
      einer: 1,
      einem: 1,
      einen: 1,
      zwo: 2,
      dreissig: 30,
      hundert: 100,
      einhalb: 0.5,
      anderthalb: 1.5,
      "eine halbe": 0.5,
      "einer halben": 0.5,
    },
    joiner: "und",
    implied: {
      beide: [2],
      doppel: [2],
      paar: [2],
      dutzend: [12],
      halb: [0.5, 1, 2, 50],
      hälfte: [0.5, 1, 2, 50],
      viertel: [0.25, 1, 4],
      dreiviertel: [0.75],
      drittel: [1, 3],
      jahrzehnt: [10],
      jahrhundert: [100],
      quartal: [3],
      einzig: [1],
    },
  },
  en: {
    spelling: english,
    variants: { hundred: 100, "and a half": 0.5, "half a": 0.5, "a quarter of a": 0.25 },
    joiner: "and",
    implied: {
      both: [2],
      twice: [2],
      double: [2],
      couple: [2],
      pair: [2],
      once: [1],
      single: [1],
      triple: [3],
      dozen: [12],
      half: [0.5, 1, 2, 50],
      quarter: [0.25, 0.75, 1, 4],
      third: [1, 3],
      decade: [10],
      centur: [100],
      fortnight: [2, 14, 15],
    },
  },
  fr: {
    spelling: french,
    variants: {
      une: 1,
      "vingt et une": 21,
      "trente et une": 31,
      "quatre-vingt": 80,
      septante: 70,
      huitante: 80,
      nonante: 90,
      cent: 100,
      cents: 100,
      "et demi": 0.5,
      "et demie": 0.5,
      "un demi": 0.5,
    },
    joiner: "et",
    implied: {
      second: [2],
      premi: [1],
      double: [2],
      dizaine: [10],
      douzaine: [12],
      quinzaine: [2, 14, 15],
      vingtaine: [20],
      trentaine: [30],
      centaine: [100],
      demi: [0.5, 1, 2],
      moitié: [0.5, 1, 2, 50],
      quart: [0.25, 0.75, 1, 4],
      tiers: [1, 3],
      décennie: [10],
      siècle: [100],
    },
  },
  ro: {
    spelling: romanian,
    variants: {
      o: 1,
      un: 1,
      una: 1,
      două: 2,
      douăsprezece: 12,
      sută: 100,
      sute: 100,
      "și jumătate": 0.5,
      "jumătate de": 0.5,
    },
    joiner: "și|de",
    implied: {
      ambe: [2],
      ambi: [2],
      amând: [2],
      dubl: [2],
      prim: [1],
      întâi: [1],
      doua: [2],
      duzin: [12],
      jumătat: [0.5, 1, 2, 50],
      sfert: [0.25, 0.75, 1, 4],
      treim: [1, 3],
      deceni: [10],
      secol: [100],
    },
  },
};

/** Whether numbers in words can be read in a language. */
export const spellsNumbers = (language: Language): boolean => language in GRAMMARS;

export const inWords = (value: number, language: Language): string | undefined =>
  GRAMMARS[language]?.spelling.toCardinal(value);

const squashed = (words: string): string => words.toLowerCase().replace(/[ -]/g, "");
const longestFirst = (forms: Iterable<string>): string =>
  [...forms]
    .sort((a, b) => b.length - a.length)
    .map((form) => form.replace(/[ -]/g, "[ -]?"))
    .join("|");

interface Reader {
  values: Map<string, number>;
  /** One word of a number, and a whole number. */
  word: RegExp;
  number: RegExp;
  implied: Map<string, number[]>;
  implying: RegExp;
}

const readers = new Map<Language, Reader>();
const MOST_ORDINALS = 31;

function readerOf(language: Language, { spelling, variants, joiner, implied }: Grammar): Reader {
  return remember(readers, language, () => {
    const forms = new Map([
      ...range(100).map((value): [string, number] => [spelling.toCardinal(value), value]),
      // Abbreviations of scale words follow only figures.
      ...[...vocabularyOf(language).scales].filter(([form]) => /^mi[ei]$|...../.test(form)),
      ...Object.entries(variants),
    ]);
    const ordinals = range(MOST_ORDINALS).map((index): [string, number[]] => [
      spelling.toOrdinal(index + 1).replace(/^al |lea$|e$/g, ""),
      [index + 1],
    ]);
    const beginnings = [...[...forms].map(([form, value]): [string, number[]] => [form, [value]]), ...ordinals];
    const hints = new Map([...beginnings.filter(([form]) => form.length > 2), ...Object.entries(implied)]);
    const word = longestFirst(forms.keys());
    return {
      values: new Map([...forms].map(([form, value]) => [squashed(form), value])),
      word: new RegExp(word, "g"),
      number: new RegExp(`(?<!\\p{L})(?:${word})(?:[ -]?(?:(?:${joiner})[ -]?)?(?:${word})){0,12}(?!\\p{L})`, "gu"),
      implied: new Map([...hints].map(([form, values]) => [squashed(form), values])),
      implying: new RegExp(`(?<!\\p{L})(?:${longestFirst(hints.keys())})`, "gu"),
    };
  });
}

/** Adds up the words of a number. A scale word multiplies all before it that is smaller, as in "two hundred thousand". */
export function worthOf(terms: readonly { value: number; isScale: boolean }[]): number {
  const totals: number[] = [];
  for (const { value, isScale } of terms) {
    const smaller = isScale ? totals.splice(totals.findLastIndex((total) => total > value) + 1) : [];
    totals.push(isScale ? (sum(smaller) || 1) * value : value);
  }
  return sum(totals);
}

export interface Spelled extends Span {
  value: number;
}

/** The numbers that a text in small letters spells out. */
export function spelledNumbers(text: string, language: Language): Spelled[] {
  const grammar = GRAMMARS[language];
  if (!grammar) return [];
  const { values, word, number } = readerOf(language, grammar);
  return spansOf(text, number).flatMap(({ text: phrase, start: index }) => {
    const numbers: { start: number; end: number; terms: { value: number; isScale: boolean }[] }[] = [];
    for (const { text: form, start: at } of spansOf(phrase, word)) {
      const value = values.get(squashed(form)) as number;
      const term = { value, isScale: value >= 100 };
      const current = numbers.at(-1);
      const previous = current?.terms.at(-1);
      const start = index + at;
      const isJoined = current && start > current.end + 1;
      const followsTens = !!previous && previous.value >= 20 && previous.value % 10 === 0 && value < 10;
      // "Two and three" are two numbers.
      const continues =
        term.isScale || previous?.isScale || value === 0.5 || (followsTens && (!isJoined || language === "ro"));
      if (current && continues) {
        current.terms.push(term);
        current.end = start + form.length;
      } else numbers.push({ start, end: start + form.length, terms: [term] });
    }
    return numbers.map(({ start, end, terms }) => ({ ...spanOf(text, start, end), value: worthOf(terms) }));
  });
}

/** The numbers that the words of a text in small letters may stand for: ordinals, fractions and parts of compounds. */
export function impliedNumbers(text: string, language: Language): number[] {
  const grammar = GRAMMARS[language];
  if (!grammar) return [];
  const { implied, implying } = readerOf(language, grammar);
  return (text.match(implying) ?? []).flatMap((form) => implied.get(squashed(form)) ?? []);
}
