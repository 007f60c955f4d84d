import type { TagPair, Term } from "./resources.ts";

/** A glossary's source term where a text has it, with each translation that the glossary allows. */
export interface TermUse {
  start: number;
  end: number;
  terms: Term[];
}

/** Scripts written without spaces are matched character by character. */
const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}";
const WORD = new RegExp(`[${UNSPACED}]|[[\\p{L}\\p{M}\\p{N}]--[${UNSPACED}]]+|[+#&]`, "gv");

/** Endings of case and number, written without accents. What they leave has at least three letters. */
const ENDINGS: Record<string, RegExp> = {
  en: /(?<=...)(?:ies|y|es|e|(?<!s)s)$/,
  de: /(?<=....)(?:e(?:r[ns]?|ns?|[ms])?|(?<=l)n|(?<!s)s)$/,
  fr: /(?<=...)(?:aux|ale?s?|e?[sx]|e)$/,
  ro: /(?<=...)(?:uri(?:le|lor)?|u(?:l|lui)?|[aei]{1,2}(?:le|lor)?)$/,
};
const ANY_ENDING = /(?<=....)[aeiouyаеиоуыьяαεηιου]\p{L}?$/u;

function stemOf(word: string, language: string): string {
  const lower = word.toLowerCase();
  // In a short word an accent tells words apart; in a longer one it comes and goes with the plural.
  const bare = lower.length > 5 ? lower.normalize("NFD").replace(/[\u0300-\u036f]/g, "") : lower;
  return bare.replace(ENDINGS[language.split("-")[0]] ?? ANY_ENDING, "");
}

export const stemsOf = (text: string, language: string): string[] =>
  (text.normalize("NFC").match(WORD) ?? []).map((word) => stemOf(word, language));

/** Finds terms in any case and number. */
export class Glossary {
  readonly terms: readonly Term[];
  readonly #pair: TagPair;
  readonly #byStems: Map<string, Term[]>;
  readonly #longest: number;
  readonly #forbidden: Glossary | undefined;

  constructor(terms: readonly Term[], pair: TagPair) {
    const barred = terms.filter(({ forbidden }) => forbidden).map(({ forbidden: _, ...term }) => term);
    const allowed = terms.filter(({ forbidden }) => !forbidden);
    this.terms = terms;
    this.#pair = pair;
    this.#forbidden = barred.length > 0 ? new Glossary(barred, pair) : undefined;
    this.#byStems = Map.groupBy(allowed, ({ source }) => stemsOf(source, pair.from).join(" "));
    this.#longest = this.#byStems.keys().reduce((most, stems) => Math.max(most, stems.split(" ").length), 0);
  }

  get isEmpty(): boolean {
    return this.#longest === 0;
  }

  /** In order, the longest where two overlap. */
  find(text: string): TermUse[] {
    const words = this.#longest > 0 ? [...text.matchAll(WORD)] : [];
    const stems = words.map(([word]) => stemOf(word, this.#pair.from));
    const uses: TermUse[] = [];
    for (let first = 0; first < words.length; first++) {
      for (let final = Math.min(first + this.#longest, words.length) - 1; final >= first; final--) {
        const start = words[first].index;
        const end = words[final].index + words[final][0].length;
        const alike = this.#byStems.get(stems.slice(first, final + 1).join(" "));
        const terms = alike?.filter(({ source }) => this.#caseAllows(source, text.slice(start, end))) ?? [];
        if (terms.length === 0) continue;
        const exact = terms.filter(({ source }) => source.toLowerCase() === text.slice(start, end).toLowerCase());
        uses.push({ start, end, terms: exact.length > 0 ? exact : terms });
        first = final;
        break;
      }
    }
    return uses;
  }

  /** The uses whose translation `target` lacks. A term may be part of a compound there. */
  missing(source: string, target: string): TermUse[] {
    const uses = this.find(source);
    const written = uses.length > 0 ? stemsOf(target, this.#pair.to).join(" ") : "";
    const has = ({ target: wanted }: Term): boolean => {
      const stems = stemsOf(wanted, this.#pair.to).join(" ");
      return stems.length > 4 ? written.includes(stems) : ` ${written} `.includes(` ${stems} `);
    };
    return uses.filter(({ terms }) => !terms.some(has));
  }

  /** The translations that must not be used for the terms of `source`. */
  forbiddenFor(source: string): Term[] {
    const uses = this.#forbidden?.find(source) ?? [];
    return [...new Set(uses.flatMap(({ terms }) => terms))].map((term) => ({ ...term, forbidden: true }));
  }

  /** Those of them that `target` uses, other than within a required term. */
  forbidden(source: string, target: string): Term[] {
    const barred = this.forbiddenFor(source);
    if (barred.length === 0) return [];
    const spaced = (text: string): string => ` ${stemsOf(text, this.#pair.to).join(" ")} `;
    const required = this.find(source).flatMap(({ terms }) => terms.map((term) => spaced(term.target)));
    return barred.filter((term) => {
      const wrong = spaced(term.target);
      const around = required.filter((right) => right.includes(wrong));
      return around.reduce((rest, right) => rest.replaceAll(right, " | "), spaced(target)).includes(wrong);
    });
  }

  /** An acronym is not the word that it spells, and a German noun is not the verb. */
  #caseAllows(term: string, found: string): boolean {
    if (/^\p{Lu}{2,5}$/u.test(term)) return found.startsWith(term);
    return !(this.#pair.from.startsWith("de") && /^\p{Lu}\p{L}+$/u.test(term) && /^\p{Ll}/u.test(found));
  }
}
