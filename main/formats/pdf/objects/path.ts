import {
  apply,
  around,
  type Box,
  grow,
  heightOf,
  type Matrix,
  type Point,
  widthOf,
} from "../../../../shared/geometry.ts";

import type { Operator } from "./content.ts";
import type { Outline } from "./drawing.ts";

/** Edges this far out of true still count as horizontal or vertical. */
const TRUE = 0.3;
const THICKEST_RULE = 2.5;

const isStraight = (box: Box): boolean => Math.min(widthOf(box), heightOf(box)) < TRUE;

/** The path under construction, in the page's space. */
export class Path {
  readonly #subpaths: { points: Point[]; edges: Box[]; curved: boolean; operators: Operator[] }[] = [];

  get isEmpty(): boolean {
    return this.#subpaths.length === 0;
  }

  get curved(): boolean {
    return this.#subpaths.some(({ curved, edges }) => curved || !edges.every(isStraight));
  }

  get box(): Box {
    return around(this.#subpaths.flatMap(({ points }) => points));
  }

  get outlines(): Outline[] {
    return this.#subpaths.map(({ points, curved, operators }) => ({ box: around(points), curved, operators }));
  }

  add(operator: Operator, values: number[], ctm: Matrix): void {
    this.trace(operator.name, values, ctm);
    this.#subpaths.at(-1)?.operators.push(operator);
  }

  trace(operator: string, values: number[], ctm: Matrix): void {
    const [x, y, width, height] = values;
    const current = this.#subpaths.at(-1);
    if (operator === "re") {
      this.trace("m", [x, y], ctm);
      for (const corner of [
        [x + width, y],
        [x + width, y + height],
        [x, y + height],
        [x, y],
      ])
        this.trace("l", corner, ctm);
    } else if (operator === "m" || !current) {
      if (y !== undefined) this.#subpaths.push({ points: [apply(ctm, x, y)], edges: [], curved: false, operators: [] });
    } else if (operator === "l" || operator === "h") {
      const end = operator === "h" ? current.points[0] : apply(ctm, x, y);
      current.edges.push(around([current.points[current.points.length - 1], end]));
      current.points.push(end);
    } else {
      current.curved = true;
      for (let at = 0; at + 1 < values.length; at += 2) current.points.push(apply(ctm, values[at], values[at + 1]));
    }
  }

  /** Tests whether filling the path covers a point. Curves count as their control polygons. */
  interior(evenOdd: boolean): (point: Point) => boolean {
    return ([x, y]) => {
      let winding = 0;
      for (const { points } of this.#subpaths) {
        for (const [index, [x1, y1]] of points.entries()) {
          const [x2, y2] = points[(index + 1) % points.length];
          if (y1 <= y !== y2 <= y && x < x1 + ((y - y1) * (x2 - x1)) / (y2 - y1)) winding += y2 > y1 ? 1 : -1;
        }
      }
      return (evenOdd ? winding % 2 : winding) !== 0;
    };
  }

  rectangles(): Box[] {
    const plain = this.#subpaths.filter(
      ({ curved, edges }) => !curved && edges.length >= 3 && edges.length <= 5 && edges.every(isStraight),
    );
    return plain.map(({ points }) => around(points));
  }

  rules(strokeWidth: number | undefined): Box[] {
    // A filled border is often mitred, so any long thin polygon counts.
    const isRule = (box: Box): boolean =>
      Math.min(widthOf(box), heightOf(box)) <= Math.min(THICKEST_RULE, Math.max(widthOf(box), heightOf(box)) / 3);
    if (strokeWidth === undefined)
      return this.outlines.flatMap(({ box, curved }) => (!curved && isRule(box) ? box : []));
    const edges = this.#subpaths
      .flatMap(({ edges }) => edges)
      .filter((edge) => isStraight(edge) && widthOf(edge) + heightOf(edge) > 1);
    return edges.map((edge) =>
      widthOf(edge) > heightOf(edge) ? grow(edge, 0, strokeWidth / 2) : grow(edge, strokeWidth / 2, 0),
    );
  }
}
