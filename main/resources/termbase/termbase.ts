import type { LanguagePair } from "../../../shared/languages.ts";
import type { Range } from "../../language/sentences.ts";
import { builtFile } from "../../support/folders.ts";
import { once, remember } from "../../support/lists.ts";
import { CompiledTermbase, extendKey, FIXED_KEY, keyOf } from "./compiled.ts";
import { type Entry, GENERAL, isTermLanguage, TARGET_ONLY, type TermLanguage, type Use } from "./entries.ts";
import { infinitivesOf } from "./verbs.ts";
import { type Agreement, agreement, type Word, wordsOf } from "./words.ts";

/** One way to translate a term. */
export interface Sense {
  source: string;
  target: string;
  /** For a route through English. */
  english: string;
  field: string;
  use?: Use;
  /** Whether its entry is read in a direction that it was not written for, or is no more than a near equivalent. */
  isLoose: boolean;
  form: Agreement;
}

/** A term where a text has it. */
export interface Occurrence extends Range {
  senses: Sense[];
}

type Listed = { words: Word[]; sense: Omit<Sense, "form"> };

/** Longer entries are set phrases, which are only found as a whole segment. */
const LONGEST_TERM = 6;
const MOST_REMEMBERED = 50_000;
const BREAKS = /[,;:!?()]/g;
const breaksIn = (text: string): number => text.match(BREAKS)?.length ?? 0;
const termIn = ({ terms }: Entry, language: TermLanguage): string => terms[language]?.replace(TARGET_ONLY, "") ?? "";

const builtIn = once(() => CompiledTermbase.in(builtFile("termbase")));

/** The built-in termbase, read from one language into another. */
export class Termbase {
  readonly from: TermLanguage;
  readonly to: TermLanguage;
  readonly #compiled: CompiledTermbase;
  readonly #listed = new Map<number, Listed[]>();

  readonly #verbs = new Map<string, Sense[]>();

  /** Nothing, for a pair that it does not cover. */
  static for({ from, to }: LanguagePair, compiled = builtIn): Termbase | undefined {
    return from !== to && isTermLanguage(from) && isTermLanguage(to) ? new Termbase(compiled(), from, to) : undefined;
  }

  private constructor(compiled: CompiledTermbase, from: TermLanguage, to: TermLanguage) {
    this.#compiled = compiled;
    this.from = from;
    this.to = to;
  }

  /** Abbreviations and formulas that always have the same translation. */
  readonly fixed = once(() => this.#under(FIXED_KEY).map(({ sense }) => sense));

  /** The senses of a text that is one entry. */
  lookUp(text: string): Sense[] {
    const words = wordsOf(text, this.from);
    return words.length > 0 ? this.#sensesOf(words, keyOf(words)) : [];
  }

  /** Every term of a text, by where it starts and then the longest first. They may overlap. */
  find(text: string): Occurrence[] {
    const words = wordsOf(text, this.from);
    return words.flatMap(({ start }, first) => {
      const found: Occurrence[] = [];
      let key = 0;
      for (let last = first; last < Math.min(words.length, first + LONGEST_TERM); last++) {
        key = extendKey(key, words[last]);
        if (this.#under(key).length === 0) continue;
        const { end } = words[last];
        const senses = this.#sensesOf(words.slice(first, last + 1), key).filter(
          ({ source, use }) => use !== "verb" && breaksIn(text.slice(start, words[last].start)) <= breaksIn(source),
        );
        if (senses.length > 0) found.unshift({ start, end, senses });
      }
      return found;
    });
  }

  /** Whether terms that the target language calls otherwise have most of a text's letters. */
  makesUp(text: string): boolean {
    const lettersIn = (part: string): number => part.match(/\p{L}/gu)?.length ?? 0;
    let letters = 0;
    let reached = 0;
    for (const { start, end, senses } of this.find(text)) {
      const isOwn = senses.every(({ source, target }) => source.toLowerCase() !== target.toLowerCase());
      if (!isOwn || start < reached) continue;
      letters += lettersIn(text.slice(start, end));
      reached = end;
    }
    return letters > lettersIn(text) / 2;
  }

  /** Verbs in any regular form. One that is split is found at its first part. */
  findVerbs(text: string): Occurrence[] {
    if (this.#verbs.size > MOST_REMEMBERED) this.#verbs.clear();
    const words = wordsOf(text, this.from);
    return words.flatMap(({ start, end }, index) => {
      const senses = infinitivesOf(text, words, index, this.from).flatMap((infinitive) =>
        remember(this.#verbs, infinitive, () =>
          this.lookUp(infinitive).filter(({ use, source }) => use === "verb" && source === infinitive),
        ),
      );
      return senses.length > 0 ? [{ start, end, senses }] : [];
    });
  }

  #sensesOf(found: Word[], key: number): Sense[] {
    return this.#under(key).flatMap(({ words, sense }) => {
      if (words.length !== found.length) return [];
      // A set sentence has its capital only where it begins a line.
      const opensSmall = words.length > 2 && sense.source.endsWith(".") && found[0].plain === words[0].plain;
      const forms = words.map((word, index) =>
        index === 0 && opensSmall ? "same" : agreement(found[index], word, this.from),
      );
      if (forms.includes(undefined)) return [];
      return [{ ...sense, form: forms.includes("inflected") ? "inflected" : "same" }];
    });
  }

  #under(key: number): Listed[] {
    return this.#listed.get(key) ?? this.#list(key);
  }

  #list(key: number): Listed[] {
    const entries = this.#compiled.entries(this.from, key);
    if (entries.length === 0) return [];
    return remember(this.#listed, key, () =>
      entries.flatMap((entry) => {
        const { field, use, original = this.from } = entry;
        const source = termIn(entry, this.from);
        const direct = termIn(entry, this.to);
        const target = direct || this.#throughEnglish(entry);
        const isLoose = use === "loose" || original !== this.from || !direct;
        const sense = { source, target, english: termIn(entry, "en"), field, use, isLoose };
        return target ? [{ words: wordsOf(source, this.from), sense }] : [];
      }),
    );
  }

  /** Two entries that have the same English in the same field name the same thing. */
  #throughEnglish(entry: Entry): string {
    const english = termIn(entry, "en");
    const twin = this.#compiled
      .entries("en", keyOf(wordsOf(english, "en")))
      .find(
        (other) =>
          other.terms.en === english &&
          termIn(other, this.to) &&
          (other.field === entry.field || (other.field === GENERAL && english.includes(" "))) &&
          (other.use === "verb") === (entry.use === "verb"),
      );
    return twin ? termIn(twin, this.to) : "";
  }
}
