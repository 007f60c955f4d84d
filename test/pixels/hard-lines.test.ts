import { expect, test } from "vitest";
import { withMark } from "../../main/formats/pdf/pixels/raised-marks.ts";
import { fromRaster, toRaster } from "../../main/formats/pdf/pixels/sharp.ts";
import { useEngine } from "../support/engine.ts";
import { hex, line, lines, PARAGRAPH } from "../support/fixtures.ts";
import { darkShare, itemsOf, textOf } from "../support/inspect.ts";
import { imageOf, scanOf, spoiled } from "../support/scans.ts";
import { groundOf } from "./ground.ts";

const { translate, file, say } = useEngine();
const CAPTION = "Zwei Kinder spielen im Garten mit dem Hund.";

async function misread(image, truth) {
  const { report, out } = await translate(await scanOf(image), { truth: file("truth.txt", truth) });
  return { cer: report.transcript.cer, out };
}

test("a clean scan translates exactly as its text does", async () => {
  const text = "Die Regierung in Tokio schätzt den Schaden, der trotz der schwierigen Lage zu verkraften scheint.";
  const { out } = await translate(await scanOf(await imageOf(line(text, 10, 400, { size: 9.5 }), 200), { dpi: 200 }));
  expect(await textOf(out)).toBe(await say(text));
});

test.each(["[2]", "[12]", "[a]"])("the raised mark %s is read as it stands", async (mark) => {
  const content = `BT 50 400 Td /sans 11 Tf (Der Hund ist im Garten.) Tj /sans 7.5 Tf 4 Ts ${hex(mark)} Tj /sans 11 Tf 0 Ts ( Die Katze trinkt.) Tj ET`;
  const { out } = await translate(await scanOf(await imageOf(content, 300), { dpi: 300 }));
  expect((await textOf(out)).replaceAll(" ", "")).toMatch(new RegExp(`garden\\.?\\${mark}\\.?Thecat`));
});

test("a bracketed mark that cannot be read casts doubt on the digit that it was taken for", () => {
  const readingOf = (text, first) => ({
    mask: new Float32Array(32 * 60),
    characters: [...text].map((letter, at) => ({ text: letter, column: first + 10 * at, confidence: 0.99 })),
  });
  const { characters } = withMark(
    readingOf("20160", 2),
    { left: 40, right: 53, top: 8, bottom: 20 },
    readingOf("[]", 6),
  );
  expect(characters.map(({ confidence }) => confidence)).toEqual([0.99, 0.99, 0.99, 0.99, 0.3]);
});

test.each([150, 300])("digits with thin feet are no raised marks at %i dpi", async (dpi) => {
  const text = "Am 27.12.2047 gilt Artikel 7 der Verordnung 2016/679 und 2022/2557 in 14 oder 474 Fällen.";
  expect((await misread(await imageOf(line(text, 10, 400, { size: 9.5 }), dpi), text)).cer).toBe(0);
});

test("a true space after a 1 stays", async () => {
  const { cer } = await misread(
    await imageOf(line("Es kostet 1 100 Euro, also 21 111 im Jahr.", 10, 400)),
    "Es kostet 1 100 Euro, also 21 111 im Jahr.",
  );
  expect(cer).toBe(0);
});

test.each([23, 26, 30, 48])("the small footnote number %i keeps its digits", async (number) => {
  const content = `BT 50 400 Td /serif 10 Tf (Der Hund ist im Garten \\() Tj /serif 5.5 Tf 3.3 Ts (${number}) Tj /serif 10 Tf 0 Ts (\\) und die Katze trinkt.) Tj ET`;
  const { out } = await translate(await scanOf(await imageOf(content, 300), { dpi: 300 }));
  expect((await textOf(out)).normalize("NFKC").replaceAll(" ", "")).toContain(`(${number})`);
});

test.each(["—", "–"])("a line with %s between wide spaces is one sentence", async (dash) => {
  const text = `Die Daten, die von den ${dash} in Artikel 3 genannten ${dash} Behörden gespeichert werden.`;
  const content = line(text, 10, 400, { size: 9.5, before: "3 Tw" });
  const { out, report } = await translate(await scanOf(await imageOf(content, 300), { dpi: 300 }));
  expect(report.pages[0].segments).toBe(1);
  expect(await textOf(out)).toMatch(/^The data stored by the authorities/);
});

const scanned = async (content) => translate(await scanOf(await imageOf(content, 200), { dpi: 200 }));

test("the dots of a table of contents are not read as letters", async () => {
  const rows = ["Was trinkt die Katze?", "Der Garten", "Die Kinder und der Hund"].map(
    (title, row) =>
      line(title, 50, 400 - 14 * row) +
      line(". ".repeat(24), [154, 106, 174][row], 400 - 14 * row, { before: "2 Tw" }) +
      line(`${23 + row}`, 380, 400 - 14 * row),
  );
  const { out } = await scanned(rows.join(""));
  const words = (await textOf(out)).replace(/[.\d\s]+/g, " ").trim();
  expect(words).toMatch(/^What[a-z' ]+\? The garden The (children|kids) and the dog$/i);
});

test("round amounts take the target's form like the others in their column", async () => {
  const { out } = await scanned(line(CAPTION, 50, 430) + lines(["72,50", "100,00", "10,00"], 300, 400));
  expect(await textOf(out)).toMatch(/72\.50 100\.00 10\.00/);
});

test("a command on a scan is left as it stands, while typewritten prose is translated", async () => {
  const { out } = await scanned(lines(["$ LANG=de hilfe --alle Dateien", "", CAPTION], 50, 400, { font: "mono" }));
  expect(await textOf(out)).toMatch(/children/);
  expect(darkShare(await groundOf(out), [50, 398, 240, 409])).toBeGreaterThan(0.02);
});

test("lines that curve towards a spine are read whole, and erased where they lie", async () => {
  const rows = [...PARAGRAPH.slice(0, 3), ...PARAGRAPH];
  const flat = await toRaster(await imageOf(lines(rows, 50, 490)), 1);
  const data = flat.data.map((_, at) => {
    const down = 40 * Math.exp(-Math.max(0, (at % flat.width) - 90) / 150);
    const [upper, lower] = [1, 0].map((rows) => flat.data[at - (Math.floor(down) + rows) * flat.width] ?? 255);
    return lower + (down % 1) * (upper - lower);
  });
  const truth = rows.join("\n").replaceAll("-\n", "");
  const { cer, out } = await misread(fromRaster({ ...flat, data }), truth);
  expect(cer).toBeLessThan(1.5);
  expect(darkShare(await groundOf(out), [0, 350, 420, 520])).toBeLessThan(0.0002);
});

test.each([
  ["dark", (text, ground) => Math.min(text, ground + 110)],
  ["light", (text, ground) => Math.max(255 - text, ground)],
])("%s text is read on a patchy picture", async (_, blend) => {
  const image = await imageOf(line(CAPTION, 15, 30, { font: "sans" }), 150, [260, 70]);
  const patchy = await spoiled(image, (text, { x, y }) =>
    blend(
      text,
      20 + 45 * (Math.sin(70 * x + 2 * Math.sin(11 * y)) > 0.3) + 35 * (Math.sin(23 * y + 31 * x) > 0) + 60 * x,
    ),
  );
  expect((await misread(patchy, CAPTION)).cer).toBe(0);
});

test("a table of single words is not taken to lie askew", async () => {
  const table = [50, 170, 290].map((x) => lines(["Wasser", "Garten", "Kinder", "Hunde"], x, 480, { leading: 20 }));
  const { out } = await translate(await scanOf(await imageOf(table.join(""))));
  expect(new Set((await itemsOf(out)).map(({ angle }) => Math.abs(angle)))).toEqual(new Set([0]));
});
