import { join } from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { Reader } from "../../main/engines/neural/inference/reader.ts";
import { look } from "../../main/formats/pdf/pixels/look.ts";
import { EMBEDDED_MODEL } from "../../main/support/folders.ts";
import { LANGUAGES } from "../../shared/languages.ts";
import { line } from "../support/fixtures.ts";
import { imageOf, scanOf, spoiled } from "../support/scans.ts";

const reader = await Reader.open(EMBEDDED_MODEL, "cpu-int8");
const STRIP = [420, 60];

async function transcript(image, dpi) {
  const { width, height } = await image.metadata();
  const box = { left: 0, top: 0, right: (72 * width) / dpi, bottom: (72 * height) / dpi };
  const { lines } = await look(
    { pdf: Uint8Array.from(await scanOf(image, { dpi })), box, dpi },
    reader,
    LANGUAGES.de.letters,
  );
  return lines
    .toSorted((a, b) => Math.round((b.toPage[5] - a.toPage[5]) / 8) || a.toPage[4] - b.toPage[4])
    .flatMap(({ words }) => words.map(({ text }) => text))
    .join(" ");
}

test("Fraktur is read", async () => {
  expect(await transcript(sharp(join(import.meta.dirname, "fraktur.png")), 150)).toBe(
    "Bekanntmachung Der Rat der Stadt hat in seiner letzten Sitzung beschlossen, die alte Brücke über den Fluß im " +
      "kommenden Sommer zu erneuern. Die Kosten werden von der Gemeinde getragen. Alle Bürger werden gebeten, " +
      "während der Arbeiten den Weg an der Kirche zu benutzen.",
  );
});

test("a till's narrow capitals and amounts are read", async () => {
  const text = "2 X VOLLMILCH 3,5% 2,38 SUMME EUR 104,90";
  const image = await imageOf(line(text, 20, 25, { font: "mono", before: "65 Tz 0.3 w 2 Tr" }), 200, STRIP);
  expect(await transcript(image, 200)).toBe(text);
});

test("a needle printer's dots are read", async () => {
  const text = "Rechnung 20417 vom 09.04.2018 Betrag 98,11";
  const image = await imageOf(line(text, 20, 25, { font: "sans", size: 12 }), 288, STRIP);
  const { width } = await image.metadata();
  const isBetweenDots = (pixel) => (pixel % width) % 4 === 0 || Math.floor(pixel / width) % 4 === 0;
  expect(await transcript(await spoiled(image, (grey, { pixel }) => (isBetweenDots(pixel) ? 255 : grey)), 288)).toBe(
    text,
  );
});

test("a typewriter's 1 for l is read as l in words, and stays in figures", async () => {
  const image = await imageOf(
    line("Bitte zah1en Sie die fä11ige Steuer von 111,10 Euro", 20, 25, { font: "mono" }),
    200,
    STRIP,
  );
  expect(await transcript(image, 200)).toBe("Bitte zahlen Sie die fällige Steuer von 111,10 Euro");
});

test("a letter-spaced word is one word", async () => {
  const content =
    "BT /serif 11 Tf 20 25 Td (Das ist ) Tj 2.5 Tc ( streng verboten ) Tj 0 Tc (und wird bestraft.) Tj ET";
  expect(await transcript(await imageOf(content, 200, STRIP), 200)).toBe("Das ist streng verboten und wird bestraft.");
});

test("tick boxes are read with their state", async () => {
  const boxes = "0.6 w 75 24.5 8 8 re S 75 24.5 m 83 32.5 l S 75 32.5 m 83 24.5 l S 103 24.5 8 8 re S\n";
  const words = [
    ["Verheiratet:", 15],
    ["ja", 88],
    ["nein", 116],
  ].map(([text, x]) => line(text, x, 25, { font: "sans" }));
  expect(await transcript(await imageOf(boxes + words.join(""), 200, STRIP), 200)).toBe("Verheiratet: ☒ ja ☐ nein");
});
