import { type Box, centreOf, grow, heightOf, overlapX, overlapY, union, widthOf } from "../../../../shared/geometry.ts";
import { Grid } from "../../../support/grid.ts";
import { splitWhere, sum } from "../../../support/lists.ts";

/** In points: how far rules that are meant to meet may miss each other, and the thickest rule. */
export const SLACK = 2.5;
const THICKEST = 5;

export const isLevel = (rule: Box): boolean => widthOf(rule) > heightOf(rule);

const transposed = ({ left, top, right, bottom }: Box): Box => ({ left: top, top: left, right: bottom, bottom: right });

function joinedLevel(rules: Box[]): Box[] {
  const yOf = (rule: Box): number => centreOf(rule)[1];
  const lines = splitWhere(
    rules.toSorted((a, b) => yOf(a) - yOf(b)),
    (rule, [first]) => yOf(rule) - yOf(first) > SLACK / 2,
  );
  return lines.flatMap((line) => {
    let reach = Number.NEGATIVE_INFINITY;
    const sorted = line.toSorted((a, b) => a.left - b.left);
    return splitWhere(sorted, (rule, _, index) => {
      reach = Math.max(reach, sorted[index - 1].right);
      return rule.left > reach + SLACK;
    }).map(union);
  });
}

/** Programs draw a table's rule cell by cell. This gives it whole. */
export function joinedRules(rules: Box[]): Box[] {
  const thin = rules.filter((rule) => Math.min(widthOf(rule), heightOf(rule)) < THICKEST);
  const upright = thin.filter((rule) => !isLevel(rule)).map(transposed);
  return [...joinedLevel(thin.filter(isLevel)), ...joinedLevel(upright).map(transposed)].filter(
    (rule) => Math.max(widthOf(rule), heightOf(rule)) > THICKEST,
  );
}

/** Rules that meet each other, as a table's or a frame's do. */
export function networksOf(rules: Box[]): Box[][] {
  const grid = new Grid(48, rules);
  const seen = new Set<Box>();
  return rules.flatMap((start) => {
    if (seen.has(start)) return [];
    const network = new Set([start]);
    for (const rule of network) {
      seen.add(rule);
      for (const other of grid.near(grow(rule, SLACK))) if (isLevel(other) !== isLevel(rule)) network.add(other);
    }
    return [[...network]];
  });
}

/** Positions that lie close together are one edge. */
export function edgesOf(positions: number[], most = Number.POSITIVE_INFINITY): number[] {
  const sorted = positions.toSorted((a, b) => a - b);
  for (let slack = 1.5 * SLACK; ; slack *= 1.5) {
    const edges = splitWhere(sorted, (position, [first]) => position - first > slack).map(
      (near) => sum(near) / near.length,
    );
    if (edges.length <= most) return edges;
  }
}

/** Tells whether a rule runs along most of an edge, which is a box without width or without height. */
export function ruleFinder(rules: Box[]): (edge: Box, reach?: number) => boolean {
  const grid = new Grid(48, rules);
  return (edge, reach = 1.5 * SLACK) => {
    const near = grid.near(isLevel(edge) ? grow(edge, 0, reach) : grow(edge, reach, 0));
    const covered = near.map((rule) =>
      isLevel(rule) !== isLevel(edge) ? 0 : isLevel(edge) ? overlapX(rule, edge) : overlapY(rule, edge),
    );
    return sum(covered) > 0.6 * Math.max(widthOf(edge), heightOf(edge));
  };
}
