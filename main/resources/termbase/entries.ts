import type { Language } from "../../../shared/languages.ts";

export const TERMBASE_LANGUAGES = ["en", "de", "fr", "ro"] as const satisfies Language[];
export type TermLanguage = (typeof TERMBASE_LANGUAGES)[number];

/** The field of what holds in any document. */
export const GENERAL = "general";

/** Where an entry applies; `termbase/README.md` explains each. */
export const USES = ["label", "field", "loose", "verb", "part", "link", "fixed"] as const;
export type Use = (typeof USES)[number];

/** Before a term, it says that the term is only ever a translation, and is never looked up. */
export const TARGET_ONLY = ">";

/** One thing, as some of the languages call it. */
export interface Entry {
  terms: Partial<Record<TermLanguage, string>>;
  field: string;
  use?: Use;
  /** The language that it was written from. An entry in all four languages was written to read every way. */
  original?: TermLanguage;
}

export function isTermLanguage(code: string): code is TermLanguage {
  return TERMBASE_LANGUAGES.includes(code as TermLanguage);
}

/** Reads one of the termbase's tables. `name` is for error messages. */
export function readTable(text: string, field: string, name: string): Entry[] {
  const [header, ...rows] = text
    .replace(/^\ufeff/, "")
    .normalize("NFC")
    .split(/\r\n?|\n/)
    .map((line) => line.split("\t").map((cell) => cell.trim()));
  const languages = header.slice(0, -1).filter(isTermLanguage);
  if (header.at(-1) !== "use" || new Set(languages).size !== header.length - 1 || languages.length < 2)
    throw new Error(`${name}:1: the header must name two or more of ${TERMBASE_LANGUAGES.join(", ")}, and then "use"`);
  const original = languages.length < TERMBASE_LANGUAGES.length ? languages[0] : undefined;
  return rows.flatMap((cells, index): Entry[] => {
    if (!cells.some(Boolean)) return [];
    const fault = (what: string): Error => new Error(`${name}:${index + 2}: ${what}`);
    const [use, ...surplus] = cells.slice(languages.length);
    const missing = languages.find((_, column) => !cells[column]);
    if (missing) throw fault(`the column "${missing}" is empty`);
    if (surplus.some(Boolean)) throw fault("the row has more columns than the header");
    if (use && !USES.includes(use as Use)) throw fault(`"${use}" is none of ${USES.join(", ")}`);
    const terms = Object.fromEntries(languages.map((language, column) => [language, cells[column]]));
    return [{ terms, field, use: (use || undefined) as Use | undefined, original }];
  });
}
