import type { Term } from "../../../../shared/resources.ts";
import { severity } from "../../../checks/list.ts";
import { lower, matchCase } from "../../../language/casing.ts";
import type { Range } from "../../../language/sentences.ts";
import { evidenceIn, fieldsOf } from "../../../resources/termbase/fields.ts";
import { Termbase } from "../../../resources/termbase/termbase.ts";
import { wordsOf } from "../../../resources/termbase/words.ts";
import type { Attempts } from "./attempts.ts";
import { type Label, labelsIn, linkedByPlace } from "./labels.ts";
import { SenseChooser } from "./senses.ts";
import type { Sentence, Translation } from "./sentence.ts";
import { composedIn, hasTerm, listedIn, type Suggestion } from "./suggestions.ts";

/** Mean log probabilities per piece. Above the first, a draft is left alone; above the second, its compounds are. */
const SURE = -0.2;
const SURE_OF_COMPOUNDS = -0.3;
/** How much less likely a draft may be for each term that it gains. */
const WORTH_OF_TERM = 0.05;

const termOf = ({ source, target }: Term): Term => ({ source, target });

/** The memory's way with a word goes before the termbase's. */
const isInExamples = ({ text, examples = [] }: Sentence, { start, end }: Range): boolean =>
  examples.some(({ source }) => lower(source).includes(lower(text.slice(start, end))));

/** Lends the model the built-in termbase: a whole label is looked up, and a term in a sentence is suggested. */
export class TermbaseGuard {
  readonly #termbase: Termbase;
  /** For German compounds, whose parts can be put together only in English. */
  readonly #intoEnglish: Termbase | undefined;
  readonly #attempts: Attempts;

  constructor(termbase: Termbase, attempts: Attempts) {
    this.#termbase = termbase;
    this.#intoEnglish = termbase.from === "de" ? Termbase.for({ from: "de", to: "en" }) : undefined;
    this.#attempts = attempts;
  }

  /** Nothing, unless the termbase has all of a sentence and the user's glossary none of it. */
  labelsOf(sentence: Sentence): Label[] | undefined {
    if (this.#attempts.glossary?.find(sentence.text).length) return undefined;
    const labels = labelsIn(sentence.text, this.#termbase, this.#chooserFor(sentence));
    const isWordedOtherwise = (label: Label): boolean =>
      label.sense.use !== "link" &&
      isInExamples(sentence, label) &&
      !sentence.examples?.some(({ target }) => hasTerm(target, label.text, this.#termbase.to));
    return labels?.some(isWordedOtherwise) ? undefined : labels;
  }

  async lookUp(sentence: Sentence, labels: Label[]): Promise<Translation> {
    const found = await this.#attempts.make(sentence, { labels });
    const terms = labels.filter(({ sense }) => sense.use !== "link").map(({ sense }) => termOf(sense));
    return { ...found, links: linkedByPlace(found, labels), terms };
  }

  /** Suggests the terms that the model's own draft lacks, and keeps the new draft if it is as sound and as likely. */
  async improve(sentence: Sentence, own: Translation): Promise<Translation> {
    if ((own.score ?? -1) > SURE && severity(own.flags) === 0) return own;
    const suggestions = this.#suggestionsFor(sentence, own).filter((found) => !isInExamples(sentence, found));
    const takenBy = ({ text }: Translation): Suggestion[] =>
      suggestions.filter(({ target }) => target && hasTerm(text, target, this.#termbase.to));
    const merit = (draft: Translation): number =>
      (draft.score ?? Number.NEGATIVE_INFINITY) + WORTH_OF_TERM * takenBy(draft).length;
    const had = takenBy(own);
    let best = own;
    for (const replaces of [true, false]) {
      if (takenBy(best).length === suggestions.length) break;
      const hints = suggestions.map((hint) => ({ ...hint, replaces: replaces && !had.includes(hint) }));
      const draft = await this.#attempts.make(sentence, { hints });
      const gained = takenBy(draft).filter((suggestion) => !had.includes(suggestion));
      const mended = severity(best.flags) - severity(draft.flags);
      const isSound = mended >= 0 && !this.#echoes(draft, own, gained);
      if (isSound && (mended > 0 || (gained.length > 0 && merit(draft) > merit(best))))
        best = { ...draft, terms: gained.map(termOf) };
    }
    return (await this.#loneCompound(sentence, best, suggestions)) ?? best;
  }

  /** Terms that the draft has are suggested too, or the next draft might lose them. */
  #suggestionsFor(sentence: Sentence, own: Translation): Suggestion[] {
    const { glossary, known } = this.#attempts;
    const chooser = this.#chooserFor(sentence);
    const settled = glossary?.find(sentence.text) ?? [];
    const listed = listedIn(sentence.text, this.#termbase, chooser, settled);
    const isUnsure = (own.score ?? -1) < SURE_OF_COMPOUNDS || severity(own.flags) > 0;
    const composed =
      this.#intoEnglish && isUnsure
        ? composedIn(sentence.text, this.#intoEnglish, chooser, [...settled, ...listed])
        : [];
    const needed =
      this.#termbase.to === "en"
        ? composed.filter(({ parts = [] }) => !parts.every((part) => hasTerm(own.text, part, "en")))
        : composed.filter(({ source }) => own.text.includes(source)).map((found) => ({ ...found, target: "" }));
    return [...listed, ...needed].filter(({ target, english = "" }) =>
      [...(target + english)].every((letter) => letter === " " || known(letter)),
    );
  }

  /** Whether a draft says a word more often than the model's own draft and the new terms do together. */
  #echoes(draft: Translation, own: Translation, gained: Suggestion[]): boolean {
    const byStem = (text: string) => Map.groupBy(wordsOf(text, this.#termbase.to), ({ stem }) => stem);
    const before = byStem(own.text);
    const suggested = byStem(gained.map(({ target }) => target).join(" "));
    return [...byStem(draft.text)].some(([stem, words]) => {
      const allowed = Math.max(1, (before.get(stem)?.length ?? 0) + (suggested.get(stem)?.length ?? 0));
      return words[0].text.length > 4 && words.length > allowed;
    });
  }

  /** A term that stands alone, and that the model could not translate even with a hint, gets the hint itself. */
  async #loneCompound(
    sentence: Sentence,
    draft: Translation,
    [only, ...others]: Suggestion[],
  ): Promise<Translation | undefined> {
    if (!only?.target || others.length > 0 || hasTerm(draft.text, only.target, this.#termbase.to)) return undefined;
    const { text } = sentence;
    const standsAlone = !/\p{L}/u.test(text.slice(0, only.start) + text.slice(only.end));
    if (!standsAlone) return undefined;
    const labels = [{ ...only, text: matchCase(text, only.target, this.#termbase.to) }];
    return { ...(await this.#attempts.make(sentence, { labels })), terms: [termOf(only)] };
  }

  #chooserFor({ text, fields = [] }: Sentence): SenseChooser {
    const { tokenizer, glossary } = this.#attempts;
    const allFields = [...new Set([...fields, ...fieldsOf([evidenceIn(this.#termbase, text)])])];
    return new SenseChooser(allFields, tokenizer, (target) => !!glossary?.forbidden(text, target).length);
  }
}
