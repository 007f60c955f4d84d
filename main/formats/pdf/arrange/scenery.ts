import {
  areaOf,
  type Box,
  contains,
  grow,
  heightOf,
  inFrame,
  intersection,
  overlapX,
  widthOf,
} from "../../../../shared/geometry.ts";
import type { Page } from "../page.ts";
import { type Nearby, turnedGrid } from "./turned-grid.ts";

/** Whether a fill has the shape of a highlight, as opposed to that of a cell or of the disc behind a number. */
export const isBand = (fill: Box, text: Box): boolean =>
  heightOf(fill) < 2.5 * heightOf(text) && Math.abs(widthOf(fill) / heightOf(fill) - 1) > 0.1;

/** A page's rules, fills and pictures, seen in the frame of one angle. */
export class Scenery {
  readonly page: Box;
  /** Ink that is not text, and the curved edges of shapes. */
  readonly clutter: Nearby;
  readonly #rules: Nearby;
  readonly #areas: Nearby;

  constructor({ box, rules, areas, clutter = [] }: Omit<Page, "number" | "blocks">, angle: number) {
    this.page = inFrame({ ...box, angle: 0 }, angle);
    this.clutter = turnedGrid(64, clutter, angle);
    // A rule that runs askew to the text has no useful box in this frame.
    this.#rules = turnedGrid(48, rules, angle, (rule) => Math.min(widthOf(rule), heightOf(rule)) < 8);
    this.#areas = turnedGrid(48, areas, angle);
  }

  /** Whether a rule or the edge of an area cuts through the `gap` between two pieces of text. */
  separates(gap: Box, a: Box, b: Box, cut: "vertical" | "horizontal"): boolean {
    const crosses = (rule: Box): boolean =>
      cut === "vertical"
        ? heightOf(rule) > widthOf(rule)
        : widthOf(intersection(rule, gap)) > 0.6 * widthOf(gap) && widthOf(rule) > heightOf(rule);
    if (this.#rules.near(gap).some(crosses)) return true;
    return this.#areas.near(gap).some((area) => {
      const [holdsA, holdsB] = [a, b].map((text) => areaOf(intersection(area, text)) > 0.7 * areaOf(text));
      // Text runs on into and out of a highlight.
      const isHighlight = widthOf(gap) < 0.7 * heightOf(a) && isBand(area, a);
      // Text that crosses the edge of a backdrop leaves no more than its usual space there.
      if (holdsA !== holdsB && cut === "vertical" && (isHighlight || widthOf(gap) < 0.3 * heightOf(a))) return false;
      if (holdsA || holdsB)
        return holdsA !== holdsB && (cut === "vertical" || heightOf(area) > 1.3 * heightOf(holdsA ? a : b));
      return cut === "vertical"
        ? area.left >= gap.left - 1 && area.right <= gap.right + 1
        : area.top >= gap.top && area.bottom <= gap.bottom;
    });
  }

  /** The smallest fill or picture that the text lies on, or the page. */
  groundOf(text: Box): Box {
    const core = grow(text, -1, -0.2 * Math.min(heightOf(text), 10));
    return this.#areas
      .near(text)
      .filter((area) => contains(area, core))
      .reduce(intersection, this.page);
  }

  obstacles(within: Box): Box[] {
    return [...this.#rules.near(within), ...this.#areas.near(within)];
  }

  /** How far it is to the nearest rules above and below the text, and where they end, as a row without a rule down its side does. */
  rulesAround(text: Box, reach: number): { gaps: number[]; right: number } {
    const rules = this.#rules.near(grow(text, 0, reach)).filter((rule) => overlapX(rule, text) > widthOf(text) - 2);
    const gapTo = (distance: (rule: Box) => number): number =>
      Math.min(reach, ...rules.map(distance).filter((gap) => gap > -2));
    const gaps = [gapTo(({ bottom }) => text.top - bottom), gapTo(({ top }) => top - text.bottom)];
    return { gaps, right: Math.min(this.page.right, ...rules.map(({ right }) => right)) };
  }

  /** How far the text could reach to each side before it meets a rule, an area's edge or one of `others`. */
  walls(text: Box, others: Box[] = []): Box {
    const ground = this.groundOf(text);
    const band = grow({ ...text, left: ground.left, right: ground.right }, 0, -0.25 * Math.min(heightOf(text), 10));
    const walls = { ...ground };
    for (const other of [
      ...this.obstacles(band),
      ...others.filter((other) => other.bottom > band.top && other.top < band.bottom),
    ]) {
      if (other.right <= text.left + 1) walls.left = Math.max(walls.left, other.right);
      else if (other.left >= text.right - 1) walls.right = Math.min(walls.right, other.left);
    }
    return walls;
  }
}
