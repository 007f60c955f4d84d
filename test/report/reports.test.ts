import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { launchBrowser } from "../../build/browser.ts";
import { interline } from "../support/cli.ts";
import { useEngine } from "../support/engine.ts";
import { line, lines, PARAGRAPH, pdfOf } from "../support/fixtures.ts";
import { lacks } from "../support/needs.ts";
import { imageOf, scanOf } from "../support/scans.ts";

const { engine, file, translate } = useEngine();
const WATER = ["Das Wasser ist heute sehr kalt.", "The water is very cold today."];
const CHILDREN = ["Die Kinder spielen im Garten.", "Some children are playing outside in the yard."];
const page = (text) => line(text, 50, 400);
const score = (output, reference, more = {}) =>
  engine.score({ output: file("a", output), reference: file("b", reference), ...more });

describe("a reference may be", () => {
  const texts = [WATER[1], "Grüße go to the café on the corner."];
  test.each([
    ["a PDF", () => pdfOf(texts.map(page))],
    ["text with form feeds", () => `${texts.join("\n\f")}\n\f`],
    ["text from Notepad", () => Buffer.from(`\ufeff${texts.join("\r\n\f")}`, "utf16le")],
    ["text with decomposed accents", () => texts.join("\f").normalize("NFD")],
    ["an encrypted PDF", () => pdfOf(texts.map(page), ({ document }) => document.encrypt({ userPassword: "x" }))],
  ])("%s", async (_, make) => {
    const scores = await score(await pdfOf(texts.map(page)), await make(), { password: "x" });
    expect(scores).toMatchObject({ bleu: 100, chrf: 100, alignment: "number", notices: [] });
  });

  test.each([
    ["a scan", (image) => scanOf(image)],
    ["a scan with a stamp in its text layer", (image) => scanOf(image, { over: line("7", 200, 30) })],
    ["an image", (image) => image.png().toBuffer()],
  ])("%s", async (_, make) => {
    const scores = await score(await pdfOf(page(WATER[1])), await make(await imageOf(page(WATER[1]))));
    expect(scores.chrf).toBeGreaterThan(95);
    expect(scores.structure.paired).toBeGreaterThan(95);
    expect(scores.ssim).toBeGreaterThan(0.98);
  });

  test.each([
    ["in another encoding", Buffer.from("Grüße", "latin1"), /not a PDF, an image or plain text in UTF-8/],
    ["blank", " \n", /it has no text to read/],
    ["another document", "Stock markets fell.\fSo did prices.", /no page has a counterpart/],
  ])("not %s", async (_, bytes, message) => {
    await expect(score(await pdfOf(page(WATER[1])), bytes)).rejects.toThrow(message);
  });
});

test("text in the wrong place keeps its BLEU, but loses its pairs and its SSIM", async () => {
  const reference = await pdfOf(page(WATER[1]));
  expect(await score(reference, reference)).toMatchObject({ structure: { bleu: 100, paired: 100 }, ssim: 1 });
  const moved = await score(await pdfOf(line(WATER[1], 50, 200)), reference);
  expect(moved).toMatchObject({ bleu: 100, structure: { bleu: 0, paired: 0 } });
  expect(moved.ssim).toBeLessThan(0.995);
});

test("pages are told apart by type, in print and in scans", async () => {
  const rows = ["Name", "Apples", "Pears", "Plums"];
  const table = [50, 170, 290].map((x) => lines(rows, x, 480, { leading: 20 })).join("");
  const curves = [0, 1, 2, 3, 4, 5, 6, 7].map((step) => `60 ${100 + 10 * step} m 150 350 250 ${20 * step} 350 300 c S`);
  const contents = [lines(PARAGRAPH, 50, 490), table, `${page("Sales by month")} 2 w ${curves.join(" ")}`];
  const pdf = await pdfOf(contents);
  const scores = await score(pdf, pdf, { ssim: false });
  expect(scores.pages.map(({ type }) => type)).toEqual(["regular", "table", "figure"]);
  expect(scores.types.table).toMatchObject({ pages: 1, bleu: 100 });
  for (const [index, content] of contents.entries()) {
    const scanned = await score(await pdfOf(content), await scanOf(await imageOf(content)), { ssim: false });
    expect(scanned.pages[0].type).toBe(scores.pages[index].type);
  }
});

test("two folders are paired by name, and a file without a reference fails alone", async () => {
  for (const folder of ["ours/sub", "theirs/sub"]) mkdirSync(file(folder), { recursive: true });
  file("ours/sub/water.en.pdf", await pdfOf(page(WATER[1])));
  file("theirs/sub/Water.txt", WATER[1]);
  file("ours/alone.pdf", await pdfOf(page(CHILDREN[1])));
  file("theirs/spare.txt", CHILDREN[1]);
  const { status, stdout, stderr } = interline(["score", "ours", "theirs", "--json", "--report", "all.html"], {
    cwd: file(),
  });
  expect([status, stderr]).toEqual([1, "References without an output: spare.txt.\n"]);
  expect(JSON.parse(stdout)).toMatchObject({
    bleu: 100,
    files: [{ file: "alone.pdf", error: "it has no reference" }, { chrf: 100 }],
    pages: [{ page: 1, file: expect.stringContaining("water.en.pdf") }],
  });
  expect(readFileSync(file("all.html"), "utf8")).toContain("it has no reference");
});

test("the transcript is scored against the text layer, or against a given truth", async () => {
  const options = { report: file("r.json"), read: "pixels" };
  expect((await translate(await pdfOf(page(WATER[0])), options)).report.transcript).toMatchObject({
    cer: 0,
    chrf: 100,
  });
  const truth = file("truth.txt", WATER[0].replace("kalt", "kalb"));
  const { report } = await translate(await scanOf(await imageOf(page(WATER[0]))), { truth });
  expect(report.transcript.cer).toBeCloseTo(100 / WATER[0].length);
});

test("a reference of no use costs the scores, but not the translation or the report", async () => {
  const input = file("w.pdf", await pdfOf(page(WATER[0])));
  const reference = file("other.txt", "Stock markets fell.\fSo did prices.");
  const outputs = [file("w.en.pdf"), file("w.json")];
  const { status, stderr } = interline([
    "translate",
    input,
    "-o",
    outputs[0],
    "--to",
    "en",
    "--reference",
    reference,
    "--report",
    outputs[1],
  ]);
  expect([status, ...outputs.map(existsSync)]).toEqual([1, true, true]);
  expect(stderr).toContain("no page has a counterpart");
});

test.skipIf(lacks("chromium"))(
  "the report shows the worst page first, needs nothing else, and keeps text as text",
  async () => {
    const hostile = '<img src="x" onerror="alert(1)"></td><script>';
    const reference = file("<b>ref.pdf", await pdfOf([page(WATER[1]), page(CHILDREN[1]) + line(hostile, 50, 300)]));
    const input = await pdfOf([page(WATER[0]), page(CHILDREN[0])]);
    const { report } = await translate(input, { reference, report: file("r.html") });
    await translate(input, { reference, report: file("r.json") });
    expect(JSON.parse(readFileSync(file("r.json"), "utf8"))).toEqual({
      version: 1,
      ...JSON.parse(JSON.stringify(report)),
    });

    const browser = await launchBrowser();
    try {
      const tab = await browser.newPage({ javaScriptEnabled: false });
      const fetched = [];
      tab.on("request", (request) => fetched.push(request.url()));
      await tab.goto(pathToFileURL(file("r.html")).href);
      expect(fetched.filter((address) => !address.startsWith("data:"))).toHaveLength(1);
      expect(await tab.locator("summary strong").allTextContents()).toEqual(["Page 2", "Page 1"]);
      expect(await tab.locator("#page-1 ins, #page-1 del, script, .texts img").count()).toBe(0);
      expect(await tab.locator("#page-2 del").allTextContents()).toContain("garden");
      expect(await tab.locator(".pictures img").count()).toBe(4);
      const text = await tab.locator("body").textContent();
      for (const part of [hostile, "<b>ref.pdf", "tok:13a", "embedded", "CPU", "text layer (2 pages)"])
        expect(text).toContain(part);
      await tab.locator("svg a").first().click();
      expect(tab.url()).toMatch(/#page-1$/);
    } finally {
      await browser.close();
    }
  },
);
