import { type Box, heightOf, overlapY, widthOf } from "../../../../shared/geometry.ts";
import { Grid } from "../../../support/grid.ts";
import { best, last, splitWhere } from "../../../support/lists.ts";
import { boxOfRun, type Line, type Run } from "../page.ts";
import { isFigure } from "./cues.ts";
import { gapFeatures } from "./gaps.ts";
import type { Judge } from "./judge.ts";
import { lineOf } from "./line.ts";
import { isTickBox, plainSpace } from "./markers.ts";
import type { Scenery } from "./scenery.ts";

/** An initial is at least this many times as large as its paragraph's type. */
export const DROP_CAP = 1.8;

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
    const startsHigh = run.baseline < main.baseline && drop > 0.6 && drop < 4;
    if (run.fixed && startsHigh && gap > -0.1 && gap < 0.55) tallFrom ??= run.left;
    const isWord = !run.fixed && /\p{L}\p{L}/u.test(run.text) && (drop < 0.2 || (run.text.length > 3 && !small));
    if (isWord) tallFrom = undefined;
    if (tallFrom !== undefined && run.left > tallFrom - 0.1 * size && gap < 1.2 && drop < 4) {
      if (drop > 0.2 || gap < -0.2) run.fixed = "formula";
      right = Math.max(right, run.right);
      return false;
    }
    // Scripts and the parts of a fraction are drawn back under what came before them.
    const isStacked = formula || before !== main || strand.some(({ fixed }) => fixed);
    const followsOnLine = gap > (formula || before.fixed ? -2 : -0.5) && gap < plainSpace(before);
    const followsAsScript =
      (formula || small) && drop < (formula ? 1.15 : 0.6) && gap < 0.55 && gap > (isStacked ? -4 : -0.3);
    const followsInitial = /^\p{Lu}$/u.test(before.text) && before.style.size > DROP_CAP * run.style.size && !run.fixed;
    if (followsInitial && drop > 0.2) return true;
    if (!(drop < 0.2 ? followsOnLine : followsAsScript)) return true;
    if (gap > 0.2 && isWalled(boxOfRun(before), boxOfRun(run), scenery)) return true;
    right = Math.max(right, run.right);
    if (run.style.size > 0.9 * size && (drop < 0.2 || !run.fixed)) main = run;
    return false;
  });
  return stretches.map(lineOf);
}

function isWalled(a: Box, b: Box, scenery: Scenery): boolean {
  const gap = { left: a.right, right: b.left, top: a.top + 0.3 * heightOf(a), bottom: a.bottom - 0.43 * heightOf(a) };
  return widthOf(gap) > 0 && scenery.separates(gap, a, b, "vertical");
}

/** In ems. Justifying a narrow column can leave two long words at its two edges. */
const WIDEST_SPACE = 8;

/** Where a word that nearly fills its cell leaves no more than a space, only the rows around it show the next cell. */
function cutAtColumns(strands: Line[]): Line[][] {
  const edges = Map.groupBy(strands, (strand) => Math.round(4 * (isFigure(strand) ? strand.right : strand.left)));
  return strands.map((strand) => {
    const isNear = (other: Line): boolean => other !== strand && Math.abs(other.top - strand.top) < 6 * strand.size;
    const linesUp = (edge: number): boolean => (edges.get(Math.round(4 * edge))?.filter(isNear).length ?? 0) > 1;
    const parts = splitWhere(strand.runs, (run, part) => {
      const isLastFigure = run === last(strand.runs) && /^\d/.test(run.text);
      const { right } = last(part);
      return run.left - right > 0.17 * strand.size && (linesUp(isLastFigure ? run.right : run.left) || linesUp(right));
    });
    return parts.length > 1 ? parts.map(lineOf) : [strand];
  });
}

/** Builds the lines of one angle: text on one baseline, up to the next column, cell or tab. */
export function findLines(runs: Run[], scenery: Scenery, judge: Judge): Line[] {
  const pieces = cutAtColumns(strandsOf(runs, scenery));
  const doubtful = new Set(pieces.flatMap((parts) => parts.slice(1)));
  const strands = pieces.flat();
  const order = new Map(strands.map((strand, index) => [strand, index]));
  const grid = new Grid(32, strands);
  const isSpaceBefore = (row: Line[], index: number): boolean => {
    const a = row[index - 1];
    const b = row[index];
    const size = Math.max(a.size, b.size);
    const gap = (b.left - a.right) / size;
    const smaller = Math.min(a.size, b.size) / size;
    const opensWithSign = isTickBox(b.runs[0]) || b.runs[0].fixed === "symbol";
    if (isWalled(a, b, scenery) || (gap > 0.75 && opensWithSign)) return false;
    const adjoinsBox = gap < 0.75 && [last(a.runs), b.runs[0]].some(isTickBox);
    if ((gap < plainSpace(last(a.runs)) && !doubtful.has(b)) || adjoinsBox) return smaller > 1 / DROP_CAP;
    const drawnBetween = (order.get(b) ?? 0) - (order.get(a) ?? 0);
    return smaller > 0.75 && judge("space", gapFeatures(row, index, grid, drawnBetween), a, b);
  };
  const next = new Map<Line, Line>();
  const previous = new Map<Line, Line>();
  for (const a of strands) {
    const level = (b: Line): boolean => {
      const follows = b.left > a.left && b.left > a.right - 0.5 * a.size;
      const sharesBaseline = Math.abs(a.baseline - b.baseline) < 0.25 * Math.min(a.size, b.size);
      const isScript = b.left - a.right < 0.4 * a.size && Math.abs(a.size - b.size) > 0.1 * a.size;
      return follows && (sharesBaseline || (isScript && overlapY(a, b) > 0.5 * Math.min(a.size, b.size)));
    };
    const b = best(grid.near({ ...a, right: a.right + WIDEST_SPACE * a.size }).filter(level), (other) => -other.left);
    const rival = b && previous.get(b);
    if (!b || (rival && rival.right >= a.right)) continue;
    if (rival) next.delete(rival);
    next.set(a, b);
    previous.set(b, a);
  }
  return strands
    .filter((strand) => !previous.has(strand))
    .flatMap((first) => {
      const row = [first];
      for (let strand = next.get(first); strand; strand = next.get(strand)) row.push(strand);
      const parts = splitWhere(row, (_, __, index) => !isSpaceBefore(row, index));
      return parts.map((part) => {
        for (const [index, strand] of part.entries())
          strand.runs[0].spaced = index === 0 || strand.left - part[index - 1].right > 0.16 * strand.size;
        return part.length === 1 ? part[0] : lineOf(part.flatMap((strand) => strand.runs));
      });
    });
}
