import { last, once } from "../../../support/lists.ts";
import { hyphenPoints } from "./hyphenation.ts";
import { pieceOf, type Word, wordOf } from "./words.ts";

export interface Breaking {
  locale: string;
  justified: boolean;
  /** Whether a word that is longer than the line may be cut anywhere. */
  desperate: boolean;
}

/** Where a text may be cut with a hyphen. Soft hyphens that someone has typed overrule the language's rules. */
function softPoints(text: string, locale: string): number[] {
  if (text.includes("\u00ad")) return [...text.matchAll(/\u00ad(?=.)/g)].map(({ index }) => index + 1);
  if (/[/@_]|\.\p{L}/u.test(text)) return [];
  return [...text.matchAll(/\p{L}\p{Ll}{5,}|\p{Lu}{12,}/gu)].flatMap(({ 0: letters, index: at }) =>
    hyphenPoints(letters, locale).map((point) => at + point),
  );
}

const graphemes = once(() => new Intl.Segmenter("und"));

/** Where a text may be cut as it is: at its own hyphens and slashes, and in justified Korean between syllables. */
function hardPoints(text: string, justified: boolean): number[] {
  const pattern = justified ? /(?<=..)[-/](?=..)|[가-힣](?=[가-힣])/g : /(?<=..)[-/](?=..)/g;
  return [...text.matchAll(pattern)].map(({ index }) => index + 1);
}

/** Cuts a word so that its head is as long as fits. */
function divide(word: Word, room: number, breaking: Breaking, anywhere: boolean): [Word, Word] | undefined {
  for (let index = word.pieces.length - 1; index >= 0; index--) {
    const piece = word.pieces[index];
    const { text, style } = piece;
    const before = word.pieces.slice(0, index);
    const after = word.pieces.slice(index + 1);
    if (anywhere && after.length > 0 && wordOf([...before, piece]).width <= room)
      return [wordOf([...before, piece]), wordOf(after, word.space)];
    if (piece.atom || piece.missing) continue;
    const soft = softPoints(text, breaking.locale);
    const hard = anywhere
      ? [...graphemes().segment(text)].slice(1).map((grapheme) => grapheme.index)
      : hardPoints(text, breaking.justified);
    for (const at of [...soft, ...hard].sort((a, b) => b - a)) {
      const head = wordOf([...before, pieceOf(text.slice(0, at) + (soft.includes(at) ? "-" : ""), style, piece)]);
      if (head.width <= room) return [head, wordOf([pieceOf(text.slice(at), style, piece), ...after], word.space)];
    }
  }
  return undefined;
}

export function widthOfLine(words: Word[]): number {
  return words.reduce(
    (width, word, index) => width + word.width + (index < words.length - 1 ? (word.space?.width ?? 0) : 0),
    -last(words).blank,
  );
}

/** A justified line may draw its spaces together by this share. */
const SQUEEZE = 0.15;
const TOLERANCE = 0.05;

/** Takes one line off the end of `pending`, which holds the words in reverse. The line may be too long if its one word is. */
export function takeLine(pending: Word[], room: number, breaking: Breaking): Word[] {
  const { justified, desperate } = breaking;
  const line: Word[] = [];
  let used = 0;
  let spaces = 0;
  for (let word = pending.pop(); word; word = pending.pop()) {
    if (used + word.width - word.blank - (justified ? SQUEEZE * spaces : 0) <= room + TOLERANCE) {
      line.push(word);
      used += word.width + (word.space?.width ?? 0);
      spaces += word.space?.width ?? 0;
      continue;
    }
    const loose = justified
      ? room - used > 1.1 * spaces
      : room > 15 * word.pieces[0].style.size && room - used > 0.3 * room;
    const parts =
      line.length === 0 || (loose && pending.length > 0)
        ? (divide(word, room - used, breaking, false) ??
          (desperate && line.length === 0 ? divide(word, room, breaking, true) : undefined))
        : undefined;
    if (parts) {
      pending.push(parts[1]);
      return [...line, parts[0]];
    }
    if (line.length === 0) return [word];
    pending.push(word);
    break;
  }
  return line;
}
