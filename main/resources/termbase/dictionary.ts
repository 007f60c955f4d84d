import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { builtFile } from "../../support/folders.ts";
import { remember } from "../../support/lists.ts";
import type { TermLanguage } from "./entries.ts";
import { plainOf } from "./words.ts";

/** A noun's class may name its gender. */
export const WORD_CLASSES = ["n", "nm", "nf", "nn", "v", "adj", "adv"] as const;
export type WordClass = "n" | "v" | "adj" | "adv";
export type Gender = "m" | "f" | "n";

export interface Headword {
  word: string;
  wordClass: WordClass;
  gender?: Gender;
  /** The first is suggested. The others are as right, if the model comes to them by itself. */
  translations: string[];
  /** Whether it comes only from Wiktionary, whose first sense is often not that of everyday documents. */
  isRough: boolean;
}

const PAIRS = ["de-en", "fr-en", "en-de", "en-fr", "de-fr", "fr-de", "ro-en", "en-ro"];
const NEWLINE = 10;
const TAB = 9;

export const dictionaryName = (from: string, to: string): string => `${from}-${to}.words.gz`;

export interface DictionaryTable {
  text: string;
  /** For error messages. */
  name: string;
  isRough: boolean;
}

/**
 * Joins tables of one pair into a file that can be searched as it is. Where two have a word, the earlier one's
 * translations come first. A row begins with its key, and ends with a tab unless it is rough.
 */
export function compileDictionary(tables: DictionaryTable[], from: TermLanguage): string {
  const words = new Map<string, { key: string; named: string; translations: string[]; isRough: boolean }>();
  for (const { text, name, isRough } of tables) {
    const lines = text.normalize("NFC").split(/\r\n?|\n/);
    for (const [index, line] of lines.entries()) {
      if (index === 0 || !line.trim()) continue;
      const [word, named, translations, surplus] = line.split("\t").map((cell) => cell.trim());
      if (!word || !translations || surplus || !WORD_CLASSES.includes(named as WordClass))
        throw new Error(`${name}:${index + 1}: a row has a word, one of ${WORD_CLASSES.join(", ")}, and translations`);
      const id = `${word}\t${named.replace(/^n./, "n")}`;
      const row = remember(words, id, () => ({ key: plainOf(word, from), named, translations: [], isRough }));
      if (row.named === "n") row.named = named;
      row.translations.push(...translations.split(/ ?, ?/));
    }
  }
  return [...words]
    .sort(([, a], [, b]) => (a.key < b.key ? -1 : Number(a.key > b.key)))
    .map(
      ([id, { key, named, translations, isRough }]) =>
        `${key}\t${id.split("\t")[0]}\t${named}\t${[...new Set(translations)]}${isRough ? "" : "\t"}\n`,
    )
    .join("");
}

const opened = new Map<string, Dictionary>();

/** The general vocabulary of one direction. It is read when the first word is asked for. */
export class Dictionary {
  readonly from: TermLanguage;
  readonly to: TermLanguage;
  readonly #read: () => Buffer;
  #lines: Buffer | undefined;

  static for(from: TermLanguage, to: TermLanguage): Dictionary | undefined {
    if (!PAIRS.includes(`${from}-${to}`)) return undefined;
    const file = join(builtFile("termbase"), dictionaryName(from, to));
    return remember(opened, file, () => new Dictionary(from, to, () => gunzipSync(readFileSync(file))));
  }

  constructor(from: TermLanguage, to: TermLanguage, read: () => Buffer) {
    this.to = to;
    this.from = from;
    this.#read = read;
  }

  /** The headwords that are spelt like this, whatever their capitals and accents. */
  lookUp(word: string): Headword[] {
    this.#lines ??= this.#read();
    const lines = this.#lines;
    const key = plainOf(word, this.from);
    const keyAt = (start: number): string => lines.toString("utf8", start, lines.indexOf(TAB, start));
    let start = 0;
    for (let end = lines.length; start < end; ) {
      const middle = lines.lastIndexOf(NEWLINE, Math.max(0, ((start + end) >> 1) - 1)) + 1;
      if (keyAt(middle) < key) start = lines.indexOf(NEWLINE, middle) + 1;
      else end = middle;
    }
    const found: Headword[] = [];
    for (; start < lines.length && keyAt(start) === key; start = lines.indexOf(NEWLINE, start) + 1) {
      const [, listed, named, translations, mark] = lines
        .toString("utf8", start, lines.indexOf(NEWLINE, start))
        .split("\t");
      const isNoun = named[0] === "n";
      found.push({
        word: listed,
        wordClass: (isNoun ? "n" : named) as WordClass,
        gender: isNoun ? (named[1] as Gender | undefined) : undefined,
        translations: translations.split(","),
        isRough: mark === undefined,
      });
    }
    return found;
  }
}
