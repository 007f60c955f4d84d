import {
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
import { range, sum } from "../../../support/lists.ts";
import type { Operator, Span } from "./content.ts";

/** One closed part of a filled path, such as a letter or the hole in one. */
export interface Outline {
  box: Box;
  curved: boolean;
  /** The operators that build it. */
  spans: Span[];
}

/** Its points are those from `first` to `last`. */
interface Subpath {
  first: number;
  last: number;
  curved: boolean;
  /** Whether one of its lines is neither horizontal nor vertical. */
  slanted: boolean;
  spans: Span[];
}

/** Edges this far out of true still count as horizontal or vertical. */
const TRUE = 0.3;
const THICKEST_RULE = 2.5;
const RIM_STEPS = 8;

/** How the path gets to a point. A curve's other points are `CONTROL`s. */
const MOVE = 0;
const LINE = 1;
const CONTROL = 2;
const CUBIC = 3;

const isStraight = (box: Box): boolean => Math.min(widthOf(box), heightOf(box)) < TRUE;

/** The path under construction, in the page's space. */
export class Path {
  /** The rule by which it is filled or clips. */
  evenOdd = false;
  /** The space that its operators are written in. */
  ctm: Matrix = IDENTITY;
  /** Whether it has a curve or a slanted line. */
  curved = false;
  /** Each point's x, y and kind. A plan has millions, so they are no objects. */
  #points: number[] = [];
  #subpaths: Subpath[] = [];
  #segments: Grid<Box> | undefined;

  get isEmpty(): boolean {
    return this.#subpaths.length === 0;
  }

  get box(): Box {
    return this.#around(0, this.#points.length / 3 - 1);
  }

  get outlineCount(): number {
    return this.#subpaths.length;
  }

  get outlines(): Outline[] {
    return this.#subpaths.map(({ first, last, curved, spans }) => ({ box: this.#around(first, last), curved, spans }));
  }

  /** `adjoins` says that no other operator stands between this one and the path's last. */
  add({ name, start, end }: Operator, values: number[], ctm: Matrix, adjoins: boolean): void {
    this.ctm = ctm;
    this.trace(name, values, ctm);
    const subpath = this.#subpaths.at(-1);
    const span = subpath?.spans.at(-1);
    if (span && adjoins) span.end = end;
    else if (span) subpath?.spans.push({ start, end });
    else if (subpath) subpath.spans = [{ start, end }];
  }

  trace(operator: string, values: number[], ctm: Matrix): void {
    const [x, y, width, height] = values;
    const current = this.#subpaths.at(-1);
    if (operator === "re") {
      this.trace("m", values, ctm);
      if (height === undefined) return;
      this.#to(LINE, x + width, y, ctm);
      this.#to(LINE, x + width, y + height, ctm);
      this.#to(LINE, x, y + height, ctm);
      this.#to(LINE, x, y, ctm);
    } else if (operator === "m" || !current) {
      if (y === undefined) return;
      const first = this.#points.length / 3;
      this.#subpaths.push({ first, last: first, curved: false, slanted: false, spans: [] });
      this.#to(MOVE, x, y, ctm);
    } else if (operator === "h") this.#to(LINE, ...this.#point(current.first), IDENTITY);
    else if (operator === "l") {
      if (y !== undefined) this.#to(LINE, x, y, ctm);
    } else {
      this.curved = current.curved = true;
      for (let at = 0; at + 1 < values.length; at += 2)
        this.#to(at === 4 ? CUBIC : CONTROL, values[at], values[at + 1], ctm);
    }
  }

  /** Forgets some of its parts. */
  drop(isDropped: (outline: Outline) => boolean): void {
    const points: number[] = [];
    this.#subpaths = this.#subpaths.flatMap((subpath) => {
      const { first, last, curved, spans } = subpath;
      if (isDropped({ box: this.#around(first, last), curved, spans })) return [];
      const place = points.length / 3;
      for (let at = 3 * first; at < 3 * (last + 1); at++) points.push(this.#points[at]);
      return { ...subpath, first: place, last: place + last - first };
    });
    this.#points = points;
  }

  /** Whether filling it covers a point. Curves count as their control polygons. */
  fills([x, y]: Point): boolean {
    const points = this.#points;
    let winding = 0;
    for (const { first, last } of this.#subpaths) {
      for (let from = last, to = first; to <= last; from = to++) {
        const x1 = points[3 * from];
        const y1 = points[3 * from + 1];
        const x2 = points[3 * to];
        const y2 = points[3 * to + 1];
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
      this.#reached((kind) => kind !== MOVE).map((point) => this.#around(point - 1, point)),
    );
    const crossing = width * Math.hypot(widthOf(box), heightOf(box));
    const near = this.#segments.near(grow(box, width / 2));
    return sum(near.map((segment) => Math.min(crossing, areaOf(intersection(grow(segment, width / 2), box)))));
  }

  /** Small boxes along its curves, which text inside it has to keep clear of. */
  rim(): Box[] {
    return this.#reached((kind) => kind === CUBIC).flatMap((end) => {
      const curve = range(4).map((at) => this.#point(end - 3 + at));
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
      ({ curved, slanted, first, last }) => !curved && !slanted && last - first >= 3 && last - first <= 5,
    );
    return plain.map(({ first, last }) => this.#around(first, last));
  }

  rules(strokeWidth: number | undefined): Box[] {
    // A filled border is often mitred, so any long thin polygon counts.
    const isRule = (box: Box): boolean =>
      Math.min(widthOf(box), heightOf(box)) <= Math.min(THICKEST_RULE, Math.max(widthOf(box), heightOf(box)) / 3);
    if (strokeWidth === undefined)
      return this.outlines.flatMap(({ box, curved }) => (!curved && isRule(box) ? box : []));
    const rules: Box[] = [];
    for (const point of this.#reached((kind) => kind === LINE)) {
      const edge = this.#around(point - 1, point);
      if (!isStraight(edge) || widthOf(edge) + heightOf(edge) <= 1) continue;
      rules.push(widthOf(edge) > heightOf(edge) ? grow(edge, 0, strokeWidth / 2) : grow(edge, strokeWidth / 2, 0));
    }
    return rules;
  }

  #to(kind: number, x: number, y: number, ctm: Matrix): void {
    const subpath = this.#subpaths[this.#subpaths.length - 1];
    const length = this.#points.push(ctm[0] * x + ctm[2] * y + ctm[4], ctm[1] * x + ctm[3] * y + ctm[5], kind);
    subpath.last = length / 3 - 1;
    if (kind === LINE && !isStraight(this.#around(subpath.last - 1, subpath.last)))
      this.curved = subpath.slanted = true;
  }

  #point(index: number): Point {
    return [this.#points[3 * index], this.#points[3 * index + 1]];
  }

  /** The points that are reached in a certain way. */
  #reached(isWanted: (kind: number) => boolean): number[] {
    return range(this.#points.length / 3).filter((point) => isWanted(this.#points[3 * point + 2]));
  }

  #around(first: number, last: number): Box {
    let left = Infinity;
    let top = Infinity;
    let right = -Infinity;
    let bottom = -Infinity;
    for (let at = 3 * first; at <= 3 * last; at += 3) {
      const x = this.#points[at];
      const y = this.#points[at + 1];
      if (x < left) left = x;
      if (x > right) right = x;
      if (y < top) top = y;
      if (y > bottom) bottom = y;
    }
    return { left, top, right, bottom };
  }
}
