import { leafFor, type Tree } from "../../../main/formats/pdf/arrange/judge.ts";
import { range } from "../../../main/support/lists.ts";
import { seeded } from "../random.ts";

export interface Example {
  features: Float32Array;
  answer: boolean;
  weight: number;
}

const BINS = 48;
const DEPTH = 6;
const RATE = 0.15;
/** Shrinks the leaves that few examples reach. */
const DAMPING = 12;
/** What a split must gain to be worth its place in the model. */
const LEAST_GAIN = 9;
/** Each tree sees only some features, so that none is relied on alone. */
const FEATURE_SHARE = 0.4;
/** Most examples are soon answered rightly. Those with a smaller error than this are sampled, and count for more. */
const SMALL_ERROR = 0.05;
const THRESHOLD_SAMPLE = 20_000;

const rounded = (value: number): number => Number(value.toFixed(2));

/** A feature's values, sorted into bins. */
interface Column {
  feature: number;
  thresholds: number[];
  bins: Uint8Array;
}

function columnOf(examples: Example[], feature: number): Column {
  const step = Math.ceil(examples.length / THRESHOLD_SAMPLE);
  const sorted = Float32Array.from(range(examples.length / step), (at) => examples[at * step].features[feature]).sort();
  const thresholds = [...new Set(range(BINS).map((bin) => rounded(sorted[Math.floor((bin * sorted.length) / BINS)])))];
  const bins = new Uint8Array(examples.length);
  for (const [at, { features }] of examples.entries()) while (features[feature] > thresholds[bins[at]]) bins[at]++;
  return { feature, thresholds, bins };
}

/** Fits one tree to the slopes and curvatures of the loss at its `members`. */
function treeFor(members: number[], columns: Column[], slopes: Float64Array, curves: Float64Array): Tree {
  const tree: Tree = [];
  const totals = new Float64Array(2 * BINS + 2);
  const merit = (slope: number, curve: number): number => slope ** 2 / (curve + DAMPING);
  const grow = (own: number[], depth: number): void => {
    const slope = own.reduce((total, at) => total + slopes[at], 0);
    const curve = own.reduce((total, at) => total + curves[at], 0);
    let split: { column: Column; bin: number } | undefined;
    let highest = merit(slope, curve) + LEAST_GAIN;
    for (const column of depth < DEPTH ? columns : []) {
      totals.fill(0);
      for (const at of own) {
        totals[2 * column.bins[at]] += slopes[at];
        totals[2 * column.bins[at] + 1] += curves[at];
      }
      const low = { slope: 0, curve: 0 };
      for (const bin of column.thresholds.keys()) {
        low.slope += totals[2 * bin];
        low.curve += totals[2 * bin + 1];
        const gain = merit(low.slope, low.curve) + merit(slope - low.slope, curve - low.curve);
        if (gain > highest) split = { column, bin };
        highest = Math.max(highest, gain);
      }
    }
    if (!split) return void tree.push(-1, rounded((RATE * slope) / (curve + DAMPING)));
    const { column, bin } = split;
    const { low = [], high = [] } = Object.groupBy(own, (at) => (column.bins[at] <= bin ? "low" : "high"));
    const jump = tree.push(column.feature, column.thresholds[bin], 0) - 1;
    grow(low, depth + 1);
    tree[jump] = tree.length;
    grow(high, depth + 1);
  };
  grow(members, 0);
  return tree;
}

/** Gradient boosting of trees for the logistic loss. */
export function fitTrees(examples: Example[], count: number): Tree[] {
  const random = seeded("trees");
  const columns = range(examples[0].features.length).map((feature) => columnOf(examples, feature));
  const [odds, slopes, curves] = range(3).map(() => new Float64Array(examples.length));
  const all = range(examples.length);
  return range(count).map(() => {
    const members = all.filter((at) => {
      const { answer, weight } = examples[at];
      const chance = 1 / (1 + Math.exp(-odds[at]));
      const error = Number(answer) - chance;
      const share = Math.min(1, Math.abs(error) / SMALL_ERROR + 0.02) / 2;
      slopes[at] = (weight * error) / share;
      curves[at] = (weight * chance * (1 - chance)) / share;
      return random() < share;
    });
    const usable = columns.filter(() => random() < FEATURE_SHARE);
    const tree = treeFor(members, usable, slopes, curves);
    for (const at of all) odds[at] += leafFor(tree, examples[at].features);
    return tree;
  });
}
