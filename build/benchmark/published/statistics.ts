import { quantile, range, sum } from "../../../main/support/lists.ts";
import { seeded } from "../random.ts";

const RESAMPLES = 1000;

/** The 95% interval of a figure, from resampling the items that it is made of. */
export function interval(count: number, figureOf: (indexes: number[]) => number): [number, number] {
  const random = seeded("bootstrap");
  const figures = range(RESAMPLES).map(() => figureOf(range(count).map(() => Math.floor(random() * count))));
  return [quantile(figures, 0.025), quantile(figures, 0.975)];
}

const dot = (a: number[], b: number[]): number => sum(a.map((value, at) => value * b[at]));
export const mean = (values: number[]): number => sum(values) / values.length;

/** Solves linear equations, each a row with its right side last, by elimination. */
function solved(equations: number[][]): number[] {
  let rows = equations;
  for (const at of equations.keys()) {
    const pivot = rows[at].map((value) => value / rows[at][at]);
    rows = rows.map((row, index) =>
      index === at ? pivot : row.map((value, column) => value - row[at] * pivot[column]),
    );
  }
  return rows.map((row) => row[rows.length]);
}

const NEWTON_STEPS = 10;
const RIDGE = 0.5;

/** The weights of a logistic regression. The first sign is the constant, whose weight alone is not shrunk. */
export function logisticFit(signs: number[][], outcomes: number[], counts: number[]): number[] {
  let weights = signs[0].map(() => 0);
  for (const _ of range(NEWTON_STEPS)) {
    const chances = signs.map((row) => 1 / (1 + Math.exp(-dot(row, weights))));
    const total = (term: (row: number[], at: number) => number): number =>
      sum(signs.map((row, at) => counts[at] * term(row, at)));
    const step = solved(
      weights.map((weight, i) => [
        ...weights.map(
          (_, j) =>
            total((row, at) => row[i] * row[j] * chances[at] * (1 - chances[at])) + (i === j && i > 0 ? RIDGE : 0),
        ),
        total((row, at) => row[i] * (outcomes[at] - chances[at])) - (i > 0 ? RIDGE * weight : 0),
      ]),
    );
    weights = weights.map((weight, at) => weight + step[at]);
  }
  return weights;
}
