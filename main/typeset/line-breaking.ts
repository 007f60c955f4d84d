import type { Language } from "../../shared/languages.ts";
import { hyphenPoints } from "./hyphenation.ts";
import { pieceOf, type Word, wordOf } from "./words.ts";

export interface Breaking {
  language: Language;
  justified: boolean;
  /** Whether a word that is longer than the line may be cut anywhere. */
  desperate: boolean;
}

/** Cuts a word so that its head is as long as fits: at its own hyphens and slashes, or by the language's rules. */
function divide(word: Word, room: number, language: Language, anywhere: boolean): [Word, Word] | undefined {
  for (let index = word.pieces.length - 1; index >= 0; index--) {
    const piece = word.pieces[index];
    const { text, style } = piece;
    if (piece.atom) continue;
    const isAddress = /[/@_]|\.\p{L}/u.test(text);
    const soft = isAddress
      ? []
      : [...text.matchAll(/\p{L}\p{Ll}{5,}/gu)].flatMap(({ 0: letters, index: at }) =>
          hyphenPoints(letters, language).map((point) => at + point),
        );
    const hard = [...text.matchAll(anywhere ? /.(?=.)/gu : /(?<=..)[-/](?=..)/g)].map(
      (match) => match.index + match[0].length,
    );
    for (const at of [...soft, ...hard].sort((a, b) => b - a)) {
      const head = wordOf([
        ...word.pieces.slice(0, index),
        pieceOf(text.slice(0, at) + (soft.includes(at) ? "-" : ""), style, piece),
      ]);
      if (head.width <= room)
        return [head, wordOf([pieceOf(text.slice(at), style, piece), ...word.pieces.slice(index + 1)], word.space)];
    }
  }
  return undefined;
}

export function widthOfLine(words: Word[]): number {
  return words.reduce(
    (width, word, index) => width + word.width + (index < words.length - 1 ? (word.space?.width ?? 0) : 0),
    0,
  );
}

/** A justified line may draw its spaces together by this share. */
const SQUEEZE = 0.15;
const TOLERANCE = 0.05;

/** Takes one line off the end of `pending`, which holds the words in reverse. The line may be too long if its one word is. */
export function takeLine(pending: Word[], room: number, { language, justified, desperate }: Breaking): Word[] {
  const line: Word[] = [];
  let [used, spaces] = [0, 0];
  for (let word = pending.pop(); word; word = pending.pop()) {
    if (used + word.width - (justified ? SQUEEZE * spaces : 0) <= room + TOLERANCE) {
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
        ? (divide(word, room - used, language, false) ??
          (desperate && line.length === 0 ? divide(word, room, language, true) : undefined))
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
