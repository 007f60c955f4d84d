import type { Language } from "../../../../shared/languages.ts";
import { isEveryday, isProperNoun } from "../../../language/lexicon.ts";
import type { Range } from "../../../language/sentences.ts";
import { sum } from "../../../support/lists.ts";
import { type AlignedWord, alignedWords } from "./aligned-words.ts";
import type { Translation } from "./sentence.ts";
import type { Suggestion } from "./suggestions.ts";

/** A piece of a draft translates the words that have this much of its attention. */
const ATTENTION = 0.15;
/**
 * How much the model must doubt its own wording of a term before the termbase's is suggested. It tells a common
 * word's sense better than any list, and a compound often means more than its parts.
 */
const DOUBT_OF_RARE = 0.3;
const DOUBT_OF_COMMON = 2.2;
/** The share of that which is enough for a term of the document's field, or for one that stands alone. */
const SHARE_IF_LIKELY = 0.5;
/** A longer sentence gives the model more to go by, and costs more to translate again. */
const DOUBT_PER_WORD = 0.02;

const SHORTEST_WORD = 4;

/** The negative log probability of the pieces that translate a stretch of the source; infinite if there are none. */
export function doubtAbout({ start, end }: Range, { links }: Translation): number {
  const shares = links.map(({ sources }) =>
    sum(sources.map(({ at, weight }) => (at >= start && at < end ? weight : 0))),
  );
  if (sum(shares) < ATTENTION) return Number.POSITIVE_INFINITY;
  return -sum(links.map(({ logProbability = 0 }, index) => (shares[index] >= ATTENTION ? logProbability : 0)));
}

/** Whether nothing in a draft translates a stretch of the source. */
export const isPassedOver = (range: Range, draft: Translation): boolean => !Number.isFinite(doubtAbout(range, draft));

/** The words of a draft that its language does not have, and that are no names or codes. */
export function nonWordsIn(draft: Translation, language: Language): AlignedWord[] {
  const isGuess = ({ start, end }: Range): boolean =>
    draft.links.some(
      (link) => link.start < end && link.end > start && !link.verbatim && link.logProbability !== undefined,
    );
  return alignedWords(draft).filter(
    (word) =>
      word.text.length >= SHORTEST_WORD &&
      /\p{Ll}/u.test(word.text) &&
      isGuess(word) &&
      !isEveryday(word.text, language) &&
      !isProperNoun(word.text),
  );
}

/** Whether a draft has a long word of its source. */
export const hasCopy = (source: string, { text }: Translation): boolean =>
  !!source.match(/\p{L}{6,}/gu)?.some((word) => text.includes(word));

/** A model that is busy copying hints may copy a word that it translated before, and be sure of it. */
export function copiesMore(source: string, draft: Translation, first: Translation, language: Language): boolean {
  return (source.match(/\p{L}\p{Ll}{4,}/gu) ?? []).some(
    (word) =>
      alignedWords(draft).some(({ text }) => text === word) &&
      !first.text.includes(word) &&
      !draft.terms?.some(({ target }) => target.toLowerCase().includes(word.toLowerCase())) &&
      !isEveryday(word, language) &&
      !isProperNoun(word),
  );
}

export const standsAlone = ({ start, end }: Range, source: string): boolean =>
  !/\p{L}/u.test(source.slice(0, start) + source.slice(end));

/** Whether a draft has left a term untranslated. Within a sentence, a common word may be the same in both languages. */
export function isCopied(term: Suggestion, source: string, draft: Translation): boolean {
  const mayBeCognate = !term.isRare && !term.parts && !standsAlone(term, source);
  return !mayBeCognate && draft.text.includes(source.slice(term.start, term.end));
}

/** Where the model is sure of other words than the termbase's, they are mostly as good. */
export function isInDoubt(term: Suggestion, source: string, draft: Translation): boolean {
  const share = term.isInField || standsAlone(term, source) ? SHARE_IF_LIKELY : 1;
  const needed = share * (term.isRare ? DOUBT_OF_RARE : DOUBT_OF_COMMON) + DOUBT_PER_WORD * source.split(" ").length;
  return doubtAbout(term, draft) >= needed;
}
