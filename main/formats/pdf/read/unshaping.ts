import { middleOf, widthOf } from "../../../../shared/geometry.ts";
import { last, splitWhere } from "../../../support/lists.ts";
import { BEYOND_EUROPE, IDEOGRAPHIC, RIGHT_TO_LEFT } from "../../../support/scripts.ts";
import { inColumn, type Letter, spokenText } from "./letters.ts";

/** Forms that fonts map their glyphs to, though nobody types them: radicals, joined and vertical forms, wide figures. */
const FORMS = /[\u2f00-\u2fd5\ufb1d-\ufdfb\ufe70-\ufefc０-９Ａ-Ｚａ-ｚ]/g;
const UPRIGHT = "︐︑︒︓︔︕︖︙︱︵︶︷︸︹︺︻︼︽︾︿﹀﹁﹂﹃﹄";
const LEVEL = "，、。：；！？…—（）｛｝〔〕【】《》〈〉「」『』";

function tidy(letter: Letter): void {
  // Our own files list a right-to-left letter's marks from the left.
  const { text } = letter;
  const isReversed = /^[\p{M}\u200c\u200d]+[\p{L}\p{P}]$/u.test(text) && RIGHT_TO_LEFT.test(text);
  letter.text = (isReversed ? [...text].reverse().join("") : text)
    .replace(FORMS, (form) => form.normalize("NFKC").trim())
    .replace(/[︐-﹄]/, (form) => LEVEL[UPRIGHT.indexOf(form)] ?? form);
}

const isMark = ({ text, glyph }: Letter): boolean =>
  (text ? /^[\p{Mn}\u200c\u200d]+$/u.test(text) : glyph.width === 0) && !glyph.show.font.traits.special;

/** In right-to-left text a mark may be drawn before its letter or after it, so its place must tell. */
function attachMarks(letters: Letter[]): Letter[] {
  const kept: Letter[] = [];
  for (const [index, mark] of letters.entries()) {
    const bears = (other: Letter | undefined): other is Letter =>
      !!other &&
      /\p{L}/u.test(other.text) &&
      !other.glyph.show.font.traits.special &&
      Math.abs(other.baseline - mark.baseline) < other.size;
    const distance = (other: Letter): number =>
      Math.abs(mark.left + 0.1 * mark.size - middleOf(other)) - widthOf(other) / 2;
    const next = isMark(mark) ? letters.slice(index + 1, index + 5).find((other) => !isMark(other)) : undefined;
    const [base] = (isMark(mark) ? [kept.at(-1), next && RIGHT_TO_LEFT.test(next.text) ? next : undefined] : [])
      .filter(bears)
      .sort((a, b) => distance(a) - distance(b));
    if (!base) {
      kept.push(mark);
      continue;
    }
    base.text += mark.text;
    base.indices.push(...mark.indices);
    if (base === next) base.space ??= mark.space;
  }
  return kept;
}

/** Without /ActualText, Devanagari shows a short i before the consonants that it follows, and an r after those that it leads. */
function restoreSyllables(letters: Letter[]): Letter[] {
  const moved = new Set<Letter>();
  const isBare = (at: number, text: string): boolean => letters[at].text === text && !spokenText(letters[at].glyph);
  for (let at = 0; at < letters.length; at++) {
    const isReph = at > 0 && isBare(at, "र्") && letters[at].glyph.width < 0.1;
    let other = isReph ? at - 1 : at + 1;
    if (isReph) while (other > 0 && !/^\p{L}/u.test(letters[other].text)) other--;
    else if (isBare(at, "ि") && letters[other])
      while (other < letters.length - 1 && letters[other].text.endsWith("्")) other++;
    else continue;
    const { text } = letters[other];
    letters[other].text = isReph ? `र्${text}` : text.replace(/[ँं]?$/, "ि$&");
    letters[other].indices.push(...letters[at].indices);
    if (!isReph) Object.assign(letters[at + 1], { left: letters[at].left, space: letters[at].space });
    moved.add(letters[at]);
  }
  return letters.filter((letter) => !moved.has(letter));
}

/** Two full-width marks in a row are drawn over each other's blank halves. */
function partMarks(letters: Letter[]): Letter[] {
  for (const [index, next] of letters.slice(1).entries()) {
    const letter = letters[index];
    const overlap = (letter.right - next.left) / next.size;
    const isWideMark = (one: Letter): boolean => /^\p{P}$/u.test(one.text) && widthOf(one) > 0.9 * one.size;
    if (overlap < 0.2 || overlap > 0.7 || Math.abs(letter.baseline - next.baseline) > 0.1 * next.size) continue;
    if (isWideMark(next)) next.left = letter.right;
    else if (isWideMark(letter)) letter.right = next.left;
  }
  return letters;
}

/** Files draw right-to-left text in either order, by the letter or by the word. */
function fromTheLeft(line: Letter[]): Letter[] {
  if (!line.some(({ text }) => RIGHT_TO_LEFT.test(text))) return line;
  const spaces = line.flatMap(({ space }) => space ?? []).sort((a, b) => a - b);
  return line
    .toSorted((a, b) => a.left - b.left)
    .map((letter) => {
      const passed = spaces.findIndex((space) => space > middleOf(letter));
      return { ...letter, space: spaces.splice(0, passed < 0 ? spaces.length : passed).at(-1) };
    });
}

const FEWEST_IN_COLUMN = 3;

/** Vertical writing is often drawn with a horizontal font, each character under the last, and Latin words on their side. */
function standUp(letters: Letter[]): Letter[] {
  const isSquare = (letter: Letter): boolean => /^.$/u.test(letter.text) && widthOf(letter) > 0.9 * letter.size;
  const isUnder = (letter: Letter, above: Letter): boolean =>
    letter.angle === above.angle &&
    Math.abs(letter.left - above.left) < 0.15 * above.size &&
    Math.abs((letter.baseline - above.baseline) / above.size - 0.9) < 0.45 &&
    [letter, above].every(isSquare);
  const stacks = splitWhere(letters, (letter, stack) => !isUnder(letter, last(stack)));
  const stood = (stack: Letter[]): Letter[] =>
    stack.map((letter) => inColumn(letter, letter.baseline - 0.88 * letter.size, middleOf(letter)));
  // The cells of a table stand further apart than this.
  const isColumn = (stack: Letter[]): boolean =>
    stack.length >= FEWEST_IN_COLUMN &&
    last(stack).baseline - stack[0].baseline < 1.1 * (stack.length - 1) * stack[0].size &&
    stack.some(({ text }) => IDEOGRAPHIC.test(text));
  if (!stacks.some(isColumn)) return letters;
  const found = stacks.map((stack) => (isColumn(stack) ? stood(stack) : stack));
  // A short stack belongs to the column that it is drawn next to.
  const indices = [...stacks.keys()];
  for (const index of [...indices, ...indices.toReversed()]) {
    const stack = stacks[index];
    const own = stood(stacks[index]);
    const adjoins = (other: Letter | undefined): boolean =>
      other?.angle === own[0].angle && Math.abs(other.baseline - own[0].baseline) < 2 * other.size;
    if (isSquare(stack[0]) && [found[index - 1]?.at(-1), found[index + 1]?.[0]].some(adjoins)) found[index] = own;
  }
  return found.flat();
}

/** Undoes what setting a text did to its characters. Right-to-left letters come back in their order from the left. */
export function unshape(letters: Letter[]): Letter[] {
  if (!letters.some(({ text }) => text >= "\u0300" && (BEYOND_EUROPE.test(text) || /^\p{Mn}/u.test(text))))
    return letters;
  for (const letter of letters) tidy(letter);
  const lines = splitWhere(
    partMarks(standUp(restoreSyllables(attachMarks(letters)))),
    (letter, [first]) => letter.angle !== first.angle || Math.abs(letter.baseline - first.baseline) > 0.6 * first.size,
  );
  return lines.flatMap(fromTheLeft);
}

/** A word as it would be typed: without the strokes that justify Arabic, and with Thai's "am" as one character. */
export const spelled = (word: string): string =>
  word.replace(/(?<=.)\u0640+(?=.)/g, "").replace(/\u0e4d([่-๋]?)[าำ]/g, "$1ำ");
