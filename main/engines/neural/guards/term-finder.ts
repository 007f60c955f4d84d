import { lower } from "../../../language/casing.ts";
import { plainWording } from "../../../language/plain-wording.ts";
import type { Range } from "../../../language/sentences.ts";
import { Dictionary } from "../../../resources/termbase/dictionary.ts";
import { evidenceIn, fieldsOf } from "../../../resources/termbase/fields.ts";
import { readingsOf } from "../../../resources/termbase/forms.ts";
import { Termbase } from "../../../resources/termbase/termbase.ts";
import { once } from "../../../support/lists.ts";
import { isWithin } from "./aligned-words.ts";
import type { Attempts } from "./attempts.ts";
import { doubtAbout, isCopied, isInDoubt, nonWordsIn, standsAlone } from "./doubt.ts";
import { misdrafted } from "./plain-words.ts";
import { SenseChooser } from "./senses.ts";
import type { Sentence, Translation } from "./sentence.ts";
import { inEnglishForm } from "./substitution.ts";
import { composedIn, hasTerm, listedIn, overlap, type Suggestion } from "./suggestions.ts";

/** No word with less doubt than this is looked at more closely. */
const LEAST_DOUBT = 0.3;
/** A word of the draft translates the term that has this much of its attention. */
const SHARE = 0.4;

/** The memory's way with a word goes before the termbase's. */
export const isInExamples = ({ text, examples = [] }: Sentence, { start, end }: Range): boolean =>
  examples.some(({ source }) => lower(source).includes(lower(text.slice(start, end))));

export interface Findings {
  had: Suggestion[];
  wanted: Suggestion[];
}

/** Holds a draft against the termbase and the dictionary. */
export class TermFinder {
  readonly #termbase: Termbase;
  /** Compounds can be put together only in English, and a route through English gains from terms for its first step. */
  readonly #intoEnglish: Termbase | undefined;
  readonly #dictionary: Dictionary | undefined;
  readonly #attempts: Attempts;

  constructor(termbase: Termbase, attempts: Attempts) {
    this.#termbase = termbase;
    this.#intoEnglish = termbase.to === "en" ? termbase : Termbase.for({ from: termbase.from, to: "en" });
    this.#dictionary = Dictionary.for(termbase.from, termbase.to);
    this.#attempts = attempts;
  }

  /** The terms that a draft has, and those that it is in want of. Unless it `isUnsure`, only copies and non-words count. */
  in(sentence: Sentence, draft: Translation, isUnsure = true): Findings {
    const { text } = sentence;
    const { glossary, tokenizer } = this.#attempts;
    const isSuspect = (word: Range): boolean =>
      doubtAbout(word, draft) >= LEAST_DOUBT || draft.text.includes(text.slice(word.start, word.end));
    const listed = this.#candidatesIn(sentence, isSuspect).filter((found) => !isInExamples(sentence, found));
    const had = listed.filter((term) => this.isIn(draft, term));
    const nonWords = once(() => nonWordsIn(draft, this.#termbase.to).filter((word) => !text.includes(word.text)));
    const isGarbled = (term: Suggestion): boolean =>
      isSuspect(term) && nonWords().some(({ shareOf }) => shareOf(isWithin(term)) > SHARE);
    const wanted = listed.filter(
      (term) =>
        !had.includes(term) &&
        (isCopied(term, text, draft) || (isUnsure && isInDoubt(term, text, draft)) || isGarbled(term)),
    );
    const settled = [...had, ...wanted, ...(glossary?.find(text) ?? [])];
    const isOpen = (word: Suggestion): boolean =>
      !settled.some((other) => overlap(other, word)) &&
      !isInExamples(sentence, word) &&
      !glossary?.forbidden(word.source, word.target).length &&
      this.#canSpell(word);
    const plain = this.#dictionary ? misdrafted(text, draft, this.#dictionary, tokenizer).filter(isOpen) : [];
    return { had, wanted: [...wanted, ...plain.flatMap((word) => this.#onRoute(word, text))] };
  }

  /** On a route through English, the first step needs a word's English. A lone word can do without the model. */
  #onRoute(word: Suggestion, text: string): Suggestion[] {
    if (this.#attempts.route.length === 1) return [word];
    const headwords = Dictionary.for(this.#termbase.from, "en")?.lookUp(word.source);
    const english = headwords?.find((found) => found.word === word.source)?.translations[0];
    return english || standsAlone(word, text) ? [{ ...word, english }] : [];
  }

  #canSpell({ target, english = "" }: Suggestion): boolean {
    return [...(target + english)].every((letter) => letter === " " || this.#attempts.known(letter));
  }

  #candidatesIn(sentence: Sentence, isSuspect: (word: Range) => boolean): Suggestion[] {
    const { text } = sentence;
    const { glossary } = this.#attempts;
    const chooser = this.chooserFor(sentence);
    const settled = [
      ...(glossary?.find(text) ?? []),
      ...plainWording(text, this.#termbase.from).filter((edit) => edit.text),
    ];
    const found = listedIn(text, this.#termbase, chooser, settled);
    if (this.#intoEnglish) {
      const isOnTheWay = this.#termbase.to !== "en";
      const add = (more: Suggestion[]) =>
        found.push(...more.map((term) => (isOnTheWay ? { ...term, target: "" } : term)));
      if (isOnTheWay) add(listedIn(text, this.#intoEnglish, chooser, [...settled, ...found]));
      const isListed = ({ start, end }: Range): boolean =>
        !!this.#dictionary && readingsOf(text.slice(start, end), this.#dictionary).length > 0;
      const isOpen = (word: Range): boolean =>
        isSuspect(word) && ![...settled, ...found].some((other) => overlap(other, word)) && !isListed(word);
      add(composedIn(text, this.#intoEnglish, chooser, isOpen));
    }
    return found.filter((term) => this.#canSpell(term));
  }

  isIn({ text }: Translation, term: Suggestion): boolean {
    const { target, parts = [target] } = term;
    const { to } = this.#termbase;
    if (target === "") return false;
    return parts.every((part) => hasTerm(text, part, to)) || (to === "en" && hasTerm(text, inEnglishForm(term), to));
  }

  chooserFor({ text, fields = [] }: Sentence): SenseChooser {
    const { tokenizer, glossary } = this.#attempts;
    const allFields = () => [...new Set([...fields, ...fieldsOf([evidenceIn(this.#termbase, text)])])];
    return new SenseChooser(allFields, tokenizer, ({ source, target }) => !!glossary?.forbidden(source, target).length);
  }
}
