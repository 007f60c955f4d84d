import { last } from "../../../support/lists.ts";
import { LEFT_TO_RIGHT, RIGHT_TO_LEFT } from "../../../support/scripts.ts";
import { type Line, type Run, textOf } from "../page.ts";

const isRightToLeft = ({ text, fixed }: Run): boolean => !fixed && RIGHT_TO_LEFT.test(text);
const isLatin = ({ text, fixed }: Run): boolean =>
  fixed === "formula" || fixed === "code" || (fixed !== "script" && LEFT_TO_RIGHT.test(text));
const isFigure = ({ text }: Run): boolean => /^\p{Nd}/u.test(text);

const OPENING = "([{«‹";
const CLOSING = ")]}»›";

/** Where the stretch that runs from left to right inside a right-to-left line ends, if one starts at `from`. */
function islandEnd(runs: Run[], from: number, isArabic: boolean): number {
  if (!isLatin(runs[from]) && !isFigure(runs[from])) return from;
  let end = from;
  let hasLetters = isLatin(runs[from]);
  // After Arabic letters, the two sides of 2019-2020 are two numbers.
  const inNumber = isArabic ? /^[.,:/٫٬]$/ : /^[.,:/+-]$/;
  for (let at = from + 1; at < runs.length && !isRightToLeft(runs[at]); at++) {
    const run = runs[at];
    if (!hasLetters && (run.spaced || at > end + 2 || (at === end + 2 && !inNumber.test(runs[at - 1].text)))) break;
    const text = CLOSING.includes(run.text) ? textOf(runs.slice(from, at)) : "";
    const closes = text.lastIndexOf(OPENING[CLOSING.indexOf(run.text)]) > text.lastIndexOf(run.text);
    const isUnit = at === end + 1 && !run.spaced && /^[%°]$/.test(run.text) && isFigure(runs[end]);
    if (isLatin(run) || isFigure(run) || closes || isUnit) end = at;
    hasLetters ||= isLatin(run);
  }
  return end;
}

/** Files map a mirrored bracket to what was typed or to what is seen, so its spacing must say which it is. */
function faceBrackets(runs: Run[], brackets: Set<Run>): void {
  const open: number[] = [];
  for (const [index, run] of runs.entries()) {
    const kind = Math.max(OPENING.indexOf(run.text), CLOSING.indexOf(run.text));
    if (kind < 0 || !brackets.has(run)) continue;
    const next = runs[index + 1];
    const starts = index === 0 || run.spaced;
    const ends = !next || next.spaced || /^[.,:;!،؛؟]/.test(next.text);
    const opens = starts === ends ? open.at(-1) !== kind : starts;
    if (opens) open.push(kind);
    else open.pop();
    run.text = (opens ? OPENING : CLOSING)[kind];
  }
}

function fromTheRight(runs: Run[]): Run[] {
  const isArabic = runs.some(({ text }) => /\p{sc=Arabic}/u.test(text));
  const units: Run[][] = [];
  for (let at = 0; at < runs.length; at += last(units).length)
    units.push(runs.slice(at, islandEnd(runs, at, isArabic) + 1));
  // The space before a unit is now the one on its right.
  const spaces = [...units.slice(1), units[0]].map(([{ spaced }]) => spaced);
  for (const [index, [first]] of units.entries()) first.spaced = spaces[index];
  const ordered = units.toReversed().flat();
  faceBrackets(ordered, new Set(units.filter(({ length }) => length === 1).flat()));
  return ordered;
}

/** Puts the runs of a line, which come from left to right, in the order in which they are read. */
export function inLogicalOrder({ runs }: Line, pageReadsFromRight: boolean): Run[] {
  const first = runs.findIndex(isRightToLeft);
  const end = runs.findLastIndex(isRightToLeft);
  // A full stop or a bracket at its left end gives away a marker or a last line that has no such letters.
  if (first < 0)
    return pageReadsFromRight && /^(?:\.(?!\.)|[،؛؟]|[()]\p{Nd}+$)|^\S+ [•-]$/u.test(textOf(runs))
      ? fromTheRight(runs)
      : runs;
  if (pageReadsFromRight || !runs.some(isLatin)) return fromTheRight(runs);
  const ordered: Run[] = [];
  for (let at = 0; at < runs.length; at = ordered.length) {
    const stop = runs.findIndex((run, index) => index > at && isLatin(run));
    const to = runs.findLastIndex((run, index) => isRightToLeft(run) && index <= (stop < 0 ? end : stop));
    ordered.push(...(isRightToLeft(runs[at]) ? fromTheRight(runs.slice(at, to + 1)) : [runs[at]]));
  }
  return ordered;
}
