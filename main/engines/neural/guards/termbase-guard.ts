import type { Term } from "../../../../shared/resources.ts";
import { severity } from "../../../checks/list.ts";
import { matchCase } from "../../../language/casing.ts";
import { Dictionary } from "../../../resources/termbase/dictionary.ts";
import type { Sense, Termbase } from "../../../resources/termbase/termbase.ts";
import { wordsOf } from "../../../resources/termbase/words.ts";
import { splice } from "../../../segments/links.ts";
import { alignedWords, isWithin } from "./aligned-words.ts";
import type { Attempts } from "./attempts.ts";
import { copiesMore, doubtAbout, hasCopy, isCopied, isPassedOver, standsAlone } from "./doubt.ts";
import { withGenders } from "./gender.ts";
import { type Gloss, glossOf } from "./gloss.ts";
import { commonWordsOf, lacksWordsOf } from "./gloss-use.ts";
import { type Label, labelsIn, linkedByPlace } from "./labels.ts";
import { plainWordsIn } from "./plain-words.ts";
import type { Protected } from "./protect.ts";
import type { Sentence, Translation } from "./sentence.ts";
import { inEnglishForm, substituted } from "./substitution.ts";
import { hasTerm, overlap, type Suggestion, termOf } from "./suggestions.ts";
import { type Findings, isInExamples, TermFinder } from "./term-finder.ts";

/** Past so many words, a second draft costs much and changes more than its terms. */
const LONG_SENTENCE = 35;
/** Up to so many words, a hint that was not taken is offered once more, beside the term itself. */
const SHORT_SENTENCE = 12;
/** Up to so many words, a term often changes the order of all the others, so the model has to place it. */
const LABEL = 6;
/** A second draft costs by its length, so a term of a longer sentence must be this doubtful for each of its words. */
const DOUBT_PER_WORD = 0.15;
/** In characters. */
const LONGEST_LONE_TERM = 30;
/** Above this mean log probability per piece, a longer sentence is of a kind that the model was trained on. */
const SURE = -0.25;
/** How much less likely a draft may be for each term that it gains, as a mean log probability per piece. */
const WORTH_OF_TERM = 0.05;

/** Below this mean, a phrase is so far from what the model knows that no hint would save its draft. */
const LOST = -1;

/** Lends the model the built-in termbase: a whole label is looked up, and a term in a sentence is suggested. */
export class TermbaseGuard {
  readonly #termbase: Termbase;
  readonly #attempts: Attempts;
  readonly #finder: TermFinder;

  constructor(termbase: Termbase, attempts: Attempts) {
    this.#termbase = termbase;
    this.#attempts = attempts;
    this.#finder = new TermFinder(termbase, attempts);
  }

  /** Nothing, unless the termbase has all of a sentence and the user's glossary none of it. */
  labelsOf(sentence: Sentence): Label[] | undefined {
    if (this.#attempts.glossary?.find(sentence.text).length) return undefined;
    const labels = labelsIn(sentence.text, this.#termbase, this.#finder.chooserFor(sentence));
    const isWordedOtherwise = (label: Label): boolean =>
      label.sense.use !== "link" &&
      isInExamples(sentence, label) &&
      !sentence.examples?.some(({ target }) => hasTerm(target, label.text, this.#termbase.to));
    return labels?.some(isWordedOtherwise) ? undefined : labels;
  }

  async lookUp(sentence: Sentence, labels: Label[]): Promise<Translation> {
    const terms = labels.filter(({ sense }) => sense.use !== "link").map(({ sense }) => termOf(sense));
    return this.#withSenseFlag(sentence, { ...(await this.#written(sentence, labels)), terms });
  }

  async #written(sentence: Sentence, labels: Protected[]): Promise<Translation> {
    const found = await this.#attempts.make(sentence, { labels });
    const result = { ...found, links: linkedByPlace(found, labels) };
    // French sets a space before these; the conventions put it back where it belongs.
    for (const { index } of [...found.text.matchAll(/ [:;?!](?= |$)/g)].reverse()) splice(result, index, index + 1, "");
    return result;
  }

  /** Mends the terms and words that the model's own draft has copied, garbled or guessed at. */
  async translate(sentence: Sentence, draftOwn: (sentence: Sentence) => Promise<Translation>): Promise<Translation> {
    const { text } = sentence;
    const words = text.split(" ").length;
    if (words > LONG_SENTENCE) return draftOwn(sentence);
    const own = await draftOwn({ ...sentence, align: true });
    const score = own.score ?? Number.NEGATIVE_INFINITY;
    const isUnsure = words <= SHORT_SENTENCE || score <= SURE;
    if (!isUnsure && !hasCopy(text, own)) return own;
    const found = this.#finder.in(sentence, own, isUnsure);
    const { wanted } = found;
    const gloss = wanted.length > 0 || score < SURE ? this.#glossOf(sentence, own) : undefined;
    const lacksWords = (draft: Translation): boolean =>
      !!gloss && lacksWordsOf(gloss, text, draft, this.#attempts.tokenizer);
    const isLost = score < LOST && lacksWords(own);
    const best = isLost || wanted.length === 0 ? own : await this.#mended(sentence, own, found, !gloss);
    const missing = wanted.filter((term) => !this.#finder.isIn(best, term));
    const hasMissing = ({ source }: Term): boolean => missing.some((term) => term.isRare && term.source === source);
    if (gloss && (lacksWords(best) || gloss.words.some(hasMissing))) {
      // The draft's doubts still hold for a gloss with words that are unknown, or belong to no field.
      const rating = gloss.hasUnknown || gloss.words.some(({ field }) => !field) ? own.rating : undefined;
      return { ...(await this.#written(sentence, gloss.labels)), terms: gloss.words.map(termOf), rating };
    }
    const lone = missing.find((term) => term.target && standsAlone(term, text));
    if (lone) return this.#asSuggested(sentence, lone);
    if (best === own) return this.#withSenseFlag(sentence, own);
    return copiesMore(text, best, own, this.#termbase.to) ? { ...best, flags: [...best.flags, "copied"] } : best;
  }

  /** Terms are written into an English draft where that can be done, which saves a second one. */
  async #mended(sentence: Sentence, own: Translation, found: Findings, mayTryTwice: boolean): Promise<Translation> {
    const { text } = sentence;
    const words = text.split(" ").length;
    const { draft, left } =
      this.#termbase.to === "en" ? substituted(own, found.wanted) : { draft: own, left: found.wanted };
    if (left.length === 0 && words > LABEL && severity(own.flags) === 0) return draft;
    const doubt = Math.max(
      0,
      ...left.map((term) => (isCopied(term, text, own) ? Number.POSITIVE_INFINITY : doubtAbout(term, own))),
    );
    if (words > SHORT_SENTENCE && doubt < DOUBT_PER_WORD * words)
      return left.length < found.wanted.length ? draft : own;
    if (this.#termbase.to !== "en") return this.#redrafted(sentence, own, found, mayTryTwice);
    const best = await this.#redrafted(sentence, own, found, mayTryTwice);
    // A new draft has new guesses, and a hint that the model has not taken may still have a place.
    const rest = best === own ? found.wanted.filter(({ isRare }) => isRare) : this.#finder.in(sentence, best).wanted;
    return rest.length > 0 ? substituted(best, rest).draft : best;
  }

  #glossOf(sentence: Sentence, own: Translation): Gloss | undefined {
    const { text, examples } = sentence;
    const { glossary, tokenizer } = this.#attempts;
    // A gloss would name both genders of "Mieterinnen und Mieter".
    if (this.#termbase.to !== "en" || examples || glossary?.find(text).length || /innen\b/.test(text)) return undefined;
    const chooser = this.#finder.chooserFor(sentence);
    const gloss = glossOf(text, this.#termbase, () => chooser.fields, commonWordsOf(text, own, tokenizer));
    return gloss?.words.some(chooser.isForbidden) ? undefined : gloss;
  }

  /** Suggests terms to the model, and keeps its new draft if that is as sound and as likely as its own. */
  async #redrafted(
    sentence: Sentence,
    own: Translation,
    { had, wanted }: Findings,
    mayTryTwice: boolean,
  ): Promise<Translation> {
    const { text } = sentence;
    const { to } = this.#termbase;
    // What is suggested only on the way through English cannot be looked for in the draft.
    const gainsOf = (draft: Translation): Suggestion[] =>
      wanted.filter((term) =>
        term.target ? this.#finder.isIn(draft, term) : draft !== own && !isCopied(term, text, draft),
      );
    const merit = (draft: Translation): number =>
      (draft.score ?? Number.NEGATIVE_INFINITY) + WORTH_OF_TERM * gainsOf(draft).length;
    const others = plainWordsIn(text).filter((word) => !wanted.some((term) => overlap(term, word)));
    const lostIn = (draft: Translation): number => others.filter((word) => isPassedOver(word, draft)).length;
    const inForm = wanted.map((term) => (to === "en" ? { ...term, target: inEnglishForm(term) } : term));
    let best = own;
    for (const replaces of mayTryTwice && text.split(" ").length <= SHORT_SENTENCE ? [true, false] : [true]) {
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

  /** Whether a draft says a word more often than the model's own draft and the new terms do together. */
  #echoes(draft: Translation, own: Translation, gains: Suggestion[]): boolean {
    const byStem = (text: string) => Map.groupBy(wordsOf(text, this.#termbase.to), ({ stem }) => stem);
    // The model tends to begin a long term twice: "supply and supply and installation".
    const long = gains.filter(({ target }) => target.split(" ").length > 2);
    const kept = alignedWords(own).filter((word) => !long.some((term) => word.shareOf(isWithin(term)) > 0.5));
    const before = byStem(kept.map(({ text }) => text).join(" "));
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
}
