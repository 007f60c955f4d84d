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

test("an adjective that wraps in a narrow cell stays with its noun, and two nouns stay apart", async () => {
  const cell = (texts, x) => `${x} 480 62 34 re S\n${lines(texts, x + 3, 500)}`;
  const blocks = await blocksOf(cell(["Mögliche", "Ursache"], 30) + cell(["Name", "Vorname"], 200));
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
