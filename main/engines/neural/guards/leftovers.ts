import type { Language } from "../../../../shared/languages.ts";
import { capitalise, lower } from "../../../language/casing.ts";
import type { Pieces } from "../inference/vocabulary.ts";
import type { Translation } from "./sentence.ts";

export interface Leftover {
  word: string;
  /** Whether it could be a name, which is right to stay even if it means something. */
  mayBeName: boolean;
}

/** A heading or a label has no more words than this. */
const HEADING_WORDS = 12;
/** In a heading, a word beside one of these is taken for a noun. */
const BESIDE_NOUNS = /^(?:und|de[rsm]|die|das|im|zu[rm]|and|the|et|les?|la|du|și)$/i;

/** The everyday words that stand in both source and translation, other than those that were protected. */
export function leftoversOf(
  source: string,
  { text, links }: Translation,
  tokenizer: Pieces,
  from: Language,
): Leftover[] {
  const isProtected = (at: number): boolean =>
    links.some(({ start, end, verbatim }) => verbatim && at >= start && at < end);
  const written = new Set(
    [...text.matchAll(/\p{L}+/gu)].filter(({ index }) => !isProtected(index)).map(([word]) => word),
  );
  const words = source.match(/\p{L}+/gu) ?? [];
  const isHeading = words.length <= HEADING_WORDS && !/[.!?]$/.test(source);
  const isCapitalCopy = (word = ""): boolean => written.has(word) && word !== lower(word);
  const isEveryday = (word: string): boolean =>
    [lower(word), capitalise(lower(word))].some(
      (form) => [...form].every((letter) => tokenizer.knows(letter)) && tokenizer.encode(form).length <= 2,
    );
  return words.flatMap((word, index) => {
    if (word.length < 3 || !written.has(word) || (word.length < 6 && !/\p{Ll}/u.test(word)) || !isEveryday(word))
      return [];
    const inRow = isCapitalCopy(words[index - 1]) || isCapitalCopy(words[index + 1]);
    // German capitalises no phrase, so there a row of copied capitals is somebody's name for sure.
    if (inRow && from === "de" && word !== lower(word)) return [];
    const isNoun = [words[index - 1], words[index + 1]].some((other = "") => BESIDE_NOUNS.test(other));
    return { word, mayBeName: word !== lower(word) && (!isHeading || inRow || !isNoun) };
  });
}
