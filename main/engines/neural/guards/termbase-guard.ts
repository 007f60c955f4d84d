import type { Term } from "../../../../shared/resources.ts";
import { severity } from "../../../checks/list.ts";
import { lower, matchCase } from "../../../language/casing.ts";
import type { Range } from "../../../language/sentences.ts";
import { evidenceIn, fieldsOf } from "../../../resources/termbase/fields.ts";
import { Termbase } from "../../../resources/termbase/termbase.ts";
import { wordsOf } from "../../../resources/termbase/words.ts";
import { splice } from "../../../segments/links.ts";
import { sum } from "../../../support/lists.ts";
import type { Attempts } from "./attempts.ts";
import { type Label, labelsIn, linkedByPlace } from "./labels.ts";
import { SenseChooser } from "./senses.ts";
import type { Sentence, Translation } from "./sentence.ts";
import { composedIn, hasTerm, listedIn, type Suggestion } from "./suggestions.ts";

/** A piece of a draft translates the words that have this much of its attention. */
const ATTENTION = 0.15;
/**
 * How much the model must doubt its own wording of a term before the termbase's is suggested. It tells a common
 * word's sense better than any list, and a compound often means more than its parts.
 */
const DOUBT_OF_RARE = 0.3;
const DOUBT_OF_COMMON = 2.2;
const IN_FIELD = 0.5;
/** A longer sentence gives the model more to go by, and costs more to translate again. */
const DOUBT_PER_WORD = 0.02;
/** Up to so many words, a hint that was not taken is offered once more, beside the term itself. */
const SHORT_SENTENCE = 12;
/** How much less likely a draft may be for each term that it gains, as a mean log probability per piece. */
const WORTH_OF_TERM = 0.05;

const termOf = ({ source, target }: Term): Term => ({ source, target });

/** The memory's way with a word goes before the termbase's. */
const isInExamples = ({ text, examples = [] }: Sentence, { start, end }: Range): boolean =>
  examples.some(({ source }) => lower(source).includes(lower(text.slice(start, end))));

/** The negative log probability of the pieces that translate a stretch of the source; infinite if there are none. */
function doubtAbout({ start, end }: Range, { links }: Translation): number {
  const shares = links.map(({ sources }) =>
    sum(sources.map(({ at, weight }) => (at >= start && at < end ? weight : 0))),
  );
  if (sum(shares) < ATTENTION) return Number.POSITIVE_INFINITY;
  return -sum(links.map(({ logProbability = 0 }, index) => (shares[index] >= ATTENTION ? logProbability : 0)));
}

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
    const result = { ...found, links: linkedByPlace(found, labels), terms };
    // French sets a space before these; the conventions put it back where it belongs.
    const space = found.text.search(/ [:;?!]$/);
    if (space >= 0) splice(result, space, space + 1, "");
    return result;
  }

  /** Suggests the terms that the model's own draft lacks, and keeps the new draft if it is as sound and as likely. */
  async translate(sentence: Sentence, draftOwn: (sentence: Sentence) => Promise<Translation>): Promise<Translation> {
    const candidates = this.#candidatesIn(sentence).filter((found) => !isInExamples(sentence, found));
    if (candidates.length === 0) return draftOwn(sentence);
    const own = await draftOwn({ ...sentence, align: true });
    const had = candidates.filter((candidate) => this.#isIn(own, candidate));
    const wanted = candidates.filter((other) => !had.includes(other) && this.#isWanted(other, sentence.text, own));
    const gainsOf = (draft: Translation): Suggestion[] => wanted.filter((term) => this.#isIn(draft, term));
    const merit = (draft: Translation): number =>
      (draft.score ?? Number.NEGATIVE_INFINITY) + WORTH_OF_TERM * gainsOf(draft).length;
    let best = own;
    for (const replaces of sentence.text.split(" ").length <= SHORT_SENTENCE ? [true, false] : [true]) {
      if (gainsOf(best).length === wanted.length) break;
      // Rare terms that the own draft has are suggested too, or the new one might lose them.
      const hints = [...had.filter(({ isRare }) => isRare), ...wanted.map((hint) => ({ ...hint, replaces }))];
      const draft = await this.#attempts.make(sentence, { hints });
      const gains = gainsOf(draft);
      const mended = severity(best.flags) - severity(draft.flags);
      const isSound = mended >= 0 && !this.#echoes(draft, own, gains);
      if (isSound && (mended > 0 || (gains.length > 0 && merit(draft) > merit(best))))
        best = { ...draft, terms: gains.map(termOf) };
    }
    const [lone] = wanted.filter(
      ({ start, end }) => !/\p{L}/u.test(sentence.text.slice(0, start) + sentence.text.slice(end)),
    );
    return lone?.target && !this.#isIn(best, lone) ? this.#asSuggested(sentence, lone) : best;
  }

  #candidatesIn(sentence: Sentence): Suggestion[] {
    const { glossary, known } = this.#attempts;
    const chooser = this.#chooserFor(sentence);
    const settled = glossary?.find(sentence.text) ?? [];
    const listed = listedIn(sentence.text, this.#termbase, chooser, settled);
    const composed = this.#intoEnglish
      ? composedIn(sentence.text, this.#intoEnglish, chooser, [...settled, ...listed])
      : [];
    // What is composed helps on the way through English, and says nothing of another target.
    const all = [
      ...listed,
      ...composed.map((found) => (this.#termbase.to === "en" ? found : { ...found, target: "" })),
    ];
    return all.filter(({ target, english = "" }) =>
      [...(target + english)].every((letter) => letter === " " || known(letter)),
    );
  }

  #isIn({ text }: Translation, { target, parts = [target] }: Suggestion): boolean {
    return target !== "" && parts.every((part) => hasTerm(text, part, this.#termbase.to));
  }

  /** Where the model is sure of other words, they are mostly as good. Not so where it has only copied the source's. */
  #isWanted(candidate: Suggestion, source: string, own: Translation): boolean {
    const mayBeCognate = !candidate.isRare && !candidate.parts && source.includes(" ");
    if (!mayBeCognate && own.text.includes(source.slice(candidate.start, candidate.end))) return true;
    const usual = candidate.isRare ? DOUBT_OF_RARE : DOUBT_OF_COMMON;
    const needed = usual * (candidate.isInField ? IN_FIELD : 1) + DOUBT_PER_WORD * source.split(" ").length;
    return candidate.target !== "" && doubtAbout(candidate, own) >= needed;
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
    const allFields = [...new Set([...fields, ...fieldsOf([evidenceIn(this.#termbase, text)])])];
    return new SenseChooser(allFields, tokenizer, ({ source, target }) => !!glossary?.forbidden(source, target).length);
  }
}
