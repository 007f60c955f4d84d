import { expect, test } from "vitest";
import { line, lines, PARAGRAPH, pdfOf } from "../support/fixtures.ts";
import { paragraphsOf, retype } from "../typeset/retype.ts";

test("headings, items, labels and cells are told apart, and a cell knows its headers", async () => {
  const table = lines(["Artikel", "Tisch", "Stuhl"], 30, 400) + lines(["Preis", "12,50", "8,00"], 150, 400);
  const content =
    line("Rechnung", 30, 540, { size: 18 }) +
    lines(PARAGRAPH, 30, 510) +
    table +
    line("Datum:", 30, 300) +
    line("morgen", 150, 300) +
    line("• Brot", 30, 200);
  const { page } = await retype(await pdfOf(content), "en", () => undefined);
  const of = (word) => page.blocks.find(({ lines: [{ runs }] }) => runs[0].text === word).structure;
  expect(["Rechnung", "Die", "Datum", "Brot"].map((word) => of(word).role)).toEqual([
    "heading",
    "text",
    "label",
    "item",
  ]);
  expect(of("8")).toMatchObject({
    role: "cell",
    context: { rowHeader: "Stuhl", columnHeader: "Preis" },
    cell: { row: 2, column: 1 },
  });
  expect(of("morgen").context.rowHeader).toBe("Datum");
});

test("a drop cap joins its word, and two dishes stay two", async () => {
  const cap =
    line("W", 30, 486.5, { size: 30 }) +
    lines(["ährend des Winters blieb der Hafen geschlossen, und", "die Schiffe lagen viele Wochen im Eis."], 59, 500);
  const dishes = lines(
    ["Carpaccio vom Hirschschinken aus der Eifel", "mit Käse und Toast", "kleiner Toast mit gekochtem Schinken"],
    30,
    300,
  );
  const found = await paragraphsOf(await pdfOf(cap + dishes + lines(["7,80", "4,50"], 300, 286.5)), "de");
  expect(found).toEqual(
    expect.arrayContaining([expect.stringMatching(/^Während.*Eis\.$/), "kleiner Toast mit gekochtem Schinken"]),
  );
});

test.each([
  ["12 Ship Street", "Redmond, WA 98052"],
  ["4 Green Lane", "Leeds LS1 4AP"],
  ["40 rue de la Prairie", "92700 Colombes"],
])("%s is an address above its town", async (...address) => {
  const { page } = await retype(await pdfOf(lines(address, 30, 400)), "de", () => {}, { from: "en" });
  expect(page.blocks.map(({ role }) => role)).toEqual(["street", "street"]);
});
