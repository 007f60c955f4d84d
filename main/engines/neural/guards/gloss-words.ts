import { isEveryday, isProperNoun } from "../../../language/lexicon.ts";
import type { Range } from "../../../language/sentences.ts";
import { partsOf } from "../../../resources/termbase/compounds.ts";
import { Dictionary } from "../../../resources/termbase/dictionary.ts";
import type { TermLanguage } from "../../../resources/termbase/entries.ts";
import { bySuitability } from "../../../resources/termbase/fields.ts";
import { type Reading, readingsOf } from "../../../resources/termbase/forms.ts";
import type { Occurrence, Termbase } from "../../../resources/termbase/termbase.ts";
import { inEnglishForm } from "./substitution.ts";
import { isPlural, NAME_ENDING } from "./suggestions.ts";

/** A word or a term of a phrase, with its English. */
export interface GlossWord extends Range {
  source: string;
  target: string;
  /** A `phrase` brings its own preposition, and a `name` stays as it is. */
  kind: "noun" | "adjective" | "phrase" | "name";
  field?: string;
  isRough?: boolean;
}

const FOOD = "food";
const PHRASE = /^(?:of|to|in|for|with|without|on|by|at|au|from|as|per|if|is|are|not?) /;
const GERMAN_ENDING = /e[mnrs]?$/;
const isCapitalised = (word: string): boolean => /^\p{Lu}/u.test(word);

/** Finds the English for the nouns and adjectives of one phrase. */
export class GlossWords {
  readonly isDish: boolean;
  readonly #text: string;
  readonly #termbase: Termbase;
  readonly #from: TermLanguage;
  readonly #fields: readonly string[];
  readonly #listed: Occurrence[];

  constructor(text: string, intoEnglish: Termbase, fields: readonly string[]) {
    this.#text = text;
    this.#termbase = intoEnglish;
    this.#from = intoEnglish.from;
    this.#listed = intoEnglish.find(text);
    // A dish is too short to have the several terms that tell any other field.
    this.isDish =
      fields.includes(FOOD) ||
      this.#listed.some(({ senses: [{ use, field, isLoose }] }) => field === FOOD && !use && !isLoose);
    this.#fields = this.isDish ? [FOOD, ...fields] : fields;
  }

  /** The longest term that begins with a word. */
  term(word: Range, ofSeveralWords = false): GlossWord | undefined {
    const text = this.#text;
    for (const { start, end, senses } of this.#listed) {
      if (start !== word.start || end < word.end + Number(ofSeveralWords) || text[end] === "-") continue;
      const written = text.slice(start, end);
      const standsAlone = !/\p{L} $/u.test(text.slice(0, start)) && !/^ \p{L}/u.test(text.slice(end));
      const sense = bySuitability(senses, this.#fields).find(({ use, field, source, target }) => {
        if (target.endsWith(".") && !source.endsWith(".")) return false;
        if (/[.!?]$/.test(source) && !text.startsWith(source.slice(-1), end)) return false;
        if (this.#from === "de" && isCapitalised(source) && !isCapitalised(written)) return false;
        return !use || (use === "label" && standsAlone) || (use === "field" && this.#fields.includes(field));
      });
      if (!sense) continue;
      const { source, field } = sense;
      const isMany = sense.form === "inflected" && isPlural(written, source, this.#from);
      const isNoun = this.#from !== "de" || /\p{Lu}/u.test(source);
      const kind = PHRASE.test(sense.target) || sense.use === "label" ? "phrase" : isNoun ? "noun" : "adjective";
      const isAdjective = this.#readingsOf(written)[0]?.wordClass === "adj";
      const target = inEnglishForm({ ...sense, form: isMany && !isAdjective ? "plural" : "plain" });
      return { start, end: source.endsWith(".") ? end + 1 : end, source, target, kind, field };
    }
    return undefined;
  }

  /** `isAdjective` tells a French or Romanian adjective from a noun that is spelt alike. */
  word(range: Range, isAdjective: boolean): GlossWord | undefined {
    const written = this.#text.slice(range.start, range.end);
    const reading = this.#readingAt(range, isAdjective);
    const listed = reading && {
      ...range,
      source: reading.word,
      target: inEnglishForm({ target: reading.translations[0], form: reading.form }),
      kind: reading.wordClass === "n" ? ("noun" as const) : ("adjective" as const),
      isRough: reading.isRough,
    };
    if (listed?.kind === "adjective" && (!listed.isRough || !this.term(range))) return listed;
    const term = this.term(range);
    if (term || (listed && !listed.isRough)) return term ?? listed;
    const mayBeName =
      isCapitalised(written) &&
      (isProperNoun(written) || !isEveryday(written, this.#from) || NAME_ENDING.test(written));
    if (listed && !mayBeName) return listed;
    const parts = partsOf(
      this.#termbase,
      written,
      this.#fields,
      isProperNoun(written) || NAME_ENDING.test(written) ? "termbase" : "rough",
    );
    if (parts) return { ...range, source: written, target: parts.join(" "), kind: "noun" };
    return mayBeName ? { ...range, source: written, target: written, kind: "name" } : undefined;
  }

  #readingsOf(word: string): Reading[] {
    const dictionary = Dictionary.for(this.#from, "en");
    return dictionary ? readingsOf(word, dictionary) : [];
  }

  #readingAt({ start, end }: Range, isAdjective: boolean): Reading | undefined {
    const written = this.#text.slice(start, end);
    const readings = this.#readingsOf(written);
    const noun = readings.find(({ wordClass }) => wordClass === "n");
    const adjective = readings.find(
      ({ wordClass, form }) => wordClass === "adj" || (wordClass === "v" && form !== "plain"),
    );
    if (this.#from !== "de") return isAdjective ? (adjective ?? noun) : (noun ?? adjective);
    if (!isCapitalised(written)) return adjective;
    const isBeforeNoun = GERMAN_ENDING.test(written) && /^ \p{Lu}/u.test(this.#text.slice(end));
    return isBeforeNoun ? (adjective ?? noun) : noun;
  }
}
