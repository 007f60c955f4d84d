import { strictEqual } from "node:assert";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { range, sum } from "../../../main/support/lists.ts";
import { printHead, printRow } from "../setup.ts";
import { scanDocument, textDocument, writeTree } from "./documents.ts";
import { batchArguments, start, summaryIn } from "./runs.ts";

const MEGABYTE = 2 ** 20;

async function timed(folder: string, files: Record<string, Buffer>) {
  const input = writeTree(join(folder, "in"), files);
  const output = join(folder, "out");
  const times = join(folder, "times");
  const { ended, said } = start(batchArguments(input, output), ["/usr/bin/time", "-f", "%e %U %S %M", "-o", times]);
  strictEqual(await ended, 0, said());
  const [seconds, user, system, kilobytes] = readFileSync(times, "utf8").split(" ").map(Number);
  const segments = sum(summaryIn(output).files.map((file) => file.segments ?? 0));
  const size = sum(Object.values(files).map(({ length }) => length)) / MEGABYTE;
  return { seconds, cpu: user + system, megabytes: kilobytes / 1024, size, segments };
}

const ratio = (a: number, b: number, digits = 1): string =>
  `${a.toFixed(digits)} / ${b.toFixed(digits)} = ${(a / b).toFixed(2)}`;

/** The model's graphs are built on first use, which must not count. */
export async function warmUp(folder: string): Promise<void> {
  await timed(join(folder, "warm"), { "a.pdf": await scanDocument(1) });
}

export async function lengths(folder: string, kind: "text" | "scans"): Promise<void> {
  const run = async (pages: number) =>
    timed(join(folder, `${kind} ${pages}`), {
      "a.pdf": await (kind === "text" ? textDocument(pages) : scanDocument(pages, { grain: true })),
    });
  const short = await run(100);
  const long = await run(1000);
  const allowed = 1.3 * short.megabytes + 3 * long.size;
  printHead("1,000 / 100 pages", "Segments", "Seconds", "CPU seconds", "Peak MB", "File MB", "Allowed MB");
  printRow(
    ...[kind, `${long.segments} / ${short.segments}`, ratio(long.seconds, short.seconds), ratio(long.cpu, short.cpu)],
    ...[ratio(long.megabytes, short.megabytes, 0), long.size.toFixed(1), Math.round(allowed)],
  );
}

/** The same 200 pages as one file, and as a file each. */
export async function smallFiles(folder: string, sentences: number): Promise<void> {
  const pages = range(200).map(async (first) => [`${first}.pdf`, await textDocument(1, { first, sentences })]);
  const many = await timed(join(folder, "many"), Object.fromEntries(await Promise.all(pages)));
  const one = await timed(join(folder, "one"), { "a.pdf": await textDocument(200, { sentences }) });
  printHead("One file / 200 files", "Segments", "Seconds", "CPU seconds");
  printRow(
    ...[`${sentences} sentences a page`, `${one.segments} / ${many.segments}`],
    ...[ratio(one.seconds, many.seconds), ratio(one.cpu, many.cpu)],
  );
}
