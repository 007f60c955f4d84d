import { type Box, grow, heightOf, overlapX, widthOf } from "../../../../shared/geometry.ts";
import { Grid } from "../../../support/grid.ts";
import { best, last, quantile, remember } from "../../../support/lists.ts";
import { type Line, textOf } from "../page.ts";
import { ABSENT, isFigure, sizesMatch, traitsOf } from "./cues.ts";
import { isLeader, isMarker, MARKER_REACH } from "./markers.ts";
import type { Scenery } from "./scenery.ts";

/** What lies above, below and beside each line of one angle. */
export class Neighbours {
  readonly scenery: Scenery;
  /** In ems: the page's tightest common line spacing, which is large in a double-spaced manuscript. */
  readonly usualLeading: number;
  readonly textRight: number;
  /** Each with the first line beside it. A paragraph's last line can look like a marker too, but has none. */
  readonly markers = new Map<Line, Line>();
  readonly above = new Map<Line, Line>();
  readonly below = new Map<Line, Line>();
  readonly #grid: Grid<Line>;
  readonly #beside = new Map<Line, number[]>();
  readonly #order: Map<Line, number>;
  readonly #stepsUp: number;

  constructor(lines: Line[], scenery: Scenery) {
    this.scenery = scenery;
    this.#grid = new Grid(32, lines);
    this.#order = new Map(lines.map((line, index) => [line, index]));
    const startsHigher = (line: Line, before?: Line) => before && line.left > before.right && line.bottom < before.top;
    this.#stepsUp = lines.filter((line, at) => startsHigher(line, lines[at - 1])).length;
    for (const line of lines.toSorted((a, b) => b.baseline - a.baseline)) {
      const before = this.#leftOf(line);
      if (before && isMarker(before.runs)) this.markers.set(before, line);
    }
    for (const line of lines) if (!this.markers.has(line)) this.#stack(line);
    const leadings = [...this.below].map(([above, line]) => (line.baseline - above.baseline) / line.size);
    this.usualLeading = quantile(leadings, 0.3);
    this.textRight = Math.max(...lines.map((line) => line.right));
  }

  /** The lines stacked with this one, as far as they seem to share its column. */
  column(line: Line): Line[] {
    const lines = [line];
    for (const neighbours of [this.above, this.below]) {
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
    const nearest = this.#leftOf(line);
    if (nearest && this.markers.get(nearest) === line) return textOf(nearest.runs);
    const isBullet = (shape: Box): boolean =>
      shape.right <= line.left + 1 &&
      shape.top > (this.above.get(line)?.baseline ?? line.top - 0.5 * size) &&
      [widthOf(shape), heightOf(shape)].every((side) => side > 0.15 * size && side < 1.3 * size);
    // In a chart's legend, the marker is a sample of a line.
    const isKey = ({ top, bottom, right }: Box): boolean =>
      right <= line.left + 1 && top > line.baseline - 0.6 * size && bottom < line.baseline - 0.12 * size;
    const left = Math.max(nearest?.right ?? Number.NEGATIVE_INFINITY, line.left - 2.5 * size);
    const shapes = this.scenery.obstacles(grow({ ...line, left }, 0, -0.25 * size));
    return shapes.some((shape) => isBullet(shape) || isKey(shape)) ? "•" : undefined;
  }

  /** For each side of a line: how far it is to what stands level with it, and what that is. Then the cells and figures of its row. */
  beside(line: Line): number[] {
    return remember(this.#beside, line, () => {
      const { size, baseline } = line;
      const band = { ...grow(line, 40 * size), top: baseline - 0.3 * size, bottom: baseline - 0.3 * size };
      const level = this.#grid
        .near(band)
        .filter((other) => other !== line && Math.abs(other.baseline - baseline) < 0.15 * size);
      const nearest = [-1, 1].flatMap((side) => {
        const others = level.filter((other) => side * (other.left - line.left) > 0);
        const cell = best(others, (other) => overlapX(other, line));
        if (!cell) return [ABSENT, ABSENT, 0, 0, 0, 0, 0];
        return [-overlapX(cell, line) / size, widthOf(cell) / size, +isLeader(cell), ...traitsOf(cell).slice(0, 4)];
      });
      return [...nearest, level.length, level.filter(isFigure).length];
    });
  }

  /** Most files draw a cell's lines one after another, which tells something unless the page is drawn row by row. */
  drawnBetween(above: Line, line: Line): number[] {
    return [(this.#order.get(line) ?? 0) - (this.#order.get(above) ?? 0), this.#stepsUp];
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
    // Where a picture or a field interrupts the line above, it is the words after it that run on.
    const side = (other: Line): number => (other.runs.length > 2 && !isFigure(other) ? 1 : -1);
    const nearness = (other: Line): number => other.baseline + (side(other) * (other.left - line.left)) / 200;
    const above = best(this.#grid.near({ ...line, top: baseline - 2.9 * size }).filter(isAbove), nearness);
    const changesSize = above && !sizesMatch(above, line) && last(above.runs).style.size !== line.runs[0].style.size;
    if (!above || changesSize) return;
    const rival = this.below.get(above);
    if (rival) {
      const lead = (baseline - rival.baseline) / size;
      if (lead > 0.3 || (lead >= -0.3 && rival.left < line.left)) return;
      this.above.delete(rival);
    }
    this.above.set(line, above);
    this.below.set(above, line);
  }

  #leftOf({ left, baseline, size, top, bottom }: Line): Line | undefined {
    const near = this.#grid.near({ left: left - MARKER_REACH * size, right: left, top, bottom });
    // A large bullet may hang from the top of its line.
    const isLevel = (other: Line): boolean =>
      other.right <= left + 1 &&
      (Math.abs(other.baseline - baseline) < 0.5 * size || Math.abs(other.top - top) < 0.2 * size);
    return best(near.filter(isLevel), ({ right }) => right);
  }

  wallOf(line: Line): number {
    return this.scenery.walls(line, this.#grid.near({ ...line, right: this.textRight })).right;
  }
}
