import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import sharp from "sharp";
import { beforeAll, describe, expect, test } from "vitest";
import { sentence, slip, textDocument, writeTree } from "../../build/benchmark/faults/documents.ts";
import { batchArguments, outputsIn, start, summaryIn, treeOf, until } from "../../build/benchmark/faults/runs.ts";
import { runBatch } from "../../main/jobs/batch/run-batch.ts";
import { interline } from "../support/cli.ts";
import { scratch } from "../support/engine.ts";
import { line, pdfOf, SENTENCE } from "../support/fixtures.ts";
import { textOf } from "../support/inspect.ts";

const file = scratch();
const pdfSaying = (text) => pdfOf(line(text, 50, 400));
const dog = await pdfSaying(SENTENCE);
const water = await pdfSaying("Das Wasser ist heute sehr kalt.");
const DEFAULTS = { from: "de", to: "en", device: "cpu", beam: 1, read: "auto" };

const run = (input, output, options = {}, listen = () => {}) =>
  runBatch({ ...DEFAULTS, input, output, ...options }, listen, new AbortController().signal);
const statesOf = ({ files }) => Object.fromEntries(files.map(({ name, state }) => [name, state]));

describe("a folder as offices have them", () => {
  const input = file("office");
  const output = file("office/English");
  const ODD = '=1+1 <b>"Ä" & ☃\n#?.Pdf';
  let first;
  beforeAll(async () => {
    writeTree(input, {
      "Hund.PDF": dog,
      [`a/b/${ODD}`]: water,
      "a/Zettel.JPG": await (await slip(0)).jpeg({ quality: 90 }).toBuffer(),
      "a/._Zettel.JPG": "attributes",
      "half.pdf": dog.subarray(0, 500),
      "locked.pdf": await textDocument(1, { password: "geheim" }),
      "one bad page.pdf": await pdfOf([line(SENTENCE, 50, 400), "[".repeat(100)]),
      "notes.rtf": "Notizen",
      "references/hund.pdf": await pdfSaying("The dog sleeps in the garden."),
      [`references/a/b/${ODD}`]: "no PDF",
    });
    writeFileSync(Buffer.concat([Buffer.from(`${input}/`), Buffer.from("Übel.pdf", "latin1")]), dog);
    symlinkSync(input, join(input, "a/loop"));
    execFileSync("mkfifo", [join(input, "pipe.pdf")]);
    first = interline(batchArguments(input, output, "--references", join(input, "references"), "--text"));
  });

  test("is mirrored, and bad files stop nothing but show in the exit code", async () => {
    expect(first.status).toBe(1);
    expect(statesOf(summaryIn(output))).toEqual({
      "Hund.PDF": "translated",
      [`a/b/${ODD}`]: "translated",
      "a/Zettel.JPG": "translated",
      "Übel.pdf": "translated",
      "one bad page.pdf": "partial",
      "half.pdf": "failed",
      "locked.pdf": "failed",
      "pipe.pdf": "failed",
    });
    expect(Object.keys(await outputsIn(output))).toHaveLength(10);
    expect(await textOf(readFileSync(join(output, "a/b", ODD)))).toMatch(/water/);
    expect(readFileSync(join(output, "Übel.pdf.txt"), "utf8")).toMatch(/dog/);
    expect((await sharp(join(output, "a/Zettel.JPG")).metadata()).format).toBe("jpeg");
    expect(first.stderr).toMatch(/half\.pdf: .*truncated/);
    expect(first.stderr).toMatch(/one bad page\.pdf: Page 2 kept in the original: more than 64 levels/);
  });

  test("is scored where there is a usable reference", () => {
    const { files, score, ignored } = summaryIn(output);
    expect(files.filter((each) => each.score).map(({ name }) => name)).toEqual(["Hund.PDF"]);
    expect(score.chrf).toBeGreaterThan(60);
    expect(first.stdout).toMatch(/^BLEU [\d.]+ {2}chrF [\d.]+ {2}over 1 file\n$/);
    expect(files.find(({ name }) => name.endsWith(ODD)).unscored).toMatch(/not a PDF/);
    expect(ignored).toEqual(["notes.rtf"]);
  });

  test("has summaries in which names stay text", () => {
    const [html, csv] = ["html", "csv"].map((ending) =>
      readFileSync(join(output, `interline-summary.${ending}`), "utf8"),
    );
    expect(html).toContain("&#60;b&#62;");
    expect(html).not.toContain('<b>"');
    expect(html).toContain(`href="a/b/${encodeURIComponent(ODD)}"`);
    expect(csv).toMatch(/^Hund\.PDF,translated,de,en,1,0,1,0,[\d.]+,[\d.]+,/m);
  });

  test("is not read back or done again, and a password opens the rest without being stored", () => {
    const before = statSync(join(output, "Hund.PDF")).ino;
    const more = ["--references", join(input, "references"), "--text", "--password", "geheim"];
    expect(interline(batchArguments(input, output, ...more)).status).toBe(1);
    expect(summaryIn(output).counts).toMatchObject({ skipped: 4, translated: 1, partial: 1, failed: 2 });
    expect(summaryIn(output).score.files).toBe(1);
    expect(statSync(join(output, "Hund.PDF")).ino).toBe(before);
    expect(["locked.pdf", "locked.pdf.txt"].map((name) => existsSync(join(output, name)))).toEqual([true, false]);
    for (const name of Object.keys(treeOf(output)))
      expect(readFileSync(join(output, name)).includes("geheim")).toBe(false);
  });
});

test("reports, masks and a further summary are written where they are asked for", async () => {
  const input = writeTree(file("extras"), { "a.png": await (await slip(0)).png().toBuffer(), "b.png.pdf": dog });
  const references = writeTree(file("wanted"), { "a.txt": "The authority checks the report today.", "b.png.pdf": "x" });
  const truth = writeTree(file("true"), { "a.txt": `${sentence(0)} ${sentence(1)}` });
  const options = { reports: "json", mask: true, references, truth, report: file("copy.csv") };
  const { files } = await run(input, file("extras out"), options);
  expect(
    Object.keys(treeOf(file("extras out")))
      .filter((name) => /^[ab]\./.test(name))
      .sort(),
  ).toEqual(["a.png", "a.png.mask.png", "a.png.report.json", "b.png.pdf", "b.png.pdf.report.json"]);
  expect(JSON.parse(readFileSync(files[0].report, "utf8")).scores.chrf).toBeGreaterThan(20);
  expect(files[0].misread).toBeLessThan(5);
  expect(readFileSync(options.report, "utf8")).toContain("b.png.pdf,translated");
  expect((await run(input, file("extras out"), options)).counts.skipped).toBe(2);
});

test("a rerun redoes just what has changed", async () => {
  const input = writeTree(file("changes"), { "a.pdf": dog, "b.pdf": dog, "c.pdf": dog });
  const output = file("changed");
  const glossary = file("terms.csv", "de,en\nHund,hound\n");
  const states = async (options) => Object.values(statesOf(await run(input, output, { glossary, ...options }))).join();
  expect(await states()).toBe("translated,translated,translated");
  writeTree(input, { "a.pdf": water, "b.pdf": dog });
  rmSync(join(output, "c.pdf"));
  expect(await states()).toBe("translated,skipped,translated");
  expect(await textOf(readFileSync(join(output, "a.pdf")))).toMatch(/water/);
  expect(await states({ to: "EN", device: "auto", force: true })).toBe("skipped,skipped,skipped");

  writeFileSync(glossary, "de,en\nHund,poodle\n");
  expect(await states()).toBe("translated,translated,translated");
  expect(await textOf(readFileSync(join(output, "b.pdf")))).toMatch(/poodle/);
  expect(await states({ pages: "1-5" })).toBe("translated,translated,translated");

  const model = file("model");
  execFileSync("cp", ["-r", "models/embedded", model]);
  expect(await states({ pages: "1-5", model })).toBe("translated,translated,translated");
  execFileSync("cp", ["-r", model, file("moved")]);
  expect(await states({ pages: "1-5", model: file("moved") })).toBe("skipped,skipped,skipped");
  appendFileSync(join(model, "config.json"), "\n");
  expect(await states({ pages: "1-5", model })).toBe("translated,translated,translated");
});

test("without --force, nobody's file is replaced", async () => {
  const input = writeTree(file("mine"), { "edited.pdf": dog, "foreign.pdf": dog, "late.pdf": dog, "stale.pdf": dog });
  const output = writeTree(file("theirs"), { "foreign.pdf": "a person's" });
  const arriveLate = ({ type, file: { name, state } = {} }) =>
    type === "file" && name === "late.pdf" && state === "working" && writeTree(output, { "late.pdf": "a person's" });
  expect((await run(input, output, {}, arriveLate)).counts).toMatchObject({ translated: 2, failed: 2 });
  writeTree(output, { "edited.pdf": "a person's", "stale.pdf": "a person's", "interline-summary.csv": "a person's" });
  writeTree(input, { "stale.pdf": water });

  const summary = await run(input, output);
  expect(summary.files.map(({ state, error, notices }) => [state, error?.message ?? notices.join()])).toEqual([
    ["skipped", expect.stringContaining("left as it is")],
    ["failed", expect.stringContaining("was not written by a batch")],
    ["failed", expect.stringContaining("was not written by a batch")],
    ["failed", expect.stringContaining("has been changed since")],
  ]);
  expect(basename(summary.paths.csv)).toBe("interline-summary (2).csv");
  for (const name of ["edited.pdf", "foreign.pdf", "late.pdf", "stale.pdf", "interline-summary.csv"])
    expect(readFileSync(join(output, name), "utf8")).toBe("a person's");
  expect((await run(input, output, { force: true })).counts.translated).toBe(4);
});

test("not even --force replaces an input", async () => {
  const output = writeTree(file("outer"), { "in/a.pdf": dog, "in/in/a.pdf": water, "linked.pdf": dog });
  symlinkSync(join(output, "linked.pdf"), join(output, "in/linked.pdf"));
  const before = treeOf(output);
  expect(statesOf(await run(join(output, "in"), output, { force: true }))).toEqual({
    "a.pdf": "translated",
    "in/a.pdf": "failed",
    "linked.pdf": "failed",
  });
  expect(treeOf(output)).toMatchObject(before);
});

test("two inputs never share an output, and each keeps its name", async () => {
  const png = await (await slip(0)).png().toBuffer();
  const one = writeTree(file("one"), { "x.png.pdf": dog });
  const other = file("other");
  const output = file("both");
  const names = async (input) =>
    (await run(input, output, { bilingual: "side" })).files.map((each) => `${basename(each.output)} ${each.state}`);
  await names(one);
  expect(await names(writeTree(one, { "x.png": png }))).toEqual(["x.png (2).pdf translated", "x.png.pdf skipped"]);
  expect(await names(writeTree(other, { "x.png.pdf": water }))).toEqual(["x.png (3).pdf translated"]);
  expect(await names(one)).toEqual(["x.png (2).pdf skipped", "x.png.pdf skipped"]);
});

test("two runs on one folder do the work once", async () => {
  const input = writeTree(file("shared"), { "a.pdf": dog, "b.pdf": water });
  const output = file("contested");
  const runs = [start(batchArguments(input, output)), start(batchArguments(input, output))];
  expect(await Promise.all(runs.map(({ ended }) => ended))).toEqual([0, 0]);
  expect(runs.map(({ said }) => /2 files in .*: (.*)/.exec(said())[1]).sort()).toEqual([
    "2 already done",
    "2 translated",
  ]);
  expect(Object.keys(await outputsIn(output)).sort()).toEqual(["a.pdf", "b.pdf"]);
});

test("--watch waits for the end of a copy that stalls", async ({ onTestFinished }) => {
  const input = writeTree(file("hot"), { "slow.pdf": dog.subarray(0, 700) });
  const output = file("cold");
  const { child, ended, said } = start(batchArguments(input, output, "--watch"));
  onTestFinished(() => void child.kill());
  await until(() => said().includes("0 files"));
  writeTree(input, { "new/quick.pdf": water });
  await until(() => said().includes("1 file in"));
  expect(said()).not.toContain("slow.pdf");
  appendFileSync(join(input, "slow.pdf"), dog.subarray(700));
  await until(() => said().includes("2 files in"));
  child.kill("SIGINT");
  expect(await ended).toBe(130);
  expect(statesOf(summaryIn(output))).toEqual({ "new/quick.pdf": "skipped", "slow.pdf": "translated" });
});

test.each([
  [3, "no such file", ["missing", "-o", "x"]],
  [2, "not a folder", ["usage/a.pdf", "-o", "x"]],
  [2, "must not be the input", ["usage", "-o", "usage/."]],
  [2, "--pages takes", ["usage", "-o", "x", "--pages", "a"]],
  [2, "--report writes", ["usage", "-o", "x", "--report", "r.txt"]],
  [2, "--queue takes", ["usage", "-o", "x", "--queue", "localhost"]],
  [3, "cannot read", ["usage", "-o", "x", "--glossary", "missing.csv"]],
  [5, "model", ["usage", "-o", "x", "--model", "./usage"]],
  [5, "xx", ["usage", "-o", "x", "--from", "xx"]],
  [6, "cannot write", ["usage", "-o", "usage/a.pdf"]],
])("a mistake that would fail every file ends the run with code %i: %s", (code, message, args) => {
  writeTree(file("usage"), { "a.pdf": dog });
  const { status, stderr } = interline(["batch", ...args, "--to", "en"], { cwd: file() });
  expect([status, stderr]).toEqual([code, expect.stringMatching(new RegExp(`^interline: .*${message}.*\n$`))]);
  expect(existsSync(file("x"))).toBe(false);
});
