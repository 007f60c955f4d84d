import fc from "fast-check";
import { expect, test } from "vitest";
import { quantise } from "../../main/engines/neural/inference/graphs/linear.ts";
import { search } from "../../main/engines/neural/inference/search.ts";

/** A model that knows its rows only through `keep`, so that a mixed-up row shows. */
function tableModel(table, sources) {
  let rows = sources;
  return {
    async step(pieces, count) {
      rows = rows.map((history, row) => history + pieces[row]);
      return rows.map((history) => ({
        candidates: (table[history] ?? [[1, 1]])
          .slice(0, count)
          .map(([piece, share]) => ({ piece, logProbability: Math.log(share) })),
      }));
    },
    async keep(kept) {
      rows = kept.map((row) => rows[row]);
    },
  };
}

const TABLE = {
  a0: [
    [2, 0.55],
    [3, 0.45],
  ],
  a02: [
    [4, 0.4],
    [5, 0.3],
  ],
  a03: [
    [6, 0.99],
    [1, 0.01],
  ],
  b0: [[1, 1]],
  c0: [[7, 1]],
  c07: [[7, 1]],
  c077: [[7, 1]],
};

test("a beam finds the likelier path that greedy search misses", async () => {
  const run = async (beam) =>
    (await search(tableModel(TABLE, ["b", "a"]), { beam, start: 0, end: 1, limits: [9, 9] })).map(
      ({ pieces }) => pieces,
    );
  expect(await run(1)).toEqual([[], [2, 4]]);
  expect(await run(2)).toEqual([[], [3, 6]]);
});

test("a path that reaches its limit is cut off and says so", async () => {
  const [found] = await search(tableModel(TABLE, ["c"]), { beam: 1, start: 0, end: 1, limits: [2] });
  expect(found).toMatchObject({ pieces: [7, 7], ended: false });
});

test("no pair of quantised weights can saturate a 16-bit sum", () => {
  const row = fc.array(fc.float({ min: -50, max: 50, noNaN: true }), { minLength: 16, maxLength: 16 });
  const property = fc.property(row, (values) => {
    const { levels, scales } = quantise({ shape: [1, 16], values: Float32Array.from(values) });
    for (let at = 0; at < 16; at += 2) expect(255 * Math.abs(levels[at] + levels[at + 1])).toBeLessThan(2 ** 15);
    for (const [at, value] of values.entries())
      expect(Math.abs(levels[at] * scales[0] - value)).toBeLessThanOrEqual(0.501 * scales[0]);
  });
  fc.assert(property, { seed: 1 });
});
