import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, linkSync, readdirSync, readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { beforeAll, describe, expect, test } from "vitest";
import { COMMAND, interline } from "../support/cli.ts";
import { scratch } from "../support/engine.ts";
import { LETTER, line, pdfOf, SENTENCE } from "../support/fixtures.ts";
import { textOf } from "../support/inspect.ts";

const file = scratch();
let letter;
beforeAll(async () => {
  letter = await pdfOf(LETTER);
  file("letter.pdf", letter);
  file(
    "locked.pdf",
    await pdfOf(LETTER, ({ document }) => document.encrypt({ userPassword: "geheim", ownerPassword: "chef" })),
  );
  file("empty.pdf", "");
  file("half.pdf", letter.subarray(0, letter.length / 2));
  file("notes.pdf", "Just some text.");
  file("taken.pdf", "Someone's work.");
  linkSync(file("letter.pdf"), file("alias.pdf"));
});

const run = (...args) => interline(args, { cwd: file() });

test("translate says where it runs, scores against a reference and writes a report", async () => {
  const input = await pdfOf(line("Das Wasser ist heute sehr kalt.", 50, 400));
  const reference = await pdfOf(line("The water is very cold today.", 50, 400));
  const { status, stdout, stderr } = run(
    "translate",
    file("water.pdf", input),
    "-o",
    "out.pdf",
    "--to",
    "EN-gb",
    "--device",
    "cpu",
    "--reference",
    file("ref.pdf", reference),
    "--report",
    "r.json",
  );
  expect([status, stdout, stderr]).toEqual([
    0,
    "BLEU 100.00  chrF 100.00\n",
    // The first translation in a data folder also offers a better model.
    expect.stringMatching(
      /^Translating German to English on the CPU\nWrote out.pdf: 1 page, 1 segment\n(?:.*add best\n)?$/,
    ),
  ]);
  expect(JSON.parse(readFileSync(file("r.json"), "utf8"))).toMatchObject({
    from: "de",
    pages: [{ page: 1, read: "text" }],
    scores: { bleu: 100 },
  });
  expect(JSON.parse(run("score", "water.pdf", "ref.pdf", "--json").stdout)).toMatchObject({
    bleu: expect.closeTo(6.57, 1),
    signature: expect.stringContaining("tok:13a"),
    pages: [{ page: 1 }],
  });
});

test("text answers line for line, whatever the line ends", () => {
  const { stdout } = interline(["text", "--to", "en"], {
    input: "\ufeffGuten Morgen.\r\n\r\nDas Wasser ist kalt. Danke.",
  });
  expect(stdout).toMatch(/^Good morning\.\n\nThe water is cold\. Thank(s| you)\.\n$/);
});

test("text names the line that is not UTF-8", () => {
  const { status, stderr } = interline(["text", "--to", "en"], { input: Buffer.from("Hallo\nGrüße", "latin1") });
  expect([status, stderr]).toEqual([3, "interline: line 2 of the input is not UTF-8; save it as UTF-8\n"]);
});

describe("bad input gets one line, its exit code and no output", () => {
  test.each([
    ["empty.pdf -o x.pdf --to en", 3, "it is empty"],
    ["half.pdf -o x.pdf --to en", 3, "it is truncated"],
    ["notes.pdf -o x.pdf --to en", 3, "it is not a PDF"],
    ["missing.pdf -o x.pdf --to en", 3, "no such file"],
    [". -o x.pdf --to en", 3, "it is a folder"],
    ["locked.pdf -o x.pdf --to en", 4, "give its password"],
    ["letter.pdf -o x.pdf --to xx", 5, 'no model for the language "xx"'],
    ["letter.pdf -o x.pdf --to en --model nowhere", 5, "is not a model"],
    ["letter.pdf -o nowhere/x.pdf --to en", 6, "no such file"],
    ["letter.pdf -o letter.pdf/x.pdf --to en", 6, "not a directory"],
    ["letter.pdf -o taken.pdf --to en", 6, "use --force"],
    ["letter.pdf -o alias.pdf --to en --force", 6, "it is an input"],
    ["letter.pdf -o x.pdf --to en --pages 2", 2, "the last is 1"],
    ["letter.pdf -o x.pdf --to en --pages 3-1", 2, "takes a list"],
    ["letter.pdf -o x.pdf --to en --beam 0", 2, "whole number"],
    ["letter.pdf -o x.pdf", 2, "--to"],
  ])("%s", (args, code, cause) => {
    const before = readdirSync(file());
    const { status, stderr } = run("translate", ...args.split(" "));
    expect([status, stderr.trimEnd().split("\n")]).toEqual([code, [expect.stringContaining(cause)]]);
    expect(readdirSync(file())).toEqual(before);
    expect([readFileSync(file("letter.pdf")), readFileSync(file("taken.pdf"), "utf8")]).toEqual([
      letter,
      "Someone's work.",
    ]);
  });
});

test("a page that fails is kept, and the exit code says so", async () => {
  const input = await pdfOf([line(SENTENCE, 50, 400), ""], ({ context, pages, set }) =>
    set(
      pages[1],
      "Contents",
      context.register(context.stream(deflateSync(Buffer.alloc(130 * 2 ** 20, " ")), { Filter: "FlateDecode" })),
    ),
  );
  const { status, stderr } = run("translate", file("bomb.pdf", input), "-o", "bomb.en.pdf", "--to", "en");
  expect([status, stderr]).toEqual([
    1,
    expect.stringContaining("Page 2 was kept in the original: more than 134,217,728 bytes"),
  ]);
  expect(await textOf(readFileSync(file("bomb.en.pdf")))).toContain("dog");
});

test("an interrupted run leaves nothing behind", async () => {
  const input = file("long.pdf", await pdfOf(Array(400).fill(LETTER)));
  const child = spawn(process.execPath, [COMMAND, "translate", input, "-o", file("long.en.pdf"), "--to", "en"]);
  await once(child.stderr, "data");
  child.kill("SIGINT");
  expect((await once(child, "exit"))[0]).toBe(130);
  expect([existsSync(file("long.en.pdf")), readdirSync(file()).filter((name) => name.endsWith(".tmp"))]).toEqual([
    false,
    [],
  ]);
});
