import fc from "fast-check";
import { expect, test } from "vitest";
import { Flow } from "../../main/formats/pdf/arrange/flow.ts";
import { arrangePage } from "../../main/formats/pdf/arrange/page.ts";
import { passageOf } from "../../main/formats/pdf/arrange/passage.ts";
import { openPdf } from "../../main/formats/pdf/objects/file.ts";
import { PageReader } from "../../main/formats/pdf/read/page-reader.ts";
import { frame, transformBox } from "../../shared/geometry.ts";
import { line, lines, PARAGRAPH, pdfOf } from "../support/fixtures.ts";

/** The texts that would go to the translator, each a whole paragraph. */
async function paragraphsOf(contents, edit = undefined, size = undefined) {
  const file = await openPdf(await pdfOf(contents, edit, size));
  const reader = new PageReader(file, "text");
  const flow = new Flow();
  const chains = [];
  for (const page of file.pages)
    chains.push(...flow.add(arrangePage(page.number, transformBox(page.box, frame(0)), await reader.read(page), true)));
  return [...chains, ...flow.close()]
    .filter(([{ role }]) => role !== "marker")
    .map((chain) => passageOf(chain, () => true).text);
}

const WHOLE =
  "Die Mitgliedstaaten stellen sicher, dass die zuständigen Behörden jedes Jahr einen Bericht veröffentlichen und ihn an das Parlament senden. Der Vertrag endet am 31. März, wenn keine Partei widerspricht.";

test("lines become a paragraph, without their hyphens", async () => {
  expect(await paragraphsOf(lines(PARAGRAPH, 50, 400))).toEqual([WHOLE]);
});

test("a suspended hyphen stays", async () => {
  const texts = [
    "Die Richtlinie gilt in allen Staaten für sämtliche Netz-",
    "und Informationssysteme der öffentlichen Verwaltung.",
  ];
  expect(await paragraphsOf(lines(texts, 50, 400))).toEqual([texts.join(" ")]);
});

test("a paragraph runs on into the next column, though both are drawn row by row", async () => {
  const rows = [0, 1].map(
    (row) => line(PARAGRAPH[row], 30, 400 - 13 * row) + line(PARAGRAPH[row + 2], 340, 400 - 13 * row),
  );
  expect(await paragraphsOf(rows.join(""), undefined, [660, 595])).toEqual([WHOLE]);
});

test("a paragraph runs on over a page break, past a footnote and running heads", async () => {
  const head = line("Amtsblatt", 190, 565, { size: 9 });
  const note = line("Eine kleine Fußnote steht unten auf der Seite.", 50, 90, { size: 8 });
  const found = await paragraphsOf([
    head + lines(PARAGRAPH.slice(0, 2), 50, 140) + note,
    head + lines(PARAGRAPH.slice(2), 50, 500),
  ]);
  expect(found.sort()).toEqual(["Amtsblatt", "Amtsblatt", WHOLE, "Eine kleine Fußnote steht unten auf der Seite."]);
});

test("margin line numbers stay out of the sentences", async () => {
  expect(
    await paragraphsOf(
      lines(["11", "12", "13", "14"], 28, 400, { leading: 24 }) + lines(PARAGRAPH, 50, 400, { leading: 24 }),
    ),
  ).toContain(WHOLE);
});

test("a numbered paragraph whose second line returns to the margin is one paragraph", async () => {
  const content = line("(3)", 50, 400) + line(PARAGRAPH[0], 75, 400) + lines(PARAGRAPH.slice(1), 50, 386.5);
  expect(await paragraphsOf(content)).toEqual([WHOLE]);
});

const ITEMS = ["Frische Äpfel aus dem Garten", "Brot", "Milch und Käse"];

test.each([
  [
    "typed bullets",
    lines(
      ITEMS.map((item) => `• ${item}`),
      50,
      400,
    ),
  ],
  ["drawn bullets", lines(ITEMS, 62, 400) + [0, 1, 2].map((row) => `50 ${401 - 13.5 * row} 4 4 re f\n`).join("")],
  ["no bullets", lines(ITEMS, 50, 400)],
  ["nested counters", line(`1. ${ITEMS[0]}`, 50, 400) + lines([`a) ${ITEMS[1]}`, `b) ${ITEMS[2]}`], 64, 386.5)],
])("a tight list with %s keeps its items", async (_, content) => {
  expect(await paragraphsOf(content)).toEqual(ITEMS);
});

test("the entries of a chart's legend stay apart", async () => {
  const keys = "1 w 60 403 m 85 403 l S 60 389.5 m 85 389.5 l S\n";
  const entries = ["highest allowed value", "typical measured value"];
  expect(await paragraphsOf(keys + lines(entries, 88, 400))).toEqual(entries);
});

test("a table without rules is read cell by cell", async () => {
  const content =
    lines(["Name", "Tisch", "Stuhl"], 50, 400) +
    lines(["Farbe", "hell", "dunkel"], 92, 400) +
    lines(["Preis", "12,50", "8,00"], 136, 400);
  expect(await paragraphsOf(content)).toEqual([
    "Name",
    "Farbe",
    "Preis",
    "Tisch",
    "hell",
    "12,50",
    "Stuhl",
    "dunkel",
    "8,00",
  ]);
});

test("the labels of a balance sheet stay with their figures", async () => {
  const labels = ["Forderungen gegen Banken und andere Institute", "Latente Steuern aus früheren Jahren", "Sonstiges"];
  const content = lines(labels, 30, 400) + lines(["1.398,90", "", "28,80"], 290, 400);
  expect(await paragraphsOf(content)).toContain(labels[0]);
});

test("a sentence wraps in its cell beside a cell that wraps too", async () => {
  const sentence = ["Das Papier beschreibt die Rechte aller Menschen in den Staaten, welche", "den Vertrag kennen."];
  const content = lines(["Erste", "Erklärung"], 10, 400) + lines(sentence, 80, 400);
  expect(await paragraphsOf(content)).toContain(sentence.join(" "));
});

test("rules part cells, and a cell's lines stay together", async () => {
  const grid = "48 383 m 200 383 l 48 412 m 200 412 l 48 368 m 200 368 l 78 412 m 78 368 l S\n";
  const content =
    grid +
    lines(["Suche", "", "Liste"], 49, 401) +
    lines(["Durchsuchen aller neuen", "Pakete nach Namen", "Alle Pakete zeigen"], 80, 401);
  expect(await paragraphsOf(content)).toEqual([
    "Suche",
    "Durchsuchen aller neuen Pakete nach Namen",
    "Liste",
    "Alle Pakete zeigen",
  ]);
});

test("a border drawn as a mitred polygon parts cells too", async () => {
  const border = "77 412 m 77.5 411.5 l 77.5 395.5 l 77 395 l f\n";
  expect(await paragraphsOf(border + line("Suche", 49, 401) + line("Pakete", 79, 401))).toEqual(["Suche", "Pakete"]);
});

test("a subset font's missing letters do not make it look monospaced", async () => {
  const map =
    "1 begincodespacerange <0000> <ffff> endcodespacerange 3 beginbfchar <0001> <0054> <0002> <006f> <0003> <0072> endbfchar";
  const font = ({ context, resource }) =>
    resource("Font", "subset", {
      Type: "Font",
      Subtype: "Type0",
      BaseFont: "Odd",
      Encoding: "Identity-H",
      ToUnicode: context.register(context.stream(map)),
      DescendantFonts: [
        {
          Type: "Font",
          Subtype: "CIDFontType2",
          BaseFont: "Odd",
          DW: 500,
          FontDescriptor: { FontName: "Odd", Flags: 32 },
        },
      ],
    });
  expect(await paragraphsOf("BT /subset 11 Tf 50 400 Td <000100020003> Tj ET", font)).toEqual(["Tor"]);
});

test("every blank of a sentence travels with it, and a label's line to write on stays", async () => {
  const content =
    line("Die Wohnung hat eine Größe von ............... Quadratmetern und kostet ....... Euro.", 10, 400) +
    line("Unterschrift: ______________________", 10, 300);
  expect(await paragraphsOf(content)).toEqual([
    "Die Wohnung hat eine Größe von \ufffc Quadratmetern und kostet \ufffc Euro.",
    "Unterschrift:",
  ]);
});

test("the structure tree decides where the layout leaves a doubt", async () => {
  const texts = [
    "Der erste Absatz füllt seine Zeile bis zum rechten Rand ganz aus.",
    "Der zweite Absatz folgt ihm ohne Abstand und ohne Einzug und",
    "geht hier weiter.",
  ];
  const content = `/P <</MCID 0>> BDC ${line(texts[0], 50, 400)} EMC /P <</MCID 1>> BDC ${lines(texts.slice(1), 50, 386.5)} EMC`;
  const tag =
    (owners) =>
    ({ context, catalog, pages: [page], set }) => {
      const elements = [0, 1].map((id) => context.register(context.obj({ S: "P", K: id, Pg: page.ref })));
      set(page, "StructParents", 0);
      set(catalog, "StructTreeRoot", {
        K: elements,
        ParentTree: { Nums: [0, owners.map((owner) => elements[owner])] },
      });
    };
  expect(await paragraphsOf(content, tag([0, 0]))).toHaveLength(1);
  expect(await paragraphsOf(content, tag([0, 1]))).toEqual([texts[0], texts.slice(1).join(" ")]);
});

test("wherever runs lie, each ends up in exactly one block", () => {
  const run = fc.record({
    text: fc.constantFrom("Haus", "und", "a", ")", "•", "12", ".", "W", "....", "-"),
    size: fc.constantFrom(6, 10, 10, 24),
    left: fc.integer({ min: 0, max: 150 }),
    baseline: fc.integer({ min: 2, max: 12 }).map((row) => 6 * row),
    angle: fc.constantFrom(0, 0, 0, 90),
    spaced: fc.boolean(),
  });
  const property = fc.property(fc.array(run, { maxLength: 60, size: "max" }), (drafts) => {
    const runs = drafts.map(({ size, ...rest }, index) => ({
      ...rest,
      right: rest.left + 0.5 * size * rest.text.length,
      glyphs: [index],
      style: { size, family: "serif", ink: {} },
    }));
    const { blocks } = arrangePage(
      1,
      { left: 0, top: 0, right: 200, bottom: 200 },
      { runs, rules: [], areas: [] },
      true,
    );
    const found = blocks.flatMap((block) => block.lines.flatMap((own) => own.runs.flatMap(({ glyphs }) => glyphs)));
    expect(found.sort((a, b) => a - b)).toEqual(runs.map((_, index) => index));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("a blank keeps its unit, and two short labels are no sentence", async () => {
  const content =
    line("Von der Miete zahle ich jeden Monat ............ EUR an meine Eltern.", 10, 400) +
    line("In ______________ am", 10, 300);
  expect(await paragraphsOf(content)).toEqual([
    "Von der Miete zahle ich jeden Monat \ufffc an meine Eltern.",
    "In",
    "am",
  ]);
});
