import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openOffice } from "../../main/formats/office/open.ts";
import { textsOf } from "../support/blocks.ts";
import { interline } from "../support/cli.ts";
import { scratch } from "../support/engine.ts";
import { line, pdfOf, SENTENCE } from "../support/fixtures.ts";
import { paragraph, presentationFile, run, shape, slidePart, wordFile, workbookFile } from "../support/office.ts";

const file = scratch();
const command = (...args) => interline(args, { env: { INTERLINE_HOME: file("home") } });
const officeText = (name) => textsOf(openOffice(readFileSync(file(name)))).join(" ");

test("a batch takes every format with a glossary, and its outputs can be scored", () => {
  mkdirSync(file("in"));
  file("in/a.docx", wordFile(paragraph(run(SENTENCE))));
  file("in/b.pptx", presentationFile([slidePart("sld", "slide", shape(SENTENCE, { size: [400, 40] }))]));
  file("in/c.xlsx", workbookFile([[SENTENCE, 2]]));
  file("in/d.md", `# ${SENTENCE}\n`);
  file("in/e.txt", SENTENCE);
  file("in/~$a.docx", "Word's lock");
  const glossary = file("terms.csv", "de,en\nGarten,orchard\n");
  expect(
    command("batch", file("in"), "-o", file("out"), "--from", "de", "--to", "en", "--glossary", glossary).status,
  ).toBe(0);
  expect(readdirSync(file("out")).filter((name) => /^[a-e~]/.test(name) && !name.startsWith("batch"))).toHaveLength(5);
  const target = readFileSync(file("out/e.txt"), "utf8");
  expect(target).toMatch(/^The dog .* orchard/);
  for (const name of ["a.docx", "b.pptx", "c.xlsx"]) expect(officeText(`out/${name}`)).toMatch(/dog .* orchard/);
  expect(readFileSync(file("out/d.md"), "utf8")).toMatch(/^# The dog .* orchard/);
  const scored = command("score", file("out/a.docx"), file("reference.txt", officeText("out/a.docx")), "--json");
  expect(JSON.parse(scored.stdout).bleu).toBeCloseTo(100);
});

test("a PDF is exported as a table unless the document is asked for", async () => {
  const pdf = file("letter.pdf", await pdfOf(line(SENTENCE, 50, 300)));
  command("export", pdf, "-o", file("table.docx"), "--from", "de", "--to", "en");
  command("export", pdf, "-o", file("document.docx"), "--as", "document");
  expect(officeText("table.docx")).toContain(SENTENCE);
  expect(officeText("document.docx")).toMatch(/^The dog [^.]*\.$/);
});

test("an old binary file, and a wrong ending, are refused with the cause", () => {
  const old = command(
    "translate",
    file("old.doc", Buffer.from("d0cf11e0a1b11ae1", "hex")),
    "-o",
    file("old.docx"),
    "--to",
    "en",
  );
  expect([old.status, old.stderr]).toEqual([3, expect.stringContaining("old binary format")]);
  const wrong = command("translate", file("macros.docm", wordFile("")), "-o", file("macros.docx"), "--to", "en");
  expect([wrong.status, wrong.stderr]).toEqual([2, expect.stringContaining(".docm")]);
});
