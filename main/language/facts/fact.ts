import type { Range } from "../sentences.ts";

/** A stretch of a text. */
export interface Span extends Range {
  text: string;
}

export const spanOf = (whole: string, start: number, end: number): Span => ({
  start,
  end,
  text: whole.slice(start, end),
});

/** The matches of a global pattern that never matches nothing. `matchAll` would copy the pattern, which is slow for a long one. */
export function matchesOf(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match?.[0]; match = pattern.exec(text)) matches.push(match);
  return matches;
}

export const spansOf = (text: string, pattern: RegExp): Span[] =>
  matchesOf(text, pattern).map(({ 0: found, index }) => spanOf(text, index, index + found.length));

export const overlaps = (a: Range, b: Range): boolean => a.start < b.end && a.end > b.start;

/** Those that overlap no earlier one, in the order of the text. */
export function apart<T extends Range>(ranges: readonly T[]): T[] {
  const taken: boolean[] = [];
  const kept = ranges.filter(({ start, end }) => {
    if (taken.slice(start, end).includes(true)) return false;
    for (let at = start; at < end; at++) taken[at] = true;
    return true;
  });
  return kept.sort((a, b) => a.start - b.start);
}

/** The text with some stretches struck out, so that no other reader finds anything in them. All else keeps its place. */
export function without(text: string, ranges: readonly Range[]): string {
  if (ranges.length === 0) return text;
  const units = text.split("");
  for (const { start, end } of ranges) units.fill("\0", start, end);
  return units.join("");
}

/** A number, with what it counts. */
export interface Quantity extends Span {
  kind: "quantity";
  /** Without its sign. NaN for a figure that measures nothing, such as a date or a section's number. */
  value: number;
  /** The number itself, without its sign, scale and unit. */
  figure: Span;
  /** The whole numbers that a figure is written with: 4, 5 and 2016 for 4.5.2016. */
  parts: number[];
  /** What a scale word multiplies the figure by, or 1. */
  scale: number;
  sign?: "-" | "+" | "±";
  /** The symbols of the units that it may be in. A pound may be money or weight. */
  units: string[];
  /** The unit as it is written. */
  unitText?: string;
  inWords: boolean;
}

export interface Time extends Span {
  kind: "time";
  /** Minutes after midnight, for each way to understand it. The likeliest is first. */
  readings: number[];
  /** The numbers that it is written with. */
  parts: number[];
  /** Whether nothing tells morning from evening, as in "at 7:30" or "halb neun". */
  isOpen: boolean;
  /** Whether it may as well be a duration or a ratio, as "8h" and "1:50" may. */
  isDoubtful: boolean;
}

/** What must be copied letter for letter. */
export interface Code extends Span {
  kind: "code";
}

export interface Name extends Span {
  kind: "name";
  of: "person" | "firm" | "street" | "town";
}

export type Fact = Quantity | Time | Code | Name;
