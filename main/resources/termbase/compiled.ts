import { readFileSync } from "node:fs";
import { join } from "node:path";
import { remember } from "../../support/lists.ts";
import { type Entry, TARGET_ONLY, TERMBASE_LANGUAGES, type TermLanguage, type Use } from "./entries.ts";
import { type Spelling, wordsOf } from "./words.ts";

/*
 * The compiled termbase is used as it is read, with nothing to parse. One file has a line for each entry. For each
 * language another has pairs of numbers, in order: a term's key, and where its entry's line begins.
 */
const ENTRIES = "entries.txt";
const indexName = (language: TermLanguage): string => `${language}.index`;

/** The key of the words of another key and one more. Different terms may share a key. */
export const extendKey = (key: number, { hash }: Spelling): number => (Math.imul(key, 16_777_619) + hash + 1) >>> 0;
export const keyOf = (words: Spelling[]): number => words.reduce(extendKey, 0);

/** Every `fixed` entry is found under this key too. */
export const FIXED_KEY = 0;

/** The files by their names. Entries of one key keep their order. */
export function compile(entries: Entry[]): Map<string, Uint8Array> {
  const lines = entries.map(
    ({ terms, field, use, original }) =>
      `${[...TERMBASE_LANGUAGES.map((language) => terms[language]), field, use, original].join("\t")}\n`,
  );
  const files = new Map<string, Uint8Array>([[ENTRIES, Buffer.from(lines.join(""))]]);
  for (const language of TERMBASE_LANGUAGES) {
    const pairs: [key: number, offset: number][] = [];
    let offset = 0;
    for (const [index, { terms, use }] of entries.entries()) {
      const term = terms[language];
      if (term && !term.startsWith(TARGET_ONLY)) {
        pairs.push([keyOf(wordsOf(term, language)), offset]);
        if (use === "fixed") pairs.push([FIXED_KEY, offset]);
      }
      offset += Buffer.byteLength(lines[index]);
    }
    pairs.sort(([a], [b]) => a - b);
    files.set(indexName(language), new Uint8Array(Uint32Array.from(pairs.flat()).buffer));
  }
  return files;
}

export class CompiledTermbase {
  readonly #read: (name: string) => Uint8Array;
  readonly #lines: Buffer;
  readonly #indexes = new Map<TermLanguage, Uint32Array>();
  readonly #entries = new Map<number, Entry>();

  static in(folder: string): CompiledTermbase {
    return new CompiledTermbase((name) => readFileSync(join(folder, name)));
  }

  constructor(read: (name: string) => Uint8Array) {
    const { buffer, byteOffset, length } = read(ENTRIES);
    this.#read = read;
    this.#lines = Buffer.from(buffer, byteOffset, length);
  }

  entries(language: TermLanguage, key: number): Entry[] {
    const index = this.#indexes.get(language) ?? this.#loadIndex(language);
    let low = 0;
    for (let high = index.length / 2; low < high; ) {
      const middle = (low + high) >> 1;
      if (index[2 * middle] < key) low = middle + 1;
      else high = middle;
    }
    const found: Entry[] = [];
    for (let at = 2 * low; index[at] === key; at += 2) found.push(this.#entryAt(index[at + 1]));
    return found;
  }

  #loadIndex(language: TermLanguage): Uint32Array {
    // The copy starts at a multiple of four bytes, which a file's buffer need not.
    const index = new Uint32Array(new Uint8Array(this.#read(indexName(language))).buffer);
    this.#indexes.set(language, index);
    return index;
  }

  #entryAt(offset: number): Entry {
    return remember(this.#entries, offset, () => {
      const cells = this.#lines.toString("utf8", offset, this.#lines.indexOf("\n", offset)).split("\t");
      const [field, use, original] = cells.slice(TERMBASE_LANGUAGES.length);
      return {
        terms: Object.fromEntries(TERMBASE_LANGUAGES.map((language, column) => [language, cells[column]])),
        field,
        use: (use || undefined) as Use | undefined,
        original: (original || undefined) as TermLanguage | undefined,
      };
    });
  }
}
