import { type Box, grow, heightOf, overlapX, widthOf } from "../../../../shared/geometry.ts";
import { Grid } from "../../../support/grid.ts";
import { best, quantile } from "../../../support/lists.ts";
import { type Line, textOf } from "../page.ts";
import { ABSENT, isFigure, openingOf, proseOf, SENTENCE_CLOSED, sizesMatch } from "./cues.ts";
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

  above(line: Line): Line | undefined {
    return this.#above.get(line);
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
        const spansColumns = other.right > line.right + 3 * line.size && this.wallOf(line) < other.right - line.size;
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

  /**
   * For each side of a line: how far it is to what stands level with it, how wide that is, and how it begins. Then how many
   * cells and figures its row has.
   */
  beside(line: Line, mayBeNumbered: boolean): number[] {
    const { size, baseline } = line;
    const isLineNumber = (other: Line): boolean =>
      mayBeNumbered && other.right <= line.left && /^\d{1,4}$/.test(proseOf(other));
    const level = this.#grid
      .near({
        left: line.left - 30 * size,
        right: line.right + 40 * size,
        top: baseline - 0.3 * size,
        bottom: baseline - 0.3 * size,
      })
      .filter((other) => other !== line && Math.abs(other.baseline - baseline) < 0.15 * size && !isLineNumber(other));
    const nearest = [-1, 1].flatMap((side) => {
      const cell = best(
        level.filter((other) => side * (other.left - line.left) > 0),
        (other) => overlapX(other, line),
      );
      if (!cell) return [ABSENT, ABSENT, 0, 0];
      return [-overlapX(cell, line) / size, widthOf(cell) / size, Number(isFigure(cell)), openingOf(cell)[0]];
    });
    return [...nearest, level.length, level.filter(isFigure).length];
  }

  /** Two short lines are in two rows if each has an entry in the next column, and the lower one's is a figure. */
  startsRow(above: Line, line: Line): boolean {
    const [upper, lower] = [above, line].map((own) => this.after(own, 12));
    return widthOf(above) < 8 * above.size && !!upper && !!lower && isFigure(lower) && overlapX(upper, lower) > 0;
  }

  /** The nearest line that stands level with a line, to its right. */
  after(line: Line, ems: number): Line | undefined {
    const level = this.#grid
      .near({ ...line, left: line.right + 1, right: line.right + ems * line.size })
      .filter(({ baseline }) => Math.abs(baseline - line.baseline) < 0.1 * line.size);
    return best(level, ({ left }) => -left);
  }

  /** Whether two lines lie between two near rules, as those of one cell do. */
  areRuledIn(upper: Line, lower: Line): boolean {
    const reach = 4 * upper.size;
    const bands = [
      { ...upper, top: upper.top - reach, bottom: upper.top },
      { ...lower, top: lower.bottom, bottom: lower.bottom + reach },
    ];
    return bands.every((band) =>
      this.scenery.obstacles(band).some((rule) => heightOf(rule) < 3 && widthOf(rule) > widthOf(band)),
    );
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

  wallOf(line: Line): number {
    return this.scenery.walls(line, this.#grid.near({ ...line, right: this.textRight })).right;
  }
}
