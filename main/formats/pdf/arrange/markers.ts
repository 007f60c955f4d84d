import { last } from "../../../support/lists.ts";
import { IDEOGRAPHIC } from "../../../support/scripts.ts";
import { type Line, type Run, textOf } from "../page.ts";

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

/** Gaps up to this, in ems, are spaces without question. Pixels show the gap between ink, which is wider than that between glyphs. */
export const plainSpace = ({ style, seen }: Run): number =>
  (style.family === "mono" ? [0.75, 1.28] : [0.55, 0.72])[seen ? 1 : 0];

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
  if (!next) return undefined;
  const text = textOf(word);
  const gapAt = (at: number): number => (line.runs[at]?.left - line.runs[at - 1].right) / line.size || 0;
  const gap = gapAt(word.length);
  // A bare number marks a section or an account only where it is set further apart than the words after it.
  const isSetApart = /^\d+$/.test(text) && gap > plainSpace(first) && gap > 2 * gapAt(word.length + 1);
  const isDate = MONTH.test(next.text) && /^\d+\.$/.test(text);
  const isInitial = /^(?:[A-Za-z]\.|o)$/.test(text) && gap <= 0.45 && !next.style.bold && !next.style.italic;
  const isOrnament = /^[–—*-]$/.test(text) && last(line.runs).text === text && last(line.runs).spaced;
  if (!(isMarker(word) || isSetApart) || isDate || isInitial || isOrnament) return undefined;
  return { runs: word, sure: first.fixed === "symbol" || isTickBox(first) || /^[•●◦■▪‣►▶✓➢\ufffd]$/.test(text) };
}

export function isLeader({ runs }: Pick<Line, "runs">): boolean {
  return /^(?:[.·…_]{4,}|……\.?)$/.test(textOf(runs).replaceAll(" ", ""));
}
