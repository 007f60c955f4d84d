import { LANGUAGES, type Language, type Script } from "../../shared/languages.ts";
import { once } from "../support/lists.ts";
import { UNSPACED } from "../support/scripts.ts";

const HAN = "\\p{scx=Han}";
const LETTERS: Record<Script, RegExp> = {
  Latn: /\p{sc=Latin}/u,
  Grek: /\p{sc=Greek}/u,
  Cyrl: /\p{sc=Cyrillic}/u,
  Arab: /\p{scx=Arabic}/u,
  Hebr: /\p{scx=Hebrew}/u,
  Deva: /\p{scx=Devanagari}/u,
  Thai: /\p{scx=Thai}/u,
  Hans: new RegExp(HAN, "u"),
  Hant: new RegExp(HAN, "u"),
  Jpan: new RegExp(`[${HAN}\\p{scx=Hiragana}\\p{scx=Katakana}]`, "u"),
  Kore: new RegExp(`[${HAN}\\p{scx=Hangul}]`, "u"),
};

/** Whether any of a text is in a language's script. Serbian has two. */
export function hasScriptOf(text: string, language: Language): boolean {
  return LETTERS[LANGUAGES[language].script].test(text) || (language === "sr" && LETTERS.Latn.test(text));
}

/** The inside of a character class for the letters of scripts that set no spaces between words. */
const UNSPACED_LETTERS = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}ー";

/** A word; or, where no spaces show the words, one letter. It needs the flag v. */
export const WORD = `[${UNSPACED_LETTERS}]\\p{M}*|[[\\p{L}\\p{M}]--[${UNSPACED_LETTERS}]]+`;

/** About how many Latin letters it would take to say the same. */
export function spokenLength(text: string): number {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  return (
    text.length +
    2 * count(/\p{sc=Han}/gu) +
    1.2 * count(/\p{sc=Hangul}/gu) +
    0.5 * count(/[\p{sc=Hiragana}\p{sc=Katakana}]/gu)
  );
}

const segmenter = once(() => new Intl.Segmenter(undefined, { granularity: "word" }));

/** The words and marks of a text that has no spaces to find them by. */
export const segmentsOf = (text: string): Intl.SegmentData[] => [...segmenter().segment(text)];

/** Words of at least two letters, or of one that is a syllable. */
export function countWords(text: string): number {
  if (UNSPACED.test(text)) return segmentsOf(text).filter(({ segment }) => /\p{L}/u.test(segment)).length;
  return text.match(/\p{L}[\p{L}\p{M}]+/gu)?.length ?? 0;
}

/** Chinese and Japanese set no space after their punctuation, or between their own characters. */
const RUNS_ON = /(?:[。，、；：！？].|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{2})$/u;

/** Whether a space goes between two sentences or clauses. */
export const needsSpace = (before: string, after: string): boolean => !RUNS_ON.test(before.slice(-1) + after[0]);
