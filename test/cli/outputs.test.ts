import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { COMMAND, interline } from "../support/cli.ts";
import { scratch } from "../support/engine.ts";
import { line, pdfOf, SENTENCE } from "../support/fixtures.ts";
import { lacks } from "../support/needs.ts";

const file = scratch();
const env = { INTERLINE_HOME: file("home") };
const run = (words) => interline(words.split(" "), { cwd: file(), env });
/** `script` names the command as "$@". */
const shell = (script) =>
  spawnSync("bash", ["-c", script, "-", process.execPath, COMMAND], { cwd: file(), encoding: "utf8" });
const modeOf = (name) => statSync(file(name)).mode & 0o777;

const GLOSSARY = "de,en\nHund,hound\n";
const letter = await pdfOf(line(SENTENCE, 50, 400));
for (const folder of ["in", "out", "home", "home/review"]) mkdirSync(file(folder));
file("a.pdf", letter);
file("in/a.pdf", letter);
file("g.csv", GLOSSARY);
file("long.txt", "Ein Satz auf seiner Seite.\f".repeat(40));
symlinkSync(file("g.csv"), file("link.csv"));
symlinkSync(file("out"), file("also-out"));

describe.skipIf(lacks("Linux"))("standard output", () => {
  test.each([
    ["is full", 'echo Der Hund. | "$@" text --from de --to en > /dev/full', "no space left"],
    ["is full for JSON", '"$@" score long.txt long.txt --json > /dev/full', "no space left"],
    ["is full for a list", '"$@" models list > /dev/full', "no space left"],
    ["takes only the start", 'ulimit -f 1; "$@" models list --json > cut.json', "file too large"],
    ["is the input", 'echo Hund > l.txt; "$@" text --from de --to en < l.txt >> l.txt', "it is an input"],
    ["is the glossary", 'echo Hund | "$@" text --to en --glossary g.csv >> g.csv', "it is an input"],
  ])("that %s fails the command", (_, script, cause) => {
    expect(shell(script)).toMatchObject({ status: 6, stderr: expect.stringContaining(`standard output: ${cause}`) });
  });

  test("that nobody reads any more fails it quietly", () => {
    const script = 'set -o pipefail; echo Der Hund. | "$@" text --from de --to en | true';
    expect(shell(script)).toMatchObject({ status: 6, stderr: expect.not.stringContaining("interline:") });
  });
});

test.each([
  ["translate a.pdf -o b.pdf --glossary g.csv --text g.csv", 6, "it is an input"],
  ["translate a.pdf -o b.pdf --glossary link.csv --text g.csv", 6, "it is an input"],
  ["translate a.pdf -o b.pdf --memory g.csv --text g.csv", 6, "it is an input"],
  ["translate a.pdf -o b.pdf --text home/review/store.sqlite", 6, "Interline's own files"],
  ["translate a.pdf -o out/b --text also-out/b", 2, "the same name"],
  ["batch in -o out --glossary g.csv --report g.csv", 6, "it is an input"],
  ["translate a.pdf -o b.odt", 2, "cannot write a .odt file"],
  ["translate a.pdf -o b.pdf --text b.docx", 2, "plain text, not .docx"],
])("%s is refused", (words, status, cause) => {
  expect(run(`${words} --to en --force`)).toMatchObject({ status, stderr: expect.stringContaining(cause) });
  expect([readFileSync(file("g.csv"), "utf8"), existsSync(file("b.pdf"))]).toEqual([GLOSSARY, false]);
});

test.skipIf(lacks("Linux"))("a batch keeps the mode of what it replaces, and steps round its own glossary", () => {
  file("out/summary.csv", GLOSSARY);
  chmodSync(file("out/a.pdf", "old"), 0o600);
  expect(run("batch in -o out --to en --glossary out/summary.csv --force")).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("summary.csv: 1 term taken, 0 skipped."),
  });
  expect([readFileSync(file("out/summary.csv"), "utf8"), modeOf("out/a.pdf")]).toEqual([GLOSSARY, 0o600]);
  expect(readFileSync(file("out/a.pdf"), "latin1")).toMatch(/^%PDF/);
});

describe.skipIf(lacks("qpdf", "Linux"))("what lays an encrypted PDF's text open", () => {
  test.each([
    ["translate locked.pdf -o l.pdf --to en --text l.txt --report l.json --force", ["l.txt", "l.json"]],
    ["score locked.pdf a.pdf --no-ssim --report s.json", ["s.json"]],
    ["export locked.pdf -o l.xlf --to en", ["l.xlf"]],
  ])("is its owner's alone, and says so: %s", (words, names) => {
    execFileSync("qpdf", ["--encrypt", "pw", "owner", "256", "--", file("a.pdf"), file("locked.pdf")]);
    chmodSync(file("l.txt", "old"), 0o644);
    chmodSync(file("l.pdf", "old"), 0o640);
    const { status, stderr } = run(`${words} --password pw`);
    expect([status, stderr.match(/text without its password/g)?.length]).toEqual([0, names.length]);
    expect([...names, "l.pdf"].map(modeOf)).toEqual([...names.map(() => 0o600), 0o640]);
  });
});
