import { leafFor, type Tree } from "../../../main/formats/pdf/arrange/judge.ts";
import { best, range, sum } from "../../../main/support/lists.ts";
import { seeded } from "../random.ts";

export interface Example {
  features: number[];
  answer: boolean;
  weight: number;
}

const BINS = 48;
const DEPTH = 5;
const RATE = 0.15;
/** Shrinks the leaves that few examples reach. */
const DAMPING = 4;
/** Each tree sees only some features, so that none is relied on alone. */
const FEATURE_SHARE = 0.5;

const rounded = (value: number): number => Number(value.toFixed(2));

function thresholdsOf(values: number[]): number[] {
  const sorted = Float64Array.from(values).sort();
  return [...new Set(range(BINS).map((bin) => rounded(sorted[Math.floor((bin * sorted.length) / BINS)])))];
}

/** Gradient boosting of trees for the logistic loss. */
export function fitTrees(examples: Example[], count: number): Tree[] {
  const random = seeded("trees");
  const columns = examples[0].features.map((_, feature) => {
    const values = examples.map(({ features }) => features[feature]);
    const thresholds = thresholdsOf(values);
    const binOf = (value: number): number => thresholds.findLastIndex((threshold) => value > threshold) + 1;
    return { feature, thresholds, bins: Uint8Array.from(values, binOf) };
  });
  const odds = new Float64Array(examples.length);
  return range(count).map(() => {
    const chances = odds.map((value) => 1 / (1 + Math.exp(-value)));
    const slopes = chances.map((chance, at) => examples[at].weight * (Number(examples[at].answer) - chance));
    const curves = chances.map((chance, at) => examples[at].weight * chance * (1 - chance));
    const usable = columns.filter(() => random() < FEATURE_SHARE);
    const grow = (members: number[], depth: number): Tree => {
      const slope = sum(members.map((at) => slopes[at]));
      const curve = sum(members.map((at) => curves[at]));
      const merit = (ownSlope: number, ownCurve: number): number => ownSlope ** 2 / (ownCurve + DAMPING);
      const splits = (depth < DEPTH ? usable : []).flatMap((column) => {
        const totals = new Float64Array(2 * BINS + 2);
        for (const at of members) {
          totals[2 * column.bins[at]] += slopes[at];
          totals[2 * column.bins[at] + 1] += curves[at];
        }
        const low = { slope: 0, curve: 0 };
        return column.thresholds.map((_, bin) => {
          low.slope += totals[2 * bin];
          low.curve += totals[2 * bin + 1];
          return { column, bin, gain: merit(low.slope, low.curve) + merit(slope - low.slope, curve - low.curve) };
        });
      });
      const split = best(splits, ({ gain }) => gain);
      if (!split || split.gain < merit(slope, curve) + 1) return rounded((RATE * slope) / (curve + DAMPING));
      const { column, bin } = split;
      const { low = [], high = [] } = Object.groupBy(members, (at) => (column.bins[at] <= bin ? "low" : "high"));
      return [column.feature, column.thresholds[bin], grow(low, depth + 1), grow(high, depth + 1)];
    };
    const tree = grow(range(examples.length), 0);
    for (const [at, { features }] of examples.entries()) odds[at] += leafFor(tree, features);
    return tree;
  });
}
