import { widthOf } from "../../../../shared/geometry.ts";
import { last, splitWhere } from "../../../support/lists.ts";
import type { Run } from "../page.ts";

/** Words that a text layer spells otherwise than a reader reads them. */

const FEWEST_SPACED_LETTERS = 4;
/** The share of a font's words that have a capital after a small letter, from which its capitals mean nothing. */
const JUMBLED = 0.3;

const isLetter = ({ text, fixed }: Run): boolean => !fixed && /^\p{LC}$/u.test(text);

function isSpacedWord(letters: Run[]): boolean {
  const text = letters.map((run) => run.text).join("");
  const isAlphabet = [...text].every((letter, at) => at === 0 || letter.charCodeAt(0) === text.charCodeAt(at - 1) + 1);
  const isCased = /^(?:\p{Lu}?\p{Ll}+|\p{Lu}+)$/u.test(text);
  return isCased && !isAlphabet && new Set(text).size > 2 && /[aeiouyäöüéèаеиоуαεηιο]/i.test(text);
}

/** Typists stress a word by putting a space after each letter, and more between two such words. */
export function withSpacedWordsJoined(runs: Run[]): Run[] {
  const gapBefore = (run: Run, before: Run): number => (run.left - before.right) / run.style.size;
  const follows = (run: Run, before: Run): boolean =>
    isLetter(run) && isLetter(before) && run.style === before.style && gapBefore(run, before) < 0.72;
  return splitWhere(runs, (run, others) => !follows(run, last(others))).flatMap((letters) => {
    if (letters.length < FEWEST_SPACED_LETTERS) return letters;
    const narrowest = Math.min(...letters.slice(1).map((run, at) => gapBefore(run, letters[at])));
    const words = splitWhere(letters, (run, word) => gapBefore(run, last(word)) > 1.5 * narrowest);
    if (!words.some((word) => word.length >= FEWEST_SPACED_LETTERS && isSpacedWord(word))) return letters;
    return words.map((word) => ({
      ...word[0],
      text: word.map(({ text }) => text).join(""),
      right: last(word).right,
      glyphs: word.flatMap(({ glyphs = [] }) => glyphs),
    }));
  });
}

/** A font of small capitals may name each as a capital or as a small letter, by chance: "spenDen". */
export function evenSmallCapitals(runs: Run[]): void {
  const words = runs.filter((run) => !run.fixed && /^\p{LC}{3,}$/u.test(run.text) && widthOf(run) > 0);
  const isJumbled = ({ text }: Run): boolean => /\p{Ll}\p{Lu}/u.test(text);
  for (const own of Map.groupBy(words, ({ style }) => `${style.font} ${style.size}`).values()) {
    const jumbled = own.filter(isJumbled);
    // In names such as "JavaScript" a letter is a capital in one place and small in another.
    const inner = own.map(({ text }) => text.slice(1)).join("");
    const isByLetter = (inner.match(/\p{Lu}/gu) ?? []).every((capital) => !inner.includes(capital.toLowerCase()));
    const startsSmall = jumbled.some(({ text }) => /^\p{Ll}{2}/u.test(text));
    if (
      jumbled.length < JUMBLED * own.length ||
      !(startsSmall || (isByLetter && jumbled.length > 2)) ||
      own[0].style.family === "mono"
    )
      continue;
    for (const run of own) run.text = run.text.toUpperCase();
  }
}
