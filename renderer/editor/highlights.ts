/** A highlighted range of a segment's flat text. Its kind is its class in the style sheet. */
export interface Stretch {
  start: number;
  end: number;
  kind: "found" | "misspelt" | "flagged";
}

export const WORD = /-?[\p{L}\p{M}\p{N}]+(?:['’-][\p{L}\p{M}\p{N}]+)*-?/gu;

export const literally = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

export const wholeWords = (pattern: string): string => `(?<![\\p{L}\\p{N}])(?:${pattern})(?![\\p{L}\\p{N}])`;

export const stretchesOf = (text: string, pattern: RegExp, kind: Stretch["kind"]): Stretch[] =>
  [...text.matchAll(pattern)].map(({ index, 0: found }) => ({ start: index, end: index + found.length, kind }));

export const foundIn = (text: string, pattern: RegExp | undefined): Stretch[] =>
  pattern ? stretchesOf(text, pattern, "found") : [];

export function flaggedIn(text: string, phrases: string[] = []): Stretch[] {
  const patterns = phrases.filter(Boolean).map(literally);
  return patterns.length > 0 ? stretchesOf(text, new RegExp(wholeWords(patterns.join("|")), "gu"), "flagged") : [];
}
