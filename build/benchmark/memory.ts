// Usage: node build/benchmark/memory.ts SOURCES TARGETS   Two files of parallel lines.
import { readFileSync } from "node:fs";
import { distance } from "fastest-levenshtein";
import { readTmx, writeTmx } from "../../main/resources/exchange/tmx.ts";
import { MemoryIndex } from "../../main/resources/memory/memory-index.ts";
import { fold } from "../../main/support/fold.ts";
import { best, range } from "../../main/support/lists.ts";

const UNITS = 200_000;
const QUERIES = 500;
const CHECKED = 50;
const PAIR = { from: "de", to: "en" };

function timed<T>(name: string, work: () => T, times = 1): T {
  const start = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(start);
  const held = Math.round(process.memoryUsage().heapUsed / 2 ** 20);
  console.log(`${name}: ${((user + system) / 1000 / times).toFixed(1)} ms of CPU; heap ${held} MiB`);
  return result;
}

/** Each unit joins the halves of two lines, so that many are partly alike. */
function spliced(lines: string[], index: number): string {
  const [first, second] = [index, index + 1 + Math.floor(index / lines.length)].map((at) =>
    lines[at % lines.length].split(" "),
  );
  return [...first.slice(0, (first.length + 1) >> 1), ...second.slice(second.length >> 1)].join(" ");
}

const [sources, targets] = process.argv.slice(2).map((file) => readFileSync(file, "utf8").trim().split("\n"));
const made = range(UNITS).values();
const file = Buffer.from(
  writeTmx(
    made.map((index) => ({ source: spliced(sources, index), target: spliced(targets, index) })),
    PAIR,
  ),
);
const units = timed(`read ${Math.round(file.length / 2 ** 20)} MiB of TMX`, () => readTmx(file, PAIR));
const memory = timed("index for exact matches", () => new MemoryIndex(units));
timed("first fuzzy search", () => memory.matches(sources[0]));
const queries = range(QUERIES).map((index) =>
  units[index * 397].source.replace(/\S+/g, (word, at) => (at % 6 === 5 ? "anders" : word)),
);
const found = timed("fuzzy search", () => queries.map((query) => memory.matches(query)[0]), QUERIES);
timed("first concordance", () => memory.concordance("no such phrase"));
timed("concordance", () => memory.concordance("no such phrase"));

const texts = units.map(({ source }) => fold(source).toLowerCase());
const agreeing = range(CHECKED).filter((index) => {
  const query = fold(queries[index]).toLowerCase();
  const likeness = (text: string): number => 1 - distance(query, text) / Math.max(query.length, text.length);
  const near = texts.filter(
    (text) => Math.abs(text.length - query.length) <= 0.3 * Math.max(query.length, text.length),
  );
  const highest = Math.floor(100 * likeness(best(near, likeness) ?? ""));
  return highest < 70 || found[index]?.likeness >= Math.min(99, highest);
});
console.log(`the best match of a full search was found for ${agreeing.length} of ${CHECKED} sentences`);
