import { last } from "../../../support/lists.ts";
import { IDEOGRAPHIC } from "../../../support/scripts.ts";
import { type Line, type Run, textOf } from "../page.ts";
import { lineOf } from "./line.ts";

/** In ems: how far a marker may stand from its text. */
export const MARKER_REACH = 4.5;

const BULLET = /^(?:\ufffd\ufffd|[•●○◯◦■□☐☑☒❏❑▪▫‣►▶✓✔➢→∗·*>–—o\ufffd-])$/;
const COUNTER =
  /^(?:\(?(?:\d{1,3}[a-z]?|[a-z]{1,2}|[ivxl]{1,6}|[A-Z])\)|(?:\d{1,2}|[a-z]|[ivx]{1,4}|[IVX]{1,4}|[A-Z])\.|(?:\d{1,2}|[A-Z])(?:\.\d{1,2})+\.?|\[\w{1,8}\+?\d*\]|\(?[⁰¹²³⁴-⁹]+\)?)$/;
/** In other scripts. Chinese and Japanese leave no space after these. */
const FOREIGN_COUNTER =
  /^(?:\(?(?:[\p{Nd}--\d]{1,3}|[α-ωа-яא-תا-يأक-हก-ฮ가-하])\)|(?:[\p{Nd}--\d]{1,2}|[א-תا-يأก-ฮ가-하])[.\-])$/v;
const UNSPACED_MARKER =
  /^(?:[・●■◆※①-⑳]|[（(](?:\d{1,2}|[一二三四五六七八九十]{1,3}|[a-z])[）)]|(?:\d{1,2}|[一二三四五六七八九十]{1,3})[、．）]|\d{1,2}\.)$/;
const MONTH = /^(?:Jan|Feb|Mär|Apr|Mai|Jun|Jul|Aug|Sep|Okt|Nov|Dez|Jahrh)/;

export function isTickBox({ text, fixed, style }: Run): boolean {
  const isDingbat = fixed === "symbol" && text.length === 1 && /W[ie][nb]g?dings|Dingbat/i.test(style.font ?? "");
  return isDingbat || /^[□▢☐☑☒❏❐❑❒○◯⬜⊠⌧]$/.test(text);
}

export function firstWord({ runs }: Line): Run[] {
  const endsMarker = (index: number): boolean =>
    index < 6 && IDEOGRAPHIC.test(runs[index].text) && UNSPACED_MARKER.test(textOf(runs.slice(0, index)));
  const end = runs.findIndex((run, index) => index > 0 && (run.spaced || endsMarker(index)));
  return end < 0 ? runs : runs.slice(0, end);
}

export function isMarker(runs: Run[]): boolean {
  const text = textOf(runs);
  return (
    [BULLET, COUNTER, FOREIGN_COUNTER, UNSPACED_MARKER].some((pattern) => pattern.test(text)) ||
    (runs.length === 1 && text.length === 1 && (runs[0].fixed === "symbol" || isTickBox(runs[0])))
  );
}

/** How sure it is that a line starts with a list marker: a dash or a counter can also be a sentence's own. */
export function leadingMarker(line: Line): { runs: Run[]; sure: boolean } | undefined {
  const word = firstWord(line);
  const [first, second] = line.runs;
  const raised = first.style.size < 0.9 * line.size && first.baseline < line.baseline - 0.12 * line.size;
  if (second && (raised || /^[⁰¹²³⁴-⁹]+$/.test(first.text)) && /^(?:[\d⁰¹²³⁴-⁹]+|[*†‡a-z])$/.test(first.text))
    return { runs: [first], sure: true };
  const next = line.runs[word.length];
  if (!next || !isMarker(word) || (MONTH.test(next.text) && /^\d+\.$/.test(textOf(word)))) return undefined;
  const wide = next.left - word[word.length - 1].right > 0.45 * line.size;
  if (/^(?:[A-Za-z]\.|o)$/.test(textOf(word)) && !wide && !next.style.bold && !next.style.italic) return undefined;
  return {
    runs: word,
    sure: first.fixed === "symbol" || isTickBox(first) || /^[•●○◯◦■□☐☑☒❏❑▪‣►▶✓➢\ufffd]$/.test(textOf(word)),
  };
}

/** In ems. A longer line to write on is a field of the form. */
const LONGEST_BLANK = 14;

/** A blank after a label stays where it is, but one that stands for a word of a sentence has to travel with it. */
function isBlankInSentence(before: Run[], blank: Run[], after: Run[]): boolean {
  const [{ left, glyphs, text, style }] = blank;
  if (
    !glyphs ||
    before.length === 0 ||
    last(blank).right - left > LONGEST_BLANK * style.size ||
    /[:?.]$/.test(textOf(before))
  )
    return false;
  const goesOn = /^(?:\p{Ll}{2}|[,.] )/u.test(`${textOf(after)} `);
  const breaksOff =
    / \p{Ll}+$/u.test(textOf(before)) && (/\p{L}/u.test(textOf(after)) || (after.length === 0 && text === "_"));
  return goesOn || breaksOff;
}

/** Cuts the line of a contents page into title, leader and page number. */
export function splitLeader(line: Line): Line[] {
  const isDot = (run: Run | undefined): boolean => !!run && run.fixed !== "symbol" && /^[.·…_]+$/.test(run.text);
  const end =
    line.runs.findLastIndex((run, index) => isDot(run) && (isDot(line.runs[index - 1]) || run.text.length > 3)) + 1;
  let start = end;
  while (isDot(line.runs[start - 1])) start--;
  const dots = line.runs.slice(start, end);
  if (textOf(dots).replaceAll(" ", "").length < 4) return [line];
  const before = line.runs.slice(0, start);
  const after = line.runs.slice(end);
  if (isBlankInSentence(before, dots, after)) {
    for (const dot of dots) Object.assign(dot, { fixed: "symbol", spaced: dot === dots[0] });
    if (after[0]) after[0].spaced ||= /^[\p{L}\p{N}]/u.test(after[0].text);
    return splitLeader(line);
  }
  return [
    ...(before.length > 0 ? splitLeader(lineOf(before)) : []),
    lineOf(dots),
    ...(after.length > 0 ? [lineOf(after)] : []),
  ];
}

export function isLeader({ runs }: Line): boolean {
  return /^[.·…_]{4,}$/.test(textOf(runs).replaceAll(" ", ""));
}

/** A title that fills its line in a table of contents leaves its page number no leader and hardly a gap. */
export function splitPageNumbers(lines: Line[]): Line[] {
  const isNumber = (runs: Run[]): boolean => runs.length === 1 && /^\d+$/.test(runs[0].text);
  const edges = lines.some(isLeader) ? lines.filter(({ runs }) => isNumber(runs)).map(({ right }) => right) : [];
  return lines.flatMap((line) => {
    const title = line.runs.slice(0, -1);
    const number = line.runs.slice(-1);
    const inColumn =
      title.length > 0 &&
      isNumber(number) &&
      number[0].spaced &&
      edges.filter((edge) => Math.abs(edge - line.right) < 0.5).length >= 3;
    return inColumn ? [lineOf(title), lineOf(number)] : [line];
  });
}
