import {
  apply,
  areaOf,
  around,
  type Box,
  centreOf,
  corners,
  grow,
  heightOf,
  IDENTITY,
  intersection,
  type Matrix,
  type Point,
  widthOf,
} from "../../../../shared/geometry.ts";
import { Grid } from "../../../support/grid.ts";
import { last, range, sum } from "../../../support/lists.ts";

import type { Operator } from "./content.ts";

/** One closed part of a filled path, such as a letter or the hole in one. */
export interface Outline {
  box: Box;
  curved: boolean;
  operators: Operator[];
}

/** Edges this far out of true still count as horizontal or vertical. */
const TRUE = 0.3;
const THICKEST_RULE = 2.5;
const RIM_STEPS = 8;

const isStraight = (box: Box): boolean => Math.min(widthOf(box), heightOf(box)) < TRUE;

/** The path under construction, in the page's space. */
export class Path {
  readonly #subpaths: { points: Point[]; edges: Box[]; curved: boolean; operators: Operator[] }[] = [];
  /** The rule by which it is filled or clips. */
  evenOdd = false;
  /** The space that its operators are written in. */
  ctm: Matrix = IDENTITY;
  readonly #curves: Point[][] = [];
  #segments: Grid<Box> | undefined;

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
    this.ctm = ctm;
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
      const controls = range(values.length >> 1).map((at) => apply(ctm, values[2 * at], values[2 * at + 1]));
      if (controls.length === 3) this.#curves.push([last(current.points), ...controls]);
      for (let at = 0; at + 1 < values.length; at += 2) current.points.push(apply(ctm, values[at], values[at + 1]));
    }
  }

  /** Whether filling it covers a point. Curves count as their control polygons. */
  fills([x, y]: Point): boolean {
    let winding = 0;
    for (const { points } of this.#subpaths) {
      for (let index = 0; index < points.length; index++) {
        const [x1, y1] = points[index];
        const [x2, y2] = points[(index + 1) % points.length];
        if (y1 <= y !== y2 <= y && x < x1 + ((y - y1) * (x2 - x1)) / (y2 - y1)) winding += y2 > y1 ? 1 : -1;
      }
    }
    return (this.evenOdd ? winding % 2 : winding) !== 0;
  }

  /** Roughly how much of a box filling it paints. */
  filledArea(box: Box): number {
    const samples = [centreOf(box), ...corners(grow(box, -0.25 * widthOf(box), -0.25 * heightOf(box)))];
    return (areaOf(box) * samples.filter((point) => this.fills(point)).length) / samples.length;
  }

  /** Roughly, and rather too much than too little: how much of a box a stroke of this width paints. */
  strokedArea(box: Box, width: number): number {
    this.#segments ??= new Grid(
      48,
      this.#subpaths.flatMap(({ points }) => points.slice(1).map((point, index) => around([points[index], point]))),
    );
    const crossing = width * Math.hypot(widthOf(box), heightOf(box));
    const near = this.#segments.near(grow(box, width / 2));
    return sum(near.map((segment) => Math.min(crossing, areaOf(intersection(grow(segment, width / 2), box)))));
  }

  /** Small boxes along its curves, which text inside it has to keep clear of. */
  rim(): Box[] {
    return this.#curves.flatMap((curve) => {
      const points = range(RIM_STEPS + 1).map((step): Point => {
        const t = step / RIM_STEPS;
        const weights = [(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t ** 3];
        return [sum(curve.map(([x], at) => weights[at] * x)), sum(curve.map(([, y], at) => weights[at] * y))];
      });
      return points.slice(1).map((point, at) => around([points[at], point]));
    });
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
