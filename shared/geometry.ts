/** In a frame, x runs along the text and y down the page. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** A box in the frame of text that runs at `angle` degrees, anticlockwise in the PDF's own space. */
export interface TurnedBox extends Box {
  angle: number;
}

/** PDF's [a b c d e f]. */
export type Matrix = readonly [number, number, number, number, number, number];
export type Point = readonly [number, number];

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];
export const UNIT_SQUARE: Box = { left: 0, top: 0, right: 1, bottom: 1 };

/** First `m`, then `n`. */
export function multiply(m: Matrix, n: Matrix): Matrix {
  return [
    m[0] * n[0] + m[1] * n[2],
    m[0] * n[1] + m[1] * n[3],
    m[2] * n[0] + m[3] * n[2],
    m[2] * n[1] + m[3] * n[3],
    m[4] * n[0] + m[5] * n[2] + n[4],
    m[4] * n[1] + m[5] * n[3] + n[5],
  ];
}

export function chain(...matrices: Matrix[]): Matrix {
  return matrices.reduce(multiply);
}

export function invert([a, b, c, d, e, f]: Matrix): Matrix {
  const det = a * d - b * c;
  return [d / det, -b / det, -c / det, a / det, (c * f - d * e) / det, (b * e - a * f) / det];
}

export function translation(x: number, y: number): Matrix {
  return [1, 0, 0, 1, x, y];
}

export function scaling(x: number, y = x): Matrix {
  return [x, 0, 0, y, 0, 0];
}

export function apply(m: Matrix, x: number, y: number): Point {
  return [m[0] * x + m[2] * y + m[4], m[1] * x + m[3] * y + m[5]];
}

/** Between the PDF's space and the frame of `angle`. It is a reflection, so it goes both ways. */
export function frame(angle: number): Matrix {
  const cos = Math.cos((angle * Math.PI) / 180);
  const sin = Math.sin((angle * Math.PI) / 180);
  return [cos, sin, sin, -cos, 0, 0];
}

export function around(points: readonly Point[]): Box {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const [x, y] of points) {
    if (x < box.left) box.left = x;
    if (x > box.right) box.right = x;
    if (y < box.top) box.top = y;
    if (y > box.bottom) box.bottom = y;
  }
  return box;
}

export function corners({ left, top, right, bottom }: Box, m: Matrix = IDENTITY): Point[] {
  return [apply(m, left, top), apply(m, right, top), apply(m, left, bottom), apply(m, right, bottom)];
}

export function transformBox(box: Box, m: Matrix): Box {
  return around(corners(box, m));
}

/** The box around `box` in another frame. */
export function inFrame(box: TurnedBox, angle: number): Box {
  return box.angle === angle ? box : transformBox(box, multiply(frame(box.angle), frame(angle)));
}

/** A box of the PDF's own space, in the frame of angle 0. */
export function upright(box: Box): TurnedBox {
  return { ...transformBox(box, frame(0)), angle: 0 };
}

export function union(boxes: readonly Box[]): Box {
  const all = around([]);
  for (const { left, top, right, bottom } of boxes) {
    all.left = Math.min(all.left, left, right);
    all.top = Math.min(all.top, top, bottom);
    all.right = Math.max(all.right, left, right);
    all.bottom = Math.max(all.bottom, top, bottom);
  }
  return all;
}

export function intersection(a: Box, b: Box): Box {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

export function grow({ left, top, right, bottom }: Box, x: number, y = x): Box {
  return { left: left - x, top: top - y, right: right + x, bottom: bottom + y };
}

type Across = Pick<Box, "left" | "right">;

export const widthOf = (box: Across): number => box.right - box.left;
export const heightOf = (box: Box): number => box.bottom - box.top;
export const areaOf = (box: Box): number => Math.max(0, widthOf(box)) * Math.max(0, heightOf(box));
export const middleOf = (box: Across): number => (box.left + box.right) / 2;
export const centreOf = (box: Box): Point => [middleOf(box), (box.top + box.bottom) / 2];

/** Negative for a gap. */
export const overlapX = (a: Across, b: Across): number => Math.min(a.right, b.right) - Math.max(a.left, b.left);
export const overlapY = (a: Box, b: Box): number => Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
export const touches = (a: Box, b: Box): boolean => overlapX(a, b) >= 0 && overlapY(a, b) >= 0;

export function holds(box: Box, [x, y]: Point): boolean {
  return x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
}

export function contains(outer: Box, inner: Box): boolean {
  return (
    inner.left >= outer.left && inner.right <= outer.right && inner.top >= outer.top && inner.bottom <= outer.bottom
  );
}

/** Joins the boxes that lie within `distance` of each other. */
export function clusters(boxes: readonly Box[], distance: number): Box[] {
  let found: Box[] = [];
  for (const box of boxes) {
    let whole = box;
    for (let count = -1; count !== found.length; ) {
      count = found.length;
      const reach = grow(whole, distance);
      whole = union([whole, ...found.filter((other) => touches(other, reach))]);
      found = found.filter((other) => !touches(other, reach));
    }
    found.push(whole);
  }
  return found;
}
