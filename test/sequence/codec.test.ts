import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { toLevels, toLine } from "../../main/engines/pixel-sequence/levels.ts";
import { readLine } from "../../main/engines/pixel-sequence/line-file.ts";
import { readMerges } from "../../main/engines/pixel-sequence/merges-file.ts";
import { Segmenter } from "../../main/engines/pixel-sequence/segmenter.ts";

const TINY = join(import.meta.dirname, "tiny");
const SEEDED = { seed: 11, numRuns: 300 };

const lineOf = (width, grey) => ({
  width,
  height: 32,
  channels: 1,
  data: Uint8Array.from({ length: 32 * width }, (_, at) => grey(at % width, Math.floor(at / width))),
});

function merged(tokens, [left, right], made) {
  const result = [];
  for (let at = 0; at < tokens.length; at++) {
    const meets = tokens[at] === left && tokens[at + 1] === right;
    result.push(meets ? made : tokens[at]);
    if (meets) at++;
  }
  return result;
}

/** Byte-pair encoding as it is defined, with merges of neighbours at the given places, so that each applies. */
function byDefinition(levels, places) {
  let tokens = [...levels];
  const merges = [];
  for (const place of places) {
    if (tokens.length < 2) break;
    const at = place % (tokens.length - 1);
    merges.push(tokens.slice(at, at + 2));
    tokens = merged(tokens, merges.at(-1), 10 + merges.length);
  }
  return { merges, tokens };
}

const grey = fc.oneof(fc.constant(255), fc.constant(0), fc.integer({ min: 0, max: 255 }));
const column = fc.oneof(fc.constant(Array(32).fill(255)), fc.array(grey, { minLength: 32, maxLength: 32 }));
const lines = fc
  .array(column, { minLength: 1, maxLength: 12 })
  .map((columns) => lineOf(columns.length, (x, y) => columns[x][y]));
const places = fc.array(fc.nat(), { maxLength: 80, size: "max" });

test("a grey becomes the level floor(v / 0.1)", () => {
  const greys = [0, 25, 26, 76, 77, 152, 153, 229, 230, 254, 255];
  const levels = toLevels(lineOf(1, (_, y) => greys[y] ?? 0));
  expect([...levels.subarray(0, greys.length)]).toEqual([0, 0, 1, 2, 3, 5, 6, 8, 9, 9, 10]);
});

test("a line is read down its columns, up to the last one with ink", () => {
  const levels = toLevels(lineOf(5, (x, y) => (x === 1 && y === 3 ? 0 : 255)));
  expect([levels.length, levels.indexOf(0)]).toEqual([64, 35]);
});

test("a sequence is cut to whole columns", () => {
  expect(toLine(new Uint8Array(95))).toEqual(lineOf(2, () => 0));
  expect(toLine(new Uint8Array(31))).toEqual(lineOf(1, () => 255));
});

test("the round trip is exact after quantising", () => {
  const quantised = (value) => [0, 26, 51, 77, 102, 128, 153, 179, 204, 230, 255].findLast((step) => step <= value);
  fc.assert(
    fc.property(lines, places, (line, chosen) => {
      const segmenter = new Segmenter(byDefinition(toLevels(line), chosen).merges);
      const back = toLine(segmenter.decode(segmenter.encode(toLevels(line))));
      const padded = lineOf(line.width, (x, y) => (x < back.width ? back.data[y * back.width + x] : 255));
      expect(padded.data).toEqual(line.data.map(quantised));
      expect(toLevels(back)).toEqual(toLevels(line));
    }),
    SEEDED,
  );
});

test("the tokens are those of applying each merge in turn", () => {
  fc.assert(
    fc.property(lines, places, (line, chosen) => {
      const { merges, tokens } = byDefinition(toLevels(line), chosen);
      expect(new Segmenter(merges).encode(toLevels(line))).toEqual(tokens);
    }),
    SEEDED,
  );
});

test("the tokens are those that training used", async () => {
  const { source, target } = readMerges(TINY);
  const pairs = JSON.parse(readFileSync(join(TINY, "pairs.json"), "utf8"));
  for (const number of [0, 1, 2]) {
    for (const [side, { language, merges }] of [source, target].entries()) {
      const line = await readLine(readFileSync(join(TINY, language, `${number}.png`)));
      expect(new Segmenter(merges).encode(toLevels(line))).toEqual(pairs[number][side]);
    }
  }
});

test("a token of any length is decoded only as far as asked", () => {
  const doubling = Array.from({ length: 200 }, (_, rank) => (rank === 0 ? [3, 3] : [10 + rank, 10 + rank]));
  expect([...new Segmenter(doubling).decode([210], 4)]).toEqual([3, 3, 3, 3]);
});
