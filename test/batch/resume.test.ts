import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { afterAll, expect, test } from "vitest";
import { scanDocument, textDocument, writeTree } from "../../build/benchmark/faults/documents.ts";
import { contentOf, treeOf } from "../../build/benchmark/faults/runs.ts";
import { Engines } from "../../main/engines/registry.ts";
import { openBytes } from "../../main/formats/registry.ts";
import { runBatch } from "../../main/jobs/batch/run-batch.ts";
import { translateDocument } from "../../main/jobs/translate/translate-document.ts";
import { CacheFile } from "../../main/support/cache-file.ts";
import { scratch } from "../support/engine.ts";
import { textOf } from "../support/inspect.ts";

const file = scratch();
const engines = new Engines();
const OPTIONS = { from: "de", to: "en", device: "cpu", beam: 1, read: "auto" };
afterAll(() => engines.close());

/** Translates on the real model, and counts how often that is asked to read or erase a page or translate a sentence. */
async function counting(bytes, journal, { pages, password } = {}) {
  const counts = { look: 0, erase: 0, sentence: 0 };
  const counted =
    (name, call) =>
    (...args) =>
      ++counts[name] && call(...args);
  const reader = await engines.reader(OPTIONS);
  const { engine, ...lineUp } = await engines.lineUp({ from: "de", to: "en" }, OPTIONS);
  engine.translate = counted("sentence", engine.translate.bind(engine));
  const watched = {
    reader: async () => ({ ...reader, look: counted("look", reader.look), erase: counted("erase", reader.erase) }),
    lineUp: async () => ({ ...lineUp, engine }),
  };
  const options = { ...OPTIONS, pages, batch: { journal: file(journal) } };
  const source = await openBytes(bytes, "in.pdf", password);
  const { pdf } = await translateDocument(source, options, watched, { tell() {}, output: { ending: "pdf" } });
  return { pdf, counts };
}

test("a scan goes on where its journal ends, and comes out as if never stopped", async () => {
  const scan = await scanDocument(10);
  const whole = await counting(scan, "whole");
  await counting(scan, "parted", { pages: "1-8" });
  const resumed = await counting(scan, "parted");
  expect([whole.counts, resumed.counts]).toEqual([
    { look: 10, erase: 10, sentence: 20 },
    { look: 2, erase: 2, sentence: 4 },
  ]);
  expect(await contentOf(resumed.pdf)).toBe(await contentOf(whole.pdf));
});

test("an interrupted run keeps a sealed journal, and the next one finishes and removes it", async () => {
  const bytes = await textDocument(120, { sentences: 1, password: "geheim" });
  const options = {
    ...OPTIONS,
    password: "geheim",
    input: writeTree(file("in"), { "long.pdf": bytes }),
    output: file("out"),
  };
  const stop = new AbortController();
  const summary = await runBatch(options, (event) => event.file?.pagesDone >= 40 && stop.abort(), stop.signal);
  expect(summary).toMatchObject({ interrupted: true, counts: { waiting: 1 } });
  for (const name of Object.keys(treeOf(options.output)))
    expect(readFileSync(join(options.output, name), "latin1").replaceAll("\0", "")).not.toMatch(
      /geheim|Kommission|Commission/,
    );

  const [journal] = readdirSync(file("out/.interline/resume")).sort();
  const { counts } = await counting(bytes, `out/.interline/resume/${journal}`, { pages: "1-10", password: "geheim" });
  expect(counts.sentence).toBe(0);
  expect((await runBatch(options, () => {}, new AbortController().signal)).counts.translated).toBe(1);
  expect(readdirSync(file("out/.interline"))).toEqual(["ledger.sqlite"]);
  expect(await textOf(readFileSync(file("out/long.pdf")), 120, "geheim")).toMatch(/^The /);
});

test("a journal gives nothing under another key, after damage, or while it is in use", () => {
  const path = file("journal");
  const key = Buffer.from("key");
  const read = (secret) => {
    const journal = CacheFile.open(path, secret);
    const answer = journal?.entry("question").get();
    journal?.[Symbol.dispose]();
    return answer;
  };
  const first = CacheFile.open(path, key);
  first.entry("question").put("answer".repeat(400));
  expect(read(key)).toBeUndefined();
  first[Symbol.dispose]();
  expect([read(key)?.length, read(Buffer.from("other")), read(undefined)]).toEqual([2400, undefined, undefined]);
  const bytes = readFileSync(path);
  bytes[2 * 4096 - 10] ^= 1;
  writeFileSync(path, bytes);
  expect(read(key)).toBeUndefined();
  writeFileSync(path, "no database".repeat(100));
  expect(read(key)).toBeUndefined();
});

test("a cached draft opens only under the source that it translates", () => {
  const path = file("swapped");
  const sources = ["Der Hund schläft.", "Die Katze spielt."];
  const draftsIn = (fill) => {
    using cache = CacheFile.open(path, undefined);
    if (fill) for (const source of sources) cache.entry(source).put(`draft of ${source}`);
    return sources.map((source) => cache.entry(source).get());
  };
  expect(draftsIn(true)).toEqual(sources.map((source) => `draft of ${source}`));
  const database = new DatabaseSync(path);
  database.exec("UPDATE results SET value = (SELECT value FROM results WHERE rowid = 1)");
  database.close();
  expect(draftsIn(false)).toEqual([`draft of ${sources[0]}`, undefined]);
});
