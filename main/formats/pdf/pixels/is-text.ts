import { heightOf, middleOf, widthOf } from "../../../../shared/geometry.ts";
import { type LineReading, spellingOf } from "../../../engines/neural/inference/reader.ts";
import { sum } from "../../../support/lists.ts";
import { hasStrokes } from "./letter-size.ts";
import { confidenceOf } from "./seen-line.ts";
import { baselineAt, type TextLine } from "./text-lines.ts";

/**
 * Where a line lies: among other print of its size, apart from that, or where text is unlikely, as in a picture or
 * across the page's direction. What is far fainter than the rest is mostly another page that shows through.
 */
export type Company = "print" | "alone" | "unlikely" | "faint";

export const isWary = (company: Company): boolean => company === "unlikely" || company === "faint";

/** The confidence that a line needs, by its least number of letters. Short readings come easily from specks. */
const NEEDED: [letters: number, Record<Company, number>][] = [
  [20, { print: 0.72, alone: 0.72, unlikely: 0.8, faint: 0.93 }],
  [8, { print: 0.72, alone: 0.8, unlikely: 0.86, faint: 0.95 }],
  [3, { print: 0.75, alone: 0.87, unlikely: 0.92, faint: 0.98 }],
  [0, { print: 0.82, alone: 0.93, unlikely: 0.97, faint: 1 }],
];

const countLetters = (text: string): number => text.match(/[\p{L}\p{N}]/gu)?.length ?? 0;

/** A fence or a bar code reads as a row of like letters. */
export function isVaried(text: string): boolean {
  return new Set(text.toLowerCase().replace(/[^\p{L}\p{N}]|[il1]/gu, "")).size >= Math.min(3, countLetters(text) - 2);
}

export function isText(reading: LineReading, line: TextLine, company: Company): boolean {
  const text = spellingOf(reading.characters);
  const letters = countLetters(text);
  const [, needed] = NEEDED.find(([least]) => letters >= least) ?? NEEDED[0];
  const span = (reading.characters.at(-1)?.column ?? 0) - (reading.characters[0]?.column ?? 0);
  const fillsLine =
    text.length > (0.5 * widthOf(line)) / line.size || (company === "print" && letters >= 3 && text.length > span / 40);
  // An amount may well be mostly noughts.
  const isFigure = !isWary(company) && /^\D{0,4}\d+(?:[.,/]\d+)+/.test(text);
  const hasSubstance = isWary(company)
    ? letters >= 3 || /^[02-9]\d?$/.test(text)
    : letters > 0 || /^[•■–—-]$/.test(text);
  return confidenceOf(reading) >= needed[company] && fillsLine && (isFigure || isVaried(text)) && hasSubstance;
}

/** Whether a line that is no text to the reader still looks like writing, unlike a rule, a bar code or a picture's specks. */
export function looksWritten(reading: LineReading, line: TextLine, company: Company): boolean {
  const text = spellingOf(reading.characters);
  const isRepeated = !isVaried(text) || countLetters(text) < 0.3 * text.length;
  // Stars that touch read as x or k among the others.
  const isRule = isRepeated && (confidenceOf(reading) > 0.6 || text.includes("**"));
  if (isWary(company) || (text.length > 5 && isRule)) return false;
  const tall = line.blobs.filter((blob) => heightOf(blob) > 0.3 * line.size);
  const stroked = tall.filter(hasStrokes);
  // In some scripts, such as Hebrew, half the letters are a single stroke.
  const letters = stroked.length >= 6 ? tall : stroked;
  const onBaseline = letters.filter(
    (blob) => Math.abs(blob.bottom - baselineAt(line, middleOf(blob))) < 0.3 * line.size,
  );
  const length = sum(onBaseline.map(widthOf));
  const areas = letters.map(({ area }) => area);
  const isOneShape = Math.max(...areas) < 1.2 * Math.min(...areas);
  return !isOneShape && length > (company === "print" ? 0.9 : 2.5) * line.size && length > 0.35 * widthOf(line);
}
