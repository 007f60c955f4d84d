import type { Term } from "../../../../shared/resources.ts";
import { severity } from "../../../checks/list.ts";
import { lower, matchCase } from "../../../language/casing.ts";
import type { Range } from "../../../language/sentences.ts";
import { Dictionary } from "../../../resources/termbase/dictionary.ts";
import { evidenceIn, fieldsOf } from "../../../resources/termbase/fields.ts";
import { type Sense, Termbase } from "../../../resources/termbase/termbase.ts";
import { wordsOf } from "../../../resources/termbase/words.ts";
import { splice } from "../../../segments/links.ts";
import type { Attempts } from "./attempts.ts";
import { hasCopy, isCopied, isInDoubt, isPassedOver, standsAlone } from "./doubt.ts";
import { withGenders } from "./gender.ts";
import { type Label, labelsIn, linkedByPlace } from "./labels.ts";
import { misdrafted, plainWordsIn } from "./plain-words.ts";
import { SenseChooser } from "./senses.ts";
import type { Sentence, Translation } from "./sentence.ts";
import { inEnglishForm, substituted } from "./substitution.ts";
import { composedIn, hasTerm, listedIn, overlap, type Suggestion } from "./suggestions.ts";

/** Past so many words, a second draft costs much and changes more than its terms. */
const LONG_SENTENCE = 35;
/** Up to so many words, a hint that was not taken is offered once more, beside the term itself. */
const SHORT_SENTENCE = 12;
/** Up to so many words, a term often changes the order of all the others, so the model has to place it. */
const LABEL = 6;
/** In characters. */
const LONGEST_LONE_TERM = 30;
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
  readonly #dictionary: Dictionary | undefined;
  readonly #attempts: Attempts;

  constructor(termbase: Termbase, attempts: Attempts) {
    this.#termbase = termbase;
    this.#intoEnglish = termbase.to === "en" ? termbase : Termbase.for({ from: termbase.from, to: "en" });
    this.#dictionary = Dictionary.for(termbase.from, termbase.to);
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
    return this.#withSenseFlag(sentence, result);
  }

  /** Mends the terms and words that the model's own draft has copied, garbled or guessed at. */
  async translate(sentence: Sentence, draftOwn: (sentence: Sentence) => Promise<Translation>): Promise<Translation> {
    const { text } = sentence;
    const words = text.split(" ").length;
    if (words > LONG_SENTENCE) return draftOwn(sentence);
    const own = await draftOwn({ ...sentence, align: true });
    const { had, wanted } = this.#termsFor(sentence, own);
    if (wanted.length === 0) return this.#withSenseFlag(sentence, own);
    const mayWriteIn = this.#termbase.to === "en" && words > LABEL && severity(own.flags) === 0;
    const written = mayWriteIn ? substituted(own, wanted) : undefined;
    if (written) return { ...written, terms: wanted.map(termOf) };
    const best = await this.#redrafted(sentence, own, had, wanted);
    const lone = wanted.find((term) => standsAlone(term, text));
    return lone?.target && !this.#isIn(best, lone) ? this.#asSuggested(sentence, lone) : best;
  }

  /** The terms that a draft has, and those that it is in want of. */
  #termsFor(sentence: Sentence, own: Translation): { had: Suggestion[]; wanted: Suggestion[] } {
    const { text } = sentence;
    const { glossary, tokenizer } = this.#attempts;
    const isUnsure = text.split(" ").length <= SHORT_SENTENCE || (own.score ?? SURE) <= SURE;
    if (!isUnsure && !hasCopy(text, own)) return { had: [], wanted: [] };
    const listed = this.#candidatesIn(sentence).filter((found) => !isInExamples(sentence, found));
    const had = listed.filter((term) => this.#isIn(own, term));
    const wanted = listed.filter(
      (term) => !had.includes(term) && (isCopied(term, text, own) || (isUnsure && isInDoubt(term, text, own))),
    );
    const settled = [...had, ...wanted, ...(glossary?.find(text) ?? [])];
    const isOpen = (word: Suggestion): boolean =>
      !settled.some((other) => overlap(other, word)) &&
      !isInExamples(sentence, word) &&
      !glossary?.forbidden(word.source, word.target).length &&
      this.#canSpell(word);
    const plain = this.#dictionary ? misdrafted(text, own, this.#dictionary, tokenizer).filter(isOpen) : [];
    return { had, wanted: [...wanted, ...plain.flatMap((word) => this.#onRoute(word, text))] };
  }

  /** On a route through English, the first step needs a word's English. A lone word can do without the model. */
  #onRoute(word: Suggestion, text: string): Suggestion[] {
    if (this.#attempts.route.length === 1) return [word];
    const headwords = Dictionary.for(this.#termbase.from, "en")?.lookUp(word.source);
    const english = headwords?.find((found) => found.word === word.source)?.translations[0];
    return english || standsAlone(word, text) ? [{ ...word, english }] : [];
  }

  /** Suggests terms to the model, and keeps its new draft if that is as sound and as likely as its own. */
  async #redrafted(
    sentence: Sentence,
    own: Translation,
    had: Suggestion[],
    wanted: Suggestion[],
  ): Promise<Translation> {
    const { text } = sentence;
    const { to } = this.#termbase;
    // What is suggested only on the way through English cannot be looked for in the draft.
    const gainsOf = (draft: Translation): Suggestion[] =>
      wanted.filter((term) => (term.target ? this.#isIn(draft, term) : draft !== own && !isCopied(term, text, draft)));
    const merit = (draft: Translation): number =>
      (draft.score ?? Number.NEGATIVE_INFINITY) + WORTH_OF_TERM * gainsOf(draft).length;
    const others = plainWordsIn(text).filter((word) => !wanted.some((term) => overlap(term, word)));
    const lostIn = (draft: Translation): number => others.filter((word) => isPassedOver(word, draft)).length;
    const inForm = wanted.map((term) => (to === "en" ? { ...term, target: inEnglishForm(term) } : term));
    let best = own;
    for (const replaces of text.split(" ").length <= SHORT_SENTENCE ? [true, false] : [true]) {
      if (gainsOf(best).length === wanted.length) break;
      // Rare terms that the own draft has are suggested too, or the new one might lose them.
      const hints = [...had.filter(({ isRare }) => isRare), ...inForm.map((hint) => ({ ...hint, replaces }))];
      const draft = await this.#attempts.make({ ...sentence, align: true }, { hints });
      const gains = gainsOf(draft);
      const mended = severity(best.flags) - severity(draft.flags);
      const isSound = mended >= 0 && lostIn(draft) <= lostIn(own) && !this.#echoes(draft, own, gains);
      const terms = gains.map(({ source, target, english = "" }) => ({ source, target: target || english }));
      if (isSound && (mended > 0 || (gains.length > 0 && merit(draft) > merit(best)))) best = { ...draft, terms };
    }
    const french = to === "fr" && Dictionary.for("fr", "de");
    const targets = best.terms?.map(({ target }) => target);
    return french && targets ? withGenders(best, targets, french) : best;
  }

  /** A word that stands alone and has several senses is a guess, unless its document tells its field. */
  #withSenseFlag({ text, fields = [] }: Sentence, found: Translation): Translation {
    if (fields.length > 0 || text.length > LONGEST_LONE_TERM) return found;
    const isOtherSense = ({ use, form, target }: Sense): boolean =>
      use === "field" && form === "same" && !hasTerm(found.text, target, this.#termbase.to);
    return this.#termbase.lookUp(text).some(isOtherSense) ? { ...found, flags: [...found.flags, "sense"] } : found;
  }

  #canSpell({ target, english = "" }: Suggestion): boolean {
    return [...(target + english)].every((letter) => letter === " " || this.#attempts.known(letter));
  }

  #candidatesIn(sentence: Sentence): Suggestion[] {
    const { text } = sentence;
    const { glossary } = this.#attempts;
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
    return found.filter((term) => this.#canSpell(term));
  }

  #isIn({ text }: Translation, term: Suggestion): boolean {
    const { target, parts = [target] } = term;
    const { to } = this.#termbase;
    if (target === "") return false;
    return parts.every((part) => hasTerm(text, part, to)) || (to === "en" && hasTerm(text, inEnglishForm(term), to));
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
