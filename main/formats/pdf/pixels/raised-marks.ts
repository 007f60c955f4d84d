import { type Box, chain, heightOf, transformBox, translation, widthOf } from "../../../../shared/geometry.ts";
import { type LineReading, type SeenCharacter, spellingOf } from "../../../engines/neural/inference/reader.ts";
import { last, range, splitWhere } from "../../../support/lists.ts";
import { type Crop, LINE } from "./line-image.ts";
import { inOrder } from "./misreadings.ts";
import { confidenceOf } from "./seen-line.ts";
import type { TextLine } from "./text-lines.ts";

/** In pixels of the line image: how far a mark stays above the baseline, its widest inner gap, and the least heights of two kinds. */
const CLEARANCE = 2;
const GAP = 6;
const BRACKET = 9;
const DIGIT = 5;
const INK = 0.35;
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const BRACKETED = /(?:\[[^[\]]+\] ?)*\[[^[\]]+\]|\(\w+\)|^\w+\)$/;

const DIGITS = /\d+(?:[,–-] ?\d+)*/;

const isBracketed = (mark: Box): boolean => heightOf(mark) >= BRACKET && widthOf(mark) > BRACKET;

const isDigitIn = ({ left, right }: Box, { text, column }: SeenCharacter): boolean =>
  /\d/.test(text) && column >= left && column < right;

/** Raised digits are too small in a line image to be told apart, and the brackets of [2] pass for more of them. */
export function findRaisedMarks({ ink, width }: Crop, { characters }: LineReading): Box[] {
  const isAfloat = ({ text, column }: SeenCharacter): boolean =>
    /\d/.test(text) && range(5).every((step) => ink[(LINE.baseline - CLEARANCE) * width + column + step - 2] <= INK);
  const raised = characters.filter(({ text }) => SUPERSCRIPTS.includes(text));
  const afloat = characters.filter(isAfloat);
  if (raised.length + afloat.length === 0) return [];
  const rowsAt = (column: number): number[] =>
    range(LINE.baseline + 4).filter((row) => row > 1 && ink[row * width + column] > INK);
  const inked = range(width)
    .map((column) => ({ column, rows: rowsAt(column) }))
    .filter(({ rows }) => rows.length > 0);
  const isRaised = (rows: number[]): boolean => last(rows) < LINE.baseline - CLEARANCE;
  const stretches = splitWhere(
    inked,
    ({ column, rows }, others) => isRaised(rows) !== isRaised(last(others).rows) || column - last(others).column > GAP,
  );
  return stretches.flatMap((stretch) => {
    const left = stretch[0].column;
    const right = last(stretch).column + 1;
    const rows = stretch.slice(-4).flatMap((column) => column.rows);
    const box = { left, right, top: Math.min(...rows), bottom: Math.max(...rows) + 1 };
    const holdsDigit =
      raised.some(({ column }) => column > left - 4 && column < right + 4) ||
      (isBracketed(box) && afloat.some((digit) => isDigitIn(box, digit)));
    return isRaised(stretch[0].rows) && holdsDigit && heightOf(box) >= DIGIT && widthOf(box) > 2 ? box : [];
  });
}

/** A bracket is about 0.9 of the font size high, and a fifth of that lies below the baseline. A digit is 0.7. */
export function lineOfMark(box: Box, { toFound, bend }: Crop): TextLine {
  const found = transformBox(box, chain(translation(0, bend?.[box.left] ?? 0), toFound));
  const [height, depth] = isBracketed(box) ? [0.9, 0.19] : [0.7, 0];
  const size = heightOf(found) / height;
  return { ...found, blobs: [], slope: 0, size, rise: heightOf(found), baseline: found.bottom - depth * size };
}

/** A mark that stays unread must not pass for a further digit of the number before it. */
function withDoubt({ characters, mask }: LineReading, box: Box): LineReading {
  return {
    mask,
    characters: characters.map((one) =>
      isDigitIn(box, one) ? { ...one, confidence: Math.min(one.confidence, 0.3) } : one,
    ),
  };
}

/** Puts the reading of a mark, as a line of its own, in the place of what the whole line's reading made of it. */
export function withMark(line: LineReading, box: Box, mark: LineReading): LineReading {
  const read = spellingOf(mark.characters);
  const { 0: text = "", index = 0 } = (isBracketed(box) && BRACKETED.exec(read)) || (DIGITS.exec(read) ?? {});
  const characters = mark.characters.slice(index, index + text.length);
  const isSure = mark.characters.length - text.length <= 2 && confidenceOf({ ...mark, characters }) >= 0.8;
  if (!isSure) return /[[\]]/.test(read) ? withDoubt(line, box) : line;
  const own = characters.map(
    (character, at): SeenCharacter => ({
      ...character,
      text: text.startsWith("[")
        ? character.text
        : character.text.replace(/\d/, (digit) => SUPERSCRIPTS[Number(digit)]),
      column: box.left + ((at + 0.5) * widthOf(box)) / text.length,
    }),
  );
  // A character is read up to two frames from its ink, and a bracket passes for an l or, less surely, a digit or capital.
  const isMisread = ({ text, column, confidence }: SeenCharacter): boolean => {
    const mayBeBracket = /[l!|]/.test(text) || (/[\dA-Z]/.test(text) && confidence < 0.85);
    const reach = SUPERSCRIPTS.includes(text) ? 8 : mayBeBracket ? 3 : -3;
    return column > box.left - reach && column < box.right + reach;
  };
  const rest = line.characters.filter((character) => !isMisread(character) && !isDigitIn(box, character));
  const mask = line.mask.slice();
  for (let column = box.left; column < box.right; column++)
    mask.fill(1, column * LINE.height + box.top, column * LINE.height + box.bottom);
  return { mask, characters: inOrder([...rest, ...own]) };
}
