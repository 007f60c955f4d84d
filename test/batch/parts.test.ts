import { spawnSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import fc from "fast-check";
import { expect, test } from "vitest";
import { slip, textDocument, writeTree } from "../../build/benchmark/faults/documents.ts";
import { Arrivals } from "../../main/jobs/batch/arrivals.ts";
import { listInputs } from "../../main/jobs/batch/inputs.ts";
import { Ledger } from "../../main/jobs/batch/ledger.ts";
import { Gauge } from "../../main/jobs/batch/progress.ts";
import { referencesAmong } from "../../main/jobs/batch/references.ts";
import { temporarySibling, writeAtomically } from "../../main/support/atomic-write.ts";
import { digestOf } from "../../main/support/digest.ts";
import { scratch } from "../support/engine.ts";

const file = scratch();

test("a whole file arrives after seconds of quiet, and a part of one only after minutes", async () => {
  const image = await slip(0);
  const wholes = { "a.pdf": await textDocument(1) };
  for (const format of ["png", "jpeg", "webp"]) wholes[`a.${format}`] = await image.clone().toFormat(format).toBuffer();
  for (const [name, bytes] of Object.entries(wholes)) {
    const half = bytes.subarray(0, bytes.length / 2);
    writeTree(file("in"), { [`whole/${name}`]: bytes, [`half/${name}`]: half, [`empty/${name}`]: "" });
  }
  const { inputs } = await listInputs(file("in"));
  const arrivals = new Arrivals();
  const foldersAt = async (ms) => (await arrivals.among(inputs, ms))?.map(({ name }) => name.split("/")[0]);
  expect([await foldersAt(0), await foldersAt(1000), await foldersAt(5000)]).toEqual([
    undefined,
    undefined,
    Array(4).fill("whole"),
  ]);
  expect(await foldersAt(400_000)).toHaveLength(12);
});

test.each([
  ["a/Brief.pdf", "a/brief.PDF"],
  ["gdpr.de.pdf", "gdpr.en.pdf"],
  ["akte_DE.pdf", "akte_en.pdf"],
  ["scan.tif", "scan.pdf"],
  ["plan.pdf", "plan.en.txt"],
  ["Mu\u0308ller.pdf", "Müller.pdf"],
  ["b/Brief.pdf", undefined],
  ["monde.pdf", undefined],
])("the reference of %s is %s", (name, wanted) => {
  const names = [
    "a/brief.PDF",
    "gdpr.de.pdf",
    "gdpr.en.pdf",
    "akte_en.pdf",
    "scan.pdf",
    "plan.en.txt",
    "Müller.pdf",
    "monen.pdf",
  ];
  expect(referencesAmong(names.map((each) => ({ name: each })))(name, "en")?.name).toBe(wanted);
});

test("the time left comes from the pace so far, and unopened files count as their like", () => {
  const work = [
    { bytes: 1e6, file: { state: "working", pages: 100, pagesDone: 0 } },
    { bytes: 1e4, file: { state: "working", pages: 2, pagesDone: 0 } },
    { bytes: 1e6, file: { state: "waiting" } },
    { bytes: 1e4, file: { state: "waiting" } },
    { bytes: 1e9, file: { state: "failed" } },
  ];
  const gauge = new Gauge([...work.map((each) => each.file), { state: "skipped" }], work);
  expect(gauge.read(0).secondsLeft).toBeUndefined();
  work[0].file.pagesDone = 51;
  expect(gauge.read(10_000)).toEqual({
    files: { done: 2, total: 6 },
    pages: { done: 51, total: 204, exact: false },
    secondsLeft: 30,
  });
});

test("digests differ just when the data does", () => {
  const text = fc.string({ unit: fc.constantFrom('"', ",", "{", "}", ":", "1"), maxLength: 3 });
  const leaf = fc.oneof(text, fc.nat(2));
  const data = fc.array(fc.oneof(leaf, fc.array(leaf, { maxLength: 2 })), { maxLength: 2 });
  fc.assert(
    fc.property(data, data, (a, b) => (digestOf(a) === digestOf(b)) === (JSON.stringify(a) === JSON.stringify(b))),
    { seed: 1, numRuns: 2000 },
  );
  expect(digestOf({ a: 1, b: 2, c: undefined })).toBe(digestOf({ b: 2, a: 1 }));
});

test("writing a file clears what a dead process left of it, but not what a live one is writing", async () => {
  const path = join(writeTree(file("leftovers"), {}), "out.pdf");
  const [dead, live] = [spawnSync(process.execPath, ["-v"]).pid, process.ppid].map((pid) =>
    temporarySibling(path, pid),
  );
  for (const temporary of [dead, live]) writeFileSync(temporary, "half");
  await writeAtomically(path, "whole");
  expect(readdirSync(file("leftovers")).sort()).toEqual([basename(live), "out.pdf"]);
});

test("a ledger of version 1 opens, and a newer or damaged one is refused", async () => {
  const open = (name) => Ledger.open(file(name), new AbortController().signal, () => {});
  for (const version of [1, 2]) {
    const database = new DatabaseSync(file(`ledger ${version}`));
    database.exec(`PRAGMA user_version = ${version};
      CREATE TABLE written (key TEXT PRIMARY KEY, value TEXT) WITHOUT ROWID;
      INSERT INTO written VALUES ('a.pdf', '["ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"]')`);
    database.close();
  }
  const ledger = await open("ledger 1");
  expect(ledger.get("written", "a.pdf")).toEqual([await ledger.digest(file("abc", "abc"))]);
  ledger.close();
  await expect(open("ledger 2")).rejects.toThrow("newer Interline");
  file("ledger 3", "no database".repeat(100));
  await expect(open("ledger 3")).rejects.toThrow("damaged");
});
