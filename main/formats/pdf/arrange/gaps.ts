import { type Box, overlapX, widthOf } from "../../../../shared/geometry.ts";
import type { Grid } from "../../../support/grid.ts";
import { last, splitWhere } from "../../../support/lists.ts";
import type { Line } from "../page.ts";
import { ABSENT, traitsOf } from "./cues.ts";
import { isMarker } from "./markers.ts";

/** Follows a gap up or down the page: how many rows keep it open, and how many of them line up at its sides. */
function channelOf(a: Line, b: Line, direction: 1 | -1, row: Box, strands: Grid<Line>): number[] {
  const { size, baseline } = b;
  const distance = (other: Line): number => (direction * (other.baseline - baseline)) / size;
  const near = strands
    .near({ left: a.left - size, right: b.right + size, top: baseline - 6 * size, bottom: baseline + 5 * size })
    .filter((other) => distance(other) > 0.6)
    .sort((x, y) => distance(x) - distance(y));
  const rows = splitWhere(near, (other, [first]) => distance(other) - distance(first) > 0.4);
  const open = { left: a.right, right: b.left };
  const isAt = (edge: number, other: number): boolean => Math.abs(edge - other) < 0.15 * size;
  const counts = { open: 0, left: 0, right: 0 };
  for (const others of rows) {
    for (const other of others.filter((one) => overlapX(one, open) > 0)) {
      if (other.left - open.left > open.right - other.right) open.right = other.left;
      else open.left = other.right;
    }
    if (widthOf(open) < 0.45 * size) break;
    counts.open++;
    if (others.some(({ left }) => isAt(left, b.left))) counts.left++;
    if (others.some(({ left, right }) => left >= open.right - 1 && isAt(right, b.right))) counts.right++;
  }
  const [next = []] = rows;
  const spansRow = next.some(({ right }) => isAt(right, row.right)) && next.some(({ left }) => isAt(left, row.left));
  return [...Object.values(counts), rows.length - counts.open, next[0] ? distance(next[0]) : ABSENT, Number(spansRow)];
}

/** What the model knows of the gap before `row[index]`, in ems. Most files draw a line's pieces one after another. */
export function gapFeatures(row: Line[], index: number, strands: Grid<Line>, drawnBetween: number): number[] {
  const a = row[index - 1];
  const b = row[index];
  const size = Math.max(a.size, b.size);
  const gapBefore = (at: number): number =>
    row[at - 1] && row[at] ? (row[at].left - row[at - 1].right) / size : ABSENT;
  const gap = gapBefore(index);
  const others = [-2, -1, 1, 2].map((step) => Math.abs(gapBefore(index + step) - gap));
  const extent = { ...a, right: b.right };
  const above = channelOf(a, b, -1, extent, strands);
  const below = channelOf(a, b, 1, extent, strands);
  const looks = [last(a.runs), b.runs[0]].map(({ style }) => `${style.bold} ${style.italic} ${style.ink.fill?.values}`);
  return [
    gap,
    Math.min(others[1], others[2]),
    others.filter((difference) => difference < 0.05).length,
    Math.min(gapBefore(index - 1), gapBefore(index + 1)),
    ...above,
    ...below,
    ...above.slice(0, 3).map((count, at) => count + below[at]),
    ...traitsOf(a),
    ...traitsOf(b),
    drawnBetween,
    Number(isMarker(a.runs)),
    Number(looks[0] !== looks[1]),
    Math.min(a.size, b.size) / size,
  ];
}
