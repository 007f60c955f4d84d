import type { Range } from "../../../language/sentences.ts";
import { once } from "../../../support/lists.ts";
import type { Pieces } from "../inference/vocabulary.ts";
import { alignedWords, isWithin } from "./aligned-words.ts";
import { doubtAbout, nonWordsIn } from "./doubt.ts";
import type { Gloss } from "./gloss.ts";
import type { Translation } from "./sentence.ts";
import { hasTerm } from "./suggestions.ts";

/** A word of fewer pieces is one that the model knows better than any list. */
const RARE = 3;
const SHARE = 0.5;
/** The doubt below which a common word's translation is taken from the draft, and above which a rare one's is a guess. */
const DOUBT = { sure: 1, guess: 1.5 };

const usual = (word: string): string => (/\p{Lu}{2}/u.test(word) ? word.toLowerCase() : word);
const piecesOf = (word: string, tokenizer: Pieces): number =>
  [...word].every((letter) => letter === " " || tokenizer.knows(letter)) ? tokenizer.encode(word).length : word.length;

/** The model's own English for a common word of a phrase, where it is sure of it. */
export function commonWordsOf(
  text: string,
  draft: Translation,
  tokenizer: Pieces,
): (word: Range) => string | undefined {
  const written = once(() => alignedWords(draft));
  return (word) => {
    if (piecesOf(usual(text.slice(word.start, word.end)), tokenizer) >= RARE || doubtAbout(word, draft) > DOUBT.sure)
      return undefined;
    const own = written().filter(
      ({ text, shareOf }) =>
        text.length > 2 && !/^(?:the|and|for|with)$/i.test(text) && shareOf(isWithin(word)) > SHARE,
    );
    return own.length === 1 && !text.includes(own[0].text) ? own[0].text.toLowerCase() : undefined;
  };
}

/** Whether a draft has dropped, copied, garbled or guessed at a rare word that the gloss has. */
export function lacksWordsOf({ words, isTotal }: Gloss, text: string, draft: Translation, tokenizer: Pieces): boolean {
  if (isTotal && !/^total\b/i.test(draft.text)) return true;
  const garbled = nonWordsIn(draft, "en").filter(
    ({ text }) => !words.some(({ target }) => hasTerm(target, text, "en")),
  );
  const accounted = alignedWords(draft).filter(({ text }) => text.length > 3).length;
  return words.some((word) => {
    const parts = word.target.split(" ").filter((part) => part.length > 2);
    if (parts.every((part) => hasTerm(draft.text, part, "en"))) return false;
    if (garbled.some(({ shareOf }) => shareOf(isWithin(word)) > SHARE / 2)) return true;
    const doubt = doubtAbout(word, draft);
    if (piecesOf(usual(text.slice(word.start, word.end)), tokenizer) < RARE)
      return doubt === Number.POSITIVE_INFINITY && accounted < words.length;
    return doubt > DOUBT.guess || accounted < words.length;
  });
}
