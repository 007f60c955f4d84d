import type { Term } from "../../../../shared/resources.ts";
import { severity } from "../../../checks/list.ts";
import { lower, matchCase } from "../../../language/casing.ts";
import type { Range } from "../../../language/sentences.ts";
import { evidenceIn, fieldsOf } from "../../../resources/termbase/fields.ts";
import { Termbase } from "../../../resources/termbase/termbase.ts";
import { wordsOf } from "../../../resources/termbase/words.ts";
import { splice } from "../../../segments/links.ts";
import type { Attempts } from "./attempts.ts";
import { isCopied, isInDoubt, standsAlone } from "./doubt.ts";
import { type Label, labelsIn, linkedByPlace } from "./labels.ts";
import { SenseChooser } from "./senses.ts";
import type { Sentence, Translation } from "./sentence.ts";
import { composedIn, hasTerm, listedIn, type Suggestion } from "./suggestions.ts";

/** Past so many words, a second draft costs much and changes more than its terms. */
const LONG_SENTENCE = 35;
/** Up to so many words, a hint that was not taken is offered once more, beside the term itself. */
const SHORT_SENTENCE = 12;
/** Above this mean log probability per piece, a longer sentence is of a kind that the model was trained on. */
const SURE = -0.25;
/** How much less likely a draft may be for each term that it gains, as a mean log probability per piece. */
const WORTH_OF_TERM = 0.05;

const termOf = ({ source, target }: Term): Term => ({ source, target });

/** The memory's way with a word goes before the termbase's. */
const isInExamples = ({ text, examples = [] }: Sentence, { start, end }: Range): boolean =>
  examples.some(({ source }) => lower(source).includes(lower(text.slice(start, end))));

/** Lends the model the built-in termbase: a whole label is looked up, and a term in a sentence is suggested. */
export class TermbaseGuard {
  readonly #termbase: Termbase;
  /** Compounds can be put together only in English, and a route through English gains from terms for its first step. */
  readonly #intoEnglish: Termbase | undefined;
  readonly #attempts: Attempts;

  constructor(termbase: Termbase, attempts: Attempts) {
    this.#termbase = termbase;
    this.#intoEnglish = termbase.to === "en" ? termbase : Termbase.for({ from: termbase.from, to: "en" });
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
    const result = { ...found, links: linkedByPlace(found, labels), terms };
    // French sets a space before these; the conventions put it back where it belongs.
    const space = found.text.search(/ [:;?!]$/);
    if (space >= 0) splice(result, space, space + 1, "");
    return result;
  }

  /** Suggests the terms that the model's own draft lacks, and keeps the new draft if it is as sound and as likely. */
  async translate(sentence: Sentence, draftOwn: (sentence: Sentence) => Promise<Translation>): Promise<Translation> {
    const words = sentence.text.split(" ").length;
    if (words > LONG_SENTENCE) return draftOwn(sentence);
    const candidates = this.#candidatesIn(sentence).filter((found) => !isInExamples(sentence, found));
    if (candidates.length === 0) return draftOwn(sentence);
    const own = await draftOwn({ ...sentence, align: true });
    const { text } = sentence;
    const had = candidates.filter((term) => this.#isIn(own, term));
    const isUnsure = words <= SHORT_SENTENCE || (own.score ?? SURE) <= SURE;
    const lacking = candidates.filter((term) => !had.includes(term));
    const wanted = lacking.filter((term) => isCopied(term, text, own) || (isUnsure && isInDoubt(term, text, own)));
    // What is suggested only on the way through English cannot be looked for in the draft.
    const gainsOf = (draft: Translation): Suggestion[] =>
      wanted.filter((term) => (term.target ? this.#isIn(draft, term) : draft !== own && !isCopied(term, text, draft)));
    const merit = (draft: Translation): number =>
      (draft.score ?? Number.NEGATIVE_INFINITY) + WORTH_OF_TERM * gainsOf(draft).length;
    let best = own;
    for (const replaces of words <= SHORT_SENTENCE ? [true, false] : [true]) {
      if (gainsOf(best).length === wanted.length) break;
      // Rare terms that the own draft has are suggested too, or the new one might lose them.
      const hints = [...had.filter(({ isRare }) => isRare), ...wanted.map((hint) => ({ ...hint, replaces }))];
      const draft = await this.#attempts.make(sentence, { hints });
      const gains = gainsOf(draft);
      const mended = severity(best.flags) - severity(draft.flags);
      const isSound = mended >= 0 && !this.#echoes(draft, own, gains);
      const terms = gains.map(({ source, target, english = "" }) => ({ source, target: target || english }));
      if (isSound && (mended > 0 || (gains.length > 0 && merit(draft) > merit(best)))) best = { ...draft, terms };
    }
    const lone = wanted.find((term) => standsAlone(term, text));
    return lone?.target && !this.#isIn(best, lone) ? this.#asSuggested(sentence, lone) : best;
  }

  #candidatesIn(sentence: Sentence): Suggestion[] {
    const { text } = sentence;
    const { glossary, known } = this.#attempts;
    const chooser = this.#chooserFor(sentence);
    const settled = glossary?.find(text) ?? [];
    const found = listedIn(text, this.#termbase, chooser, settled);
    if (this.#intoEnglish) {
      const isOnTheWay = this.#termbase.to !== "en";
      const add = (more: Suggestion[]) =>
        found.push(...more.map((term) => (isOnTheWay ? { ...term, target: "" } : term)));
      if (isOnTheWay) add(listedIn(text, this.#intoEnglish, chooser, [...settled, ...found]));
      add(composedIn(text, this.#intoEnglish, chooser, [...settled, ...found]));
    }
    return found.filter(({ target, english = "" }) =>
      [...(target + english)].every((letter) => letter === " " || known(letter)),
    );
  }

  #isIn({ text }: Translation, { target, parts = [target] }: Suggestion): boolean {
    return target !== "" && parts.every((part) => hasTerm(text, part, this.#termbase.to));
  }

  /** Whether a draft says a word more often than the model's own draft and the new terms do together. */
  #echoes(draft: Translation, own: Translation, gains: Suggestion[]): boolean {
    const byStem = (text: string) => Map.groupBy(wordsOf(text, this.#termbase.to), ({ stem }) => stem);
    const before = byStem(own.text);
    const suggested = byStem(gains.map(({ target }) => target).join(" "));
    return [...byStem(draft.text)].some(([stem, words]) => {
      const allowed = Math.max(1, (before.get(stem)?.length ?? 0) + (suggested.get(stem)?.length ?? 0));
      return words[0].text.length > 4 && words.length > allowed;
    });
  }

  /** For a word that stands alone, and that the model could not translate even with a hint. */
  async #asSuggested(sentence: Sentence, lone: Suggestion): Promise<Translation> {
    const labels = [{ ...lone, text: matchCase(sentence.text, lone.target, this.#termbase.to) }];
    return { ...(await this.#attempts.make(sentence, { labels })), terms: [termOf(lone)] };
  }

  #chooserFor({ text, fields = [] }: Sentence): SenseChooser {
    const { tokenizer, glossary } = this.#attempts;
    const allFields = () => [...new Set([...fields, ...fieldsOf([evidenceIn(this.#termbase, text)])])];
    return new SenseChooser(allFields, tokenizer, ({ source, target }) => !!glossary?.forbidden(source, target).length);
  }
}
