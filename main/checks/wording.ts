import { isCitation } from "../language/citations.ts";
import { isInTarget } from "../language/detect-language.ts";
import { spokenLength } from "../language/writing.ts";
import { type Check, quoted } from "./check.ts";
import { surplusStutters } from "./repetition.ts";

const A_WORD = /\p{L}\p{L}|\p{Lo}|(?<!\S)\p{L}(?!\S)/u;
const MOST_STUTTERS = 3;

export const length: Check = (texts) => {
  const { source, target } = texts;
  const ratio = (spokenLength(target) + 12) / (spokenLength(source) + 12);
  const lostAllWords = A_WORD.test(source) && !A_WORD.test(target);
  if (lostAllWords || ratio < (spokenLength(source) < 50 ? 0.42 : 0.52))
    return { text: "The translation is much shorter than the source" };
  const isPadded = ratio > 1.9 || surplusStutters(texts).length > MOST_STUTTERS;
  return isPadded && { text: "The translation is much longer than the source" };
};

/** A model that is at a loss writes the title of an act, or a debate's language mark. */
export const invented: Check = ({ source, target }) => {
  if (/\p{Lu}{2}|\p{Lo}{2}/u.test(source)) return false;
  const loud = target.match(/\b\p{Lu}{5,}\b|(?<=^[-– ]*)\(\p{Lu}{2}\)/gu) ?? [];
  const words = loud.filter((word) => !source.toUpperCase().includes(word));
  return words.length > 0 && { text: `The source has nothing for ${quoted(words)}`, words };
};

export const inconsistent: Check = ({ elsewhere = [] }) =>
  elsewhere.length > 0 && {
    text: `The same source is translated elsewhere as ${quoted(elsewhere.slice(-2))}`,
    wanted: elsewhere.slice(-2),
  };

/** Marks that end a sentence alike in different scripts. */
const ENDS = [".。।۔", "?？؟", "!！", ":：", ";；؛", ",，、،"];

function endOf(text: string): number {
  const mark = text.replace(/[\s\ufffc"'“”„‘’«»)\]」』]+$/u, "").at(-1) ?? " ";
  return ENDS.findIndex((marks) => marks.includes(mark));
}

export const punctuation: Check = ({ source, target }) =>
  endOf(source) !== endOf(target) && { text: "The end punctuation differs from the source" };

export const copied: Check = ({ source, target, pair }) =>
  source === target &&
  pair.from !== pair.to &&
  !isCitation(source) &&
  /\p{Ll}{3} \p{Ll}{3,}(?![\p{L}:.@])/u.test(source) &&
  !isInTarget(source, pair) && { text: "The translation is the same as the source" };
