import { widthOf } from "../../../../shared/geometry.ts";
import { type LineReading, spellingOf } from "../../../engines/neural/inference/reader.ts";
import { confidenceOf } from "./seen-line.ts";
import type { TextLine } from "./text-lines.ts";

/**
 * Where a line lies: among other print of its size, apart from that, or where text is unlikely, as in a picture or
 * across the page's direction.
 */
export type Company = "print" | "alone" | "unlikely";

/** The confidence that a line needs, by its least number of letters. Short readings come easily from specks. */
const NEEDED: [letters: number, Record<Company, number>][] = [
  [20, { print: 0.72, alone: 0.72, unlikely: 0.8 }],
  [8, { print: 0.72, alone: 0.8, unlikely: 0.86 }],
  [3, { print: 0.75, alone: 0.87, unlikely: 0.92 }],
  [0, { print: 0.82, alone: 0.93, unlikely: 0.97 }],
];

const countLetters = (text: string): number => text.match(/[\p{L}\p{N}]/gu)?.length ?? 0;

/** A fence or a bar code reads as a row of like letters. */
export function isVaried(text: string): boolean {
  return new Set(text.toLowerCase().replace(/[^\p{L}\p{N}]|[il1]/gu, "")).size >= Math.min(3, countLetters(text) - 2);
}

export function isText(reading: LineReading, line: TextLine, company: Company): boolean {
  const text = spellingOf(reading.characters);
  const letters = countLetters(text);
  const isWary = company === "unlikely";
  const [, needed] = NEEDED.find(([least]) => letters >= least) ?? NEEDED[0];
  const span = (reading.characters.at(-1)?.column ?? 0) - (reading.characters[0]?.column ?? 0);
  const fillsLine =
    text.length > (0.5 * widthOf(line)) / line.size || (company === "print" && letters >= 3 && text.length > span / 40);
  // An amount may well be mostly noughts.
  const isFigure = !isWary && /^\D{0,4}\d+(?:[.,/]\d+)+/.test(text);
  const hasSubstance = isWary ? letters >= 3 || /^[02-9]\d?$/.test(text) : letters > 0 || /^[•■–—-]$/.test(text);
  return confidenceOf(reading) >= needed[company] && fillsLine && (isFigure || isVaried(text)) && hasSubstance;
}

/** Whether a line that is no text to the reader still looks like writing, unlike a rule, a bar code or a picture's specks. */
export function looksWritten(reading: LineReading, line: TextLine): boolean {
  const text = spellingOf(reading.characters);
  const isRepeated = text.length > 5 && (!isVaried(text) || countLetters(text) < 0.3 * text.length);
  return line.blobs.length >= 8 && widthOf(line) > 5 * line.size && !isRepeated && confidenceOf(reading) > 0.5;
}
