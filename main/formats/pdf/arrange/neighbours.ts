import { type Box, grow, heightOf, overlapX, widthOf } from "../../../../shared/geometry.ts";
import { Grid } from "../../../support/grid.ts";
import { best, quantile } from "../../../support/lists.ts";
import { type Line, textOf } from "../page.ts";
import { HYPHENATED, hasLetters, isSeen, proseOf, SENTENCE_CLOSED, sizesMatch } from "./cues.ts";
import { isLeader, isMarker, MARKER_REACH } from "./markers.ts";
import type { Scenery } from "./scenery.ts";

/** What lies above, below and beside each line of one angle. */
export class Neighbours {
  readonly scenery: Scenery;
  /** In ems: the page's tightest common line spacing, which is large in a double-spaced manuscript. */
  readonly usualLeading: number;
  readonly textRight: number;
  readonly #grid: Grid<Line>;
  readonly #above = new Map<Line, Line>();
  readonly #below = new Map<Line, Line>();

  constructor(lines: Line[], scenery: Scenery) {
    this.scenery = scenery;
    this.#grid = new Grid(32, lines);
    for (const line of lines) this.#stack(line);
    const wrapped = [...this.#below].filter(
      ([above]) => widthOf(above) > 15 * above.size && !SENTENCE_CLOSED.test(proseOf(above)),
    );
    const leadings = wrapped.map(([above, line]) => (line.baseline - above.baseline) / line.size);
    this.usualLeading = quantile(leadings, 0.4) || 1.2;
    this.textRight = Math.max(...lines.map((line) => line.right));
  }

  below(line: Line): Line | undefined {
    return this.#below.get(line);
  }

  /** The lines stacked with this one, as far as they seem to share its column. */
  column(line: Line): Line[] {
    const lines = [line];
    for (const neighbours of [this.#above, this.#below]) {
      let current = line;
      let other = neighbours.get(line);
      for (let steps = 0; other && steps < 8; steps++, [current, other] = [other, neighbours.get(other)]) {
        const spansColumns = other.right > line.right + 3 * line.size && this.#wallOf(line) < other.right - line.size;
        if (spansColumns || this.areRuledOff(current, other)) break;
        lines.push(other);
      }
    }
    return lines;
  }

  /** The marker, in type or drawn, that stands on its own to the left of a line. */
  markerOf(line: Line): string | undefined {
    const { size } = line;
    const nearest = this.#leftOf(line, MARKER_REACH);
    if (nearest && isMarker(nearest.runs)) return textOf(nearest.runs);
    const isBullet = (shape: Box): boolean =>
      shape.right <= line.left + 1 &&
      [widthOf(shape), heightOf(shape)].every((side) => side > 0.15 * size && side < 1.3 * size);
    const left = Math.max(nearest?.right ?? Number.NEGATIVE_INFINITY, line.left - 2.5 * size);
    return this.scenery.obstacles(grow({ ...line, left }, 0, -0.25 * size)).some(isBullet) ? "•" : undefined;
  }

  /** In a table without rules, a short entry in the column before starts a new row. A line number does not.
   * Where the text `runsOn`, the entry must stand exactly level, which one in a sidebar does only by chance. */
  startsRow(above: Line, line: Line, runsOn: boolean): boolean {
    const [cell, cellAbove] = [line, above].map((own) => this.#leftOf(own, 10));
    if (!cell || widthOf(cell) > 10 * line.size) return false;
    if (runsOn && Math.abs(cell.baseline - line.baseline) > (isSeen(line) ? 0.15 : 0.03) * line.size) return false;
    const wraps =
      (!cell.runs[0].fixed && /^\p{Ll}{3}/u.test(proseOf(cell))) || (cellAbove && HYPHENATED.test(proseOf(cellAbove)));
    const isLineNumber = /^\d{1,4}$/.test(proseOf(cell)) && widthOf(above) > 20 * line.size;
    const column = this.column(cell);
    const isNarrow = column.every((other) => widthOf(other) < 11 * line.size || other.right > line.left);
    return !wraps && !isLineNumber && column.length > 1 && isNarrow;
  }

  /** Whether a table's figures stand beside a line. One whole number might count the lines. */
  headsFigures(line: Line): boolean {
    const { size, baseline, right } = line;
    const row = this.#grid
      .near({ left: right + 1, right: right + 30 * size, top: baseline - 0.3 * size, bottom: baseline - 0.3 * size })
      .filter((other) => Math.abs(other.baseline - baseline) < 0.15 * size && !isLeader(other));
    return !row.some(hasLetters) && /\d[ .,]\d/.test(row.map(proseOf).join(" "));
  }

  endsInLeader(line: Line): boolean {
    return this.#grid.near({ ...line, left: line.right, right: line.right + 1.5 * line.size }).some(isLeader);
  }

  areRuledOff(a: Line, b: Line): boolean {
    const [upper, lower] = a.baseline < b.baseline ? [a, b] : [b, a];
    const across = { left: Math.max(a.left, b.left), right: Math.min(a.right, b.right) };
    const gap = { ...across, top: upper.baseline, bottom: lower.baseline - 0.55 * lower.size };
    return this.scenery.separates(gap, upper, lower, "horizontal");
  }

  /** Puts a line under the nearest one above it. Of two that want the same, the nearer and then the leftmost wins. */
  #stack(line: Line): void {
    const { size, baseline } = line;
    const isAbove = (other: Line): boolean =>
      other.baseline < baseline - 0.6 * size && overlapX(other, line) > 0 && !isMarker(other.runs);
    const nearness = (other: Line): number =>
      other.baseline - (0.3 * size * Math.abs(other.left - line.left)) / widthOf(this.scenery.page);
    const above = best(this.#grid.near({ ...line, top: baseline - 2.9 * size }).filter(isAbove), nearness);
    // A paragraph's last line can look like a marker, but has no text beside it.
    const beside = { ...grow(line, 0, -0.3 * size), right: line.right + MARKER_REACH * size };
    if (!above || !sizesMatch(above, line) || (isMarker(line.runs) && this.#grid.near(beside).length > 1)) return;
    const rival = this.#below.get(above);
    if (rival) {
      const lead = (baseline - rival.baseline) / size;
      if (lead > 0.3 || (lead >= -0.3 && rival.left < line.left)) return;
      this.#above.delete(rival);
    }
    this.#above.set(line, above);
    this.#below.set(above, line);
  }

  #leftOf(line: Line, ems: number): Line | undefined {
    const isLevel = (other: Line): boolean =>
      other.right <= line.left + 1 && Math.abs(other.baseline - line.baseline) < 0.5 * line.size;
    return best(
      this.#grid.near({ ...line, left: line.left - ems * line.size }).filter(isLevel),
      (other) => other.right,
    );
  }

  #wallOf(line: Line): number {
    return this.scenery.walls(line, this.#grid.near({ ...line, right: this.textRight })).right;
  }
}
