import { describe, expect, test } from "vitest";
import { useEngine } from "../support/engine.ts";
import { hex, line, lines, mixedLine, PARAGRAPH, pdfOf } from "../support/fixtures.ts";
import { dejaVu, widthOf, withFont } from "../support/fonts.ts";
import { find, itemsOf } from "../support/inspect.ts";
import { retype } from "../typeset/retype.ts";

const { translate } = useEngine();

describe("type", () => {
  const fontOf = async (input) => (await itemsOf((await translate(input)).out))[0].font;
  const named = (BaseFont) =>
    pdfOf(`BT /own 11 Tf 30 400 Td ${hex("Der Hund schläft im Garten.")} Tj ET`, ({ resource }) =>
      resource("Font", "own", {
        Type: "Font",
        Subtype: "Type1",
        BaseFont,
        Encoding: "WinAnsiEncoding",
        FirstChar: 0,
        Widths: Array(256).fill(500),
      }),
    );

  test("a whole embedded font sets the translation, and is bold though it has no name", async () => {
    const input = await withFont("CIDFont+F1", dejaVu("SerifCondensed-Bold"), ["Der Hund schläft im Garten."]);
    expect(await fontOf(input)).toMatch(/DejaVuSerifCondensed-Bold$/);
    expect((await retype(input, "en", () => undefined)).page.blocks[0].lines[0].runs[0].style.bold).toBe(true);
  });

  test.each([
    ["UnheardSans-Light", /Light$/],
    ["UnheardArialUnicode", /Arimo|Carlito/],
  ])("%s is set in %s", async (name, wanted) => {
    expect(await fontOf(await named(name))).toMatch(wanted);
  });

  test("a figure keeps its unit on its line", async () => {
    const { settings } = await retype(await pdfOf(lines(PARAGRAPH, 50, 400)), "en", () =>
      "It weighs 1 200 kg. ".repeat(9).trim(),
    );
    const ends = settings[0].lines.map((placed) => placed.at(-1).piece.text);
    expect(ends.filter((end) => /\d$/.test(end))).toEqual([]);
  });

  test("text in an ellipse stays inside it", async () => {
    const ellipse =
      "150 404 m 150 415 172 424 200 424 c 228 424 250 415 250 404 c 250 393 228 384 200 384 c 172 384 150 393 150 404 c S";
    const input = await pdfOf(
      `${ellipse} ${mixedLine([["serif", "Verzeihung"]], 200 - widthOf("Verzeihung") / 2, 400)}`,
    );
    const [{ lines: set }] = (await retype(input, "en", () => "I do beg your pardon, dear madam")).settings;
    const corners = set
      .flat()
      .flatMap(({ left, right, top, baseline }) => [left, right].flatMap((x) => [top, baseline].map((y) => [x, -y])));
    expect(Math.max(...corners.map(([x, y]) => Math.hypot((x - 200) / 50, (y - 404) / 20)))).toBeLessThan(1.02);
  });
});

test("a long paragraph takes the room that a short one leaves, and their markers follow", async () => {
  const item = (marker, y) => line(marker, 30, y) + lines(PARAGRAPH, 55, y);
  const input = await pdfOf(`${item("(1)", 400) + item("(2)", 335)} 30 285 350 1 re f`);
  const words = ["Short text here.", "A rather long sentence goes on and on without any end. ".repeat(7).trim()];
  const { out, settings } = await retype(input, "en", (source) => (source.length > 3 ? words.shift() : undefined));
  const items = await itemsOf(out);
  expect(settings.map(({ scale }) => scale)).toEqual([1, 1, 1]);
  expect(find(items, /^A rather/).y).toBeGreaterThan(365);
  expect(find(items, /\(2\)/).y).toBeCloseTo(find(items, /A rather/).y, 1);
});

test("small print keeps its size within a sentence", async () => {
  const start = "Bitte senden Sie uns den Vertrag";
  const content = line(start, 30, 400) + line("(mit allen Anlagen)", 33 + widthOf(start), 400, { size: 7 });
  const items = await itemsOf((await translate(await pdfOf(content))).out);
  expect([find(items, /contract/).size, find(items, /\(with/).size].map(Math.round)).toEqual([11, 7]);
});
