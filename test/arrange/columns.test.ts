import { expect, test } from "vitest";
import { arrangePage } from "../../main/formats/pdf/arrange/page.ts";
import { openPdf } from "../../main/formats/pdf/objects/file.ts";
import { textOf } from "../../main/formats/pdf/page.ts";
import { PageReader } from "../../main/formats/pdf/read/page-reader.ts";
import { frame, transformBox } from "../../shared/geometry.ts";
import { line, lines, pdfOf } from "../support/fixtures.ts";

async function blocksOf(content) {
  const file = await openPdf(await pdfOf(content));
  const [page] = file.pages;
  const { blocks } = arrangePage(
    1,
    transformBox(page.box, frame(0)),
    await new PageReader(file, "text").read(page),
    true,
  );
  return blocks.map(({ lines, align }) => ({ align, text: lines.map(({ runs }) => textOf(runs)).join(" ") }));
}

const PROSE = ["Das Wasser wird jede Woche von", "einem Labor untersucht, und die", "Werte werden veröffentlicht."];

test("a line that justifying has pulled far apart stays a line", async () => {
  const loose = (text, y, spacing) => line(text, 30, y, { before: `${spacing} Tw` });
  const content =
    loose("Der Verbrauch ist stark gesunken, und", 500, 5) +
    loose("das ist vor allem auf viele neue", 487, 9.5) +
    loose("Geräte und einen feuchten Sommer", 474, 14) +
    line("zurückzuführen.", 30, 461);
  expect(await blocksOf(content)).toHaveLength(1);
});

test("a column that begins with a table is read after the first, and its heading stays at its left", async () => {
  const row = (name, figure, y) => line(name, 226, y) + line(figure, 293.4 - 5.5 * figure.length, y);
  const content =
    line("Ein Titel, der über beide Spalten der Seite reicht", 30, 560, { size: 17 }) +
    line("Überblick", 30, 520, { font: "bold" }) +
    lines(PROSE, 30, 500) +
    lines(PROSE, 30, 440) +
    line("Die Ergebnisse", 220, 520, { font: "sans" }) +
    row("Nitrat", "124", 500) +
    row("Eisen", "2", 480) +
    lines(PROSE, 220, 400);
  const blocks = await blocksOf(content);
  expect(blocks.map(({ text }) => text.split(" ")[0]).join(" ")).toBe(
    "Ein Überblick Das Das Die Nitrat 124 Eisen 2 Das",
  );
  expect(blocks[4].align).toBe("left");
});

test("two long words at the edges of a justified column are one line", async () => {
  const content =
    line("Vor jeder Wartung muss die", 30, 500) +
    line("Versorgung", 30, 487) +
    line("beendet", 120.43, 487) +
    line("werden.", 30, 474);
  expect(await blocksOf(content)).toMatchObject([{ text: "Vor jeder Wartung muss die Versorgung beendet werden." }]);
});

test("a sidebar's entries do not cut the paragraph beside them into rows", async () => {
  const paragraph = [
    "Die Maschine darf nur von geschultem Personal bedient",
    "werden, das diese Anleitung gelesen hat, damit dabei",
    "niemand verletzt wird.",
  ];
  const content = lines(["Deutsch", "Englisch", "Polnisch"], 30, 499) + lines(paragraph, 130, 500);
  expect((await blocksOf(content)).map(({ text }) => text)).toContain(paragraph.join(" "));
});

test("an adjective that wraps in a narrow cell stays with its noun, and two nouns that had room on one line stay apart", async () => {
  const cell = (texts, x, width) => `${x} 480 ${width} 34 re S\n${lines(texts, x + 3, 500)}`;
  const blocks = await blocksOf(cell(["Mögliche", "Ursache"], 30, 62) + cell(["Name", "Vorname"], 200, 82));
  expect(blocks.map(({ text }) => text)).toEqual(["Mögliche Ursache", "Name", "Vorname"]);
});

test("one double-spaced paragraph among others stays whole", async () => {
  const wide = [
    "Die Maschine darf nur von geschultem Personal bedient werden, das sich zuvor",
    "mit dieser Anleitung und den geltenden Vorschriften vertraut gemacht hat und",
    "nicht krank ist.",
  ];
  const content = [540, 490, 440].map((y) => lines(wide, 30, y)).join("") + lines(wide, 30, 380, { leading: 24 });
  expect((await blocksOf(content)).map(({ text }) => text)).toEqual(Array(4).fill(wide.join(" ")));
});

const textsOf = async (content) => (await blocksOf(content)).map(({ text }) => text);

test("the header cells of a typewritten table stay apart", async () => {
  const rows = [
    "Artikel    Menge  Einheit  Preis",
    "Tisch         12  Stück    12,50",
    "Stuhl          4  Stück     8,00",
  ];
  expect((await textsOf(lines(rows, 30, 500, { font: "mono" }))).slice(0, 4)).toEqual([
    "Artikel",
    "Menge",
    "Einheit",
    "Preis",
  ]);
});

test("a value that nearly fills its cell stays apart from the next label", async () => {
  const values = ["Beispiel GmbH", "10115 Berlin", "rechnung@beispiel.example"];
  const rows = ["Kunde:", "Ort:", "E-Mail:"].map(
    (label, row) =>
      line(values[row], 30, 500 - 16 * row) + line(label, 157.6, 500 - 16 * row) + line("offen", 230, 500 - 16 * row),
  );
  expect(await textsOf(rows.join(""))).toContain("E-Mail:");
});

test("a tall drawn bullet starts its item only once", async () => {
  expect(await textsOf(`30 493 m 36 501 l 30 507 l f\n${lines(PROSE, 42, 500)}`)).toEqual([PROSE.join(" ")]);
});

test("letters that are drawn after their line go back into their words", async () => {
  const pieces = line("Die Zahlun", 30, 500) + line("en sind offen.", 84.97, 500) + line("g", 79.47, 500);
  expect(await textsOf(pieces)).toEqual(["Die Zahlungen sind offen."]);
});

test("a sentence goes on where its type gets smaller", async () => {
  const content =
    line("Verhältnis der Person zu Ihnen", 30, 500) +
    line("(zum Beispiel", 171, 500, { size: 8.5 }) +
    line("Ehegatte oder Kind)", 30, 489, { size: 8.5 });
  expect(await textsOf(content)).toHaveLength(1);
});

test("a large bullet that hangs from its first line starts one item", async () => {
  expect(await textsOf(line("•", 30, 492, { size: 22 }) + lines(PROSE, 44, 500))).toEqual(["•", PROSE.join(" ")]);
});

test("a page's number is no part of the sentence that breaks off above it", async () => {
  const broken = [...PROSE.slice(0, 2), "Werte werden dann im Amtsblatt für"];
  expect(await textsOf(lines(broken, 30, 130) + line("2", 105, 78))).toEqual([broken.join(" "), "2"]);
});

test.each([
  [line("415", 30, 500) + line("Möbel und Geräte", 54, 500), ["415", "Möbel und Geräte"]],
  [line("415 Gäste sind gekommen.", 30, 500), ["415 Gäste sind gekommen."]],
  [line("– Bitte gut aufbewahren –", 30, 500), ["– Bitte gut aufbewahren –"]],
])(
  "a number marks its line only where it is set apart, and dashes around a line do not (%#)",
  async (content, texts) => {
    expect(await textsOf(content)).toEqual(texts);
  },
);

test("the edge of a backdrop does not cut the line that crosses it", async () => {
  expect(
    await textsOf(`0.9 g 87 300 300 280 re f 0 g\n${line("Heute gibt es Suppe mit Brot.", 30, 500)}`),
  ).toHaveLength(1);
});
