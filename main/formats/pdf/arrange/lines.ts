import { type Box, overlapX, overlapY, widthOf } from "../../../../shared/geometry.ts";
import { Grid } from "../../../support/grid.ts";
import { best, commonest, last, splitWhere } from "../../../support/lists.ts";
import { ASCENT, DESCENT, type Line, type Run } from "../page.ts";
import type { Scenery } from "./scenery.ts";
import { stretchedPairs } from "./stretched.ts";

export function lineOf(runs: Run[]): Line {
  const weight = ({ text, fixed }: Run): number => (fixed ? 0.2 : 1) * text.length;
  const largest = Math.max(...runs.filter(({ fixed }) => !fixed).map(({ style }) => style.size), 0);
  // A short word beside a long subscript must still set the size.
  const size = commonest(
    runs,
    ({ style }) => style.size,
    (run) => weight(run) * (run.style.size / (largest || 1)) ** 4,
  );
  const baseline = commonest(
    runs.filter(({ style }) => style.size === size),
    (run) => Math.round(run.baseline * 100) / 100,
    (run) => (run.fixed ? 0.25 : 1) * weight(run),
  );
  const left = Math.min(...runs.map((run) => run.left));
  const right = Math.max(...runs.map((run) => run.right));
  return { runs, size, baseline, left, right, top: baseline - ASCENT * size, bottom: baseline + DESCENT * size };
}

/** Gaps up to this, in ems, are spaces without question. Pixels show the gap between ink, which is wider than that between glyphs. */
const plainSpace = (run: Run): number =>
  (run.style.family === "mono" ? 0.75 : 0.55) * (run.seen ? 1.3 : 1) +
  (run.seen && run.style.family === "mono" ? 0.3 : 0);

export const isTickBox = ({ text, fixed, style }: Run, before: Run): boolean =>
  /^[□☐☑☒❏❑○◯]$/.test(text) || (fixed === "symbol" && text.length === 1 && style.size > 1.15 * before.style.size);

/** Runs that follow each other both in the order found and on the page, with their scripts and fractions. */
function strandsOf(runs: Run[], scenery: Scenery): Line[] {
  let main = runs[0];
  let right = 0;
  /** Where the matrix or other tall formula that the strand is in the middle of began. */
  let tallFrom: number | undefined;
  const stretches = splitWhere(runs, (run, strand) => {
    const before = last(strand);
    if (strand.length === 1) {
      main = before;
      right = before.right;
      tallFrom = undefined;
    }
    const size = Math.max(run.style.size, main.style.size);
    const gap = (run.left - right) / size;
    const drop = Math.abs(run.baseline - main.baseline) / size;
    const small = Math.min(run.style.size, main.style.size) < 0.9 * size;
    const formula = run.fixed === "formula" || main.fixed === "formula";
    if (run.fixed && drop > 0.6 && drop < 4 && gap > -0.1 && gap < 0.55 && run.baseline < main.baseline)
      tallFrom ??= run.left;
    const isWord = !run.fixed && /\p{L}\p{L}/u.test(run.text) && (drop < 0.2 || (run.text.length > 3 && !small));
    if (isWord) tallFrom = undefined;
    if (tallFrom !== undefined && run.left > tallFrom - 0.1 * size && gap < 1.2 && drop < 4) {
      if (drop > 0.2 || gap < -0.2) run.fixed = "formula";
      right = Math.max(right, run.right);
      return false;
    }
    const joins =
      drop < 0.2
        ? gap > (formula || before.fixed ? -2 : -0.5) && gap < plainSpace(before)
        : gap < 0.55 &&
          (formula || small) &&
          drop < (formula ? 1.15 : 0.6) &&
          gap > (strand.some(({ fixed }) => fixed) || formula || before !== main ? -4 : -0.3);
    if (
      !joins ||
      (gap > 0.3 && isTickBox(run, before)) ||
      (gap > 0.2 && isWalled(lineOf([before]), lineOf([run]), scenery))
    )
      return true;
    right = Math.max(right, run.right);
    if (run.style.size > 0.9 * size && (drop < 0.2 || !run.fixed)) main = run;
    return false;
  });
  return stretches.map(lineOf);
}

function isWalled(a: Line, b: Line, scenery: Scenery): boolean {
  const gap = { left: a.right, right: b.left, top: a.baseline - 0.45 * a.size, bottom: a.baseline - 0.2 * a.size };
  return widthOf(gap) > 0 && scenery.separates(gap, a, b, "vertical");
}

/** Follows a gap up or down the page: how many rows keep it open, with text that lines up at its right side. */
function channelSupport(
  a: Line,
  b: Line,
  direction: 1 | -1,
  strands: Grid<Line>,
): { aligned: number; crossed: boolean } {
  const { size } = b;
  const reach: Box = {
    left: a.right - size,
    right: b.right + size,
    top: b.baseline - 5 * size,
    bottom: b.baseline + 5 * size,
  };
  const distance = (other: Line): number => direction * (other.baseline - b.baseline);
  const near = strands
    .near(reach)
    .filter((other) => distance(other) > 0.6 * size)
    .sort((x, y) => distance(x) - distance(y));
  const open = { left: a.right, right: b.left };
  // Figures line up at their right, but so do the last words of justified lines.
  const isFigure = b.runs.some(({ text }) => /\d/.test(text)) && b.runs.every(({ text }) => !/\p{L}{4}/u.test(text));
  let aligned = 0;
  for (const [index, row] of splitWhere(
    near,
    (other, [first]) => distance(other) - distance(first) > 0.4 * size,
  ).entries()) {
    for (const other of row.filter((other) => overlapX(other, open) > 0)) {
      if (other.left - open.left > open.right - other.right) open.right = other.left;
      else open.left = other.right;
    }
    if (widthOf(open) < 0.45 * size) return { aligned, crossed: index === 0 && distance(row[0]) < 1.8 * size };
    const linesUp = (other: Line): boolean =>
      Math.abs(other.left - b.left) < 0.2 * size ||
      (isFigure &&
        other.left >= open.right - 1 &&
        Math.abs(other.right - b.right) < 0.1 * size &&
        Math.abs(other.left - b.left) < 4 * size);
    if (row.some(linesUp)) aligned++;
  }
  return { aligned, crossed: false };
}

/** Justifying stretches all spaces of a line exactly alike, which the cells of a row manage only by chance. */
function evenGaps(row: Line[]): Set<Line> {
  const gaps = row.slice(1).map((strand, index) => ({ strand, width: strand.left - row[index].right }));
  const alike = splitWhere(
    gaps,
    ({ strand, width }, [first]) => Math.abs(width - first.width) > 0.03 * strand.size,
  ).map((stretch) => stretch.map(({ strand }) => strand));
  const isProse = (strands: Line[]): boolean =>
    strands.length > 2 && strands.some(({ runs }) => /^\p{Ll}{3}/u.test(runs[0].text));
  return new Set(alike.filter(isProse).flat());
}

/** Tells a wide space from the gap between two columns or cells. `others` are the gaps next to it in its row. */
function isSpace(
  a: Line,
  b: Line,
  { others, even }: { others: number[]; even: boolean },
  strands: Grid<Line>,
  scenery: Scenery,
): boolean {
  const size = Math.max(a.size, b.size);
  const width = b.left - a.right;
  const gap = width / size;
  const end = last(a.runs);
  const start = b.runs[0];
  if (isWalled(a, b, scenery) || (gap > 0.3 && isTickBox(start, end))) return false;
  if (gap < plainSpace(end)) return Math.min(a.size, b.size) > 0.5 * size;
  if (gap > 3 || Math.min(a.size, b.size) < 0.75 * size) return false;
  const ownSpaces = a.runs.flatMap((run, index) => (index > 0 && run.spaced ? run.left - a.runs[index - 1].right : []));
  const stretched = [...others, ...ownSpaces].some((other) => Math.abs(other - width) < 0.2 * width);
  const above = channelSupport(a, b, -1, strands);
  const below = channelSupport(a, b, 1, strands);
  const aligned = above.aligned + below.aligned;
  const crossed = above.crossed || below.crossed;
  if (even && aligned < 3) return true;
  if (aligned >= (stretched && (crossed || gap < 0.9) ? 3 : stretched || crossed ? 2 : 1)) return false;
  if (gap < plainSpace(end) + 0.4) return true;
  const words = /\p{L}|[.,;:]/u.test(end.text) || /\p{L}/u.test(start.text);
  if (/^[.!?;:]$/.test(end.text) && crossed && gap < 2.2 && aligned < 2) return true;
  return (
    words &&
    crossed &&
    end.element === start.element &&
    (stretched || (above.crossed && below.crossed) || (gap < 1.3 && end.style.bold === start.style.bold))
  );
}

/** Builds the lines of one angle: text on one baseline, up to the next column, cell or tab. */
export function findLines(runs: Run[], scenery: Scenery): Line[] {
  const strands = strandsOf(runs, scenery);
  const grid = new Grid(32, strands);
  const next = new Map<Line, Line>();
  const previous = new Map<Line, Line>();
  for (const a of strands) {
    const level = (b: Line): boolean =>
      b.left > a.left &&
      b.left > a.right - 0.5 * a.size &&
      (Math.abs(a.baseline - b.baseline) < 0.25 * Math.min(a.size, b.size) ||
        (b.left - a.right < 0.4 * a.size &&
          Math.abs(a.size - b.size) > 0.1 * a.size &&
          overlapY(a, b) > 0.5 * Math.min(a.size, b.size)));
    const b = best(grid.near({ ...a, right: a.right + 3 * a.size }).filter(level), (other) => -other.left);
    const rival = b && previous.get(b);
    if (!b || (rival && rival.right >= a.right)) continue;
    if (rival) next.delete(rival);
    next.set(a, b);
    previous.set(b, a);
  }
  const lines = strands
    .filter((strand) => !previous.has(strand))
    .flatMap((first) => {
      const row = [first];
      for (let strand = next.get(first); strand; strand = next.get(strand)) row.push(strand);
      const gapBefore = (index: number): number[] =>
        row[index - 1] && row[index] ? [row[index].left - row[index - 1].right] : [];
      const even = evenGaps(row);
      const parts = splitWhere(
        row,
        (b, before, index) =>
          !isSpace(
            last(before),
            b,
            { others: [...gapBefore(index - 1), ...gapBefore(index + 1)], even: even.has(b) },
            grid,
            scenery,
          ),
      );
      return parts.map((part) => {
        for (const [index, strand] of part.entries())
          strand.runs[0].spaced = index === 0 || strand.left - part[index - 1].right > 0.16 * strand.size;
        return part.length === 1 ? part[0] : lineOf(part.flatMap((strand) => strand.runs));
      });
    });
  const pairs = new Map(
    stretchedPairs(lines)
      .entries()
      .filter(([a, b]) => !isWalled(a, b, scenery)),
  );
  const halves = new Set(pairs.values());
  return lines.flatMap((line) => {
    const half = pairs.get(line);
    return halves.has(line) ? [] : half ? lineOf([...line.runs, ...half.runs]) : line;
  });
}
