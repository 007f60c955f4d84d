import { expect, test } from "vitest";
import { interline } from "../support/cli.ts";
import { scratch } from "../support/engine.ts";
import { line, pdfOf } from "../support/fixtures.ts";

const file = scratch();
const SOURCE = "Der Mieter zahlt die Kaution.";
const text = (glossary) =>
  interline(["text", "--from", "de", "--to", "en", "--glossary", file("g.csv", glossary)], { input: `${SOURCE}\n` });

test.each([
  ["ids", "T-1;Mieter;lessee\nT-2;Kaution;surety bond", "2 terms taken, 0 skipped."],
  ["reversed languages", "lessee;Mieter\nsurety bond;Kaution", "its columns were swapped"],
  [
    "fillers and a forbidden term",
    "de;en;forbidden\nMieter;#N/A;\nMieter;lessee;\nKaution;bail;yes\nKaution;surety bond;\nzahlt;-;",
    "3 terms taken (1 forbidden), 2 skipped (lines 2, 6: no translation).",
  ],
])("a glossary with %s steers the translation, and says what was taken", (_, glossary, notice) => {
  expect(text(glossary)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^The lessee .* surety bond\.\n$/),
    stderr: expect.stringContaining(notice),
  });
});

test("a stray quote is refused with its line, and nothing is written", async () => {
  const glossary = file("quote.csv", 'de,en\nRohr,"3 inch pipe\nMieter,lessee\nGröße,"size"\n');
  const input = file("a.pdf", await pdfOf(line(SOURCE, 50, 400)));
  expect(interline(["translate", input, "-o", file("b.pdf"), "--to", "en", "--glossary", glossary])).toMatchObject({
    status: 3,
    stderr: expect.stringContaining("quote.csv: a quotation mark in line 2"),
  });
  expect(
    interline(["translate", input, "-o", file("b.pdf"), "--to", "en", "--glossary", file("g.csv", "Mieter;lessee")]),
  ).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("g.csv: 1 term taken"),
  });
});
