import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { PDFHexString, PDFString } from "@cantoo/pdf-lib";
import { beforeAll, describe, expect, test } from "vitest";
import { Face } from "../../main/formats/pdf/fonts/face.ts";
import { faceOf } from "../../main/formats/pdf/fonts/faces.ts";
import { openPdf } from "../../main/formats/pdf/objects/file.ts";
import { at, itemsAt, stringOf, textAt } from "../../main/formats/pdf/objects/objects.ts";
import { makeBilingual } from "../../main/formats/pdf/write/bilingual.ts";
import { serialise } from "../../main/formats/pdf/write/serialise.ts";
import { useEngine } from "../support/engine.ts";
import { hex, line, lines, mixedLine, PARAGRAPH, pdfOf } from "../support/fixtures.ts";
import { darkShare, find, itemsOf, open, render, textOf } from "../support/inspect.ts";
import { paragraphsOf, retype } from "../typeset/retype.ts";

const { translate } = useEngine();
const tinos = faceOf("Tinos", { bold: false, italic: false });
const widthOf = (text) => 11 * tinos.unkernedWidth(text);
const text = PDFHexString.fromText;
const annotationsOf = (bytes) => open(bytes, async (document) => (await document.getPage(1)).getAnnotations());
const annotated = (content, ...all) =>
  pdfOf(content, ({ context, catalog, pages: [page], set }) => {
    const refs = all.map((entries) => context.register(context.obj(entries)));
    set(page, "Annots", refs);
    set(catalog, "AcroForm", { Fields: refs, DA: PDFString.of("/Helv 10 Tf 0 g") });
  });

describe("boxes and blanks", () => {
  test("each box stays before its own label", async () => {
    const labels = ["Die Zahlung erfolgt", "monatlich", "jährlich"];
    const starts = [30, 50 + widthOf(labels[0]) - 5, 60 + widthOf(labels[0] + labels[1])];
    const boxes = starts
      .slice(1)
      .map((x, index) => ({ Subtype: "Widget", FT: "Btn", T: text(`box${index}`), Rect: [x - 12, 399, x - 3, 408] }));
    const { out } = await translate(
      await annotated(labels.map((label, index) => line(label, starts[index], 400)).join(""), ...boxes),
    );
    const items = await itemsOf(out);
    const [monthly, yearly] = await annotationsOf(out);
    expect(monthly.rect).not.toEqual(boxes[0].Rect);
    expect(find(items, /monthly/i).x - monthly.rect[2]).toBeCloseTo(3, 0);
    expect(find(items, /annual|yearly/i).x - yearly.rect[2]).toBeCloseTo(3, 0);
  });

  test("a sentence with a blank is translated whole, and the blank's field goes with it", async () => {
    const left = 30 + widthOf("Ich wohne seit ");
    const field = { Subtype: "Widget", FT: "Tx", T: text("since"), Rect: [left, 398, left + 55, 410] };
    const input = await annotated(line("Ich wohne seit __________ in dieser Wohnung.", 30, 400), field);
    expect(await paragraphsOf(input, "de")).toEqual(["Ich wohne seit \ufffc in dieser Wohnung."]);
    const { out } = await translate(input);
    expect((await annotationsOf(out))[0].rect[0]).toBeCloseTo(find(await itemsOf(out), /^_+$/).x, 0);
  });
});

describe("what is filled in", () => {
  const field = (name, value, more = {}) => ({ Subtype: "Widget", FT: "Tx", T: text(name), V: text(value), ...more });
  const ANNOTATIONS = [
    field("Schaden", "Der Hund schläft im Garten.", { TU: text("Beschreibung des Schadens") }),
    field("Nachname", "Koch"),
    field("Text1", "Anna von der Mühle"),
    field("Betrag", "zehn", { AA: { C: { S: "JavaScript", JS: text("event.value") } } }),
    field("Farbe", "rot", { FT: "Ch", Ff: 1 << 17, Opt: [text("rot"), [text("g"), text("grün")]] }),
    { Subtype: "FreeText", Contents: text("Die Kinder spielen im Haus."), DA: PDFString.of("1 0 0 rg /Helv 11 Tf") },
    { Subtype: "Text", Contents: text("Der Vertrag endet morgen.") },
  ].map((entries, row) => ({ ...entries, Rect: [30, 500 - 40 * row, 230, 520 - 40 * row] }));
  let out;
  let annotations;
  beforeAll(async () => {
    ({ out } = await translate(await annotated(line("Die Miete ist zu zahlen.", 30, 560), ...ANNOTATIONS)));
    annotations = (await openPdf(out)).pages[0].annotations;
  });

  test("is translated and shown, with its tooltip", async () => {
    expect([textAt(annotations[0], "V"), textAt(annotations[0], "TU")]).toEqual([
      expect.stringMatching(/dog/),
      expect.stringMatching(/damage/),
    ]);
    expect(darkShare(await render(out), ANNOTATIONS[0].Rect)).toBeGreaterThan(0.02);
  });

  test("stays where it is a name or feeds a script", () => {
    expect(annotations.slice(1, 4).map((one) => textAt(one, "V"))).toEqual(["Koch", "Anna von der Mühle", "zehn"]);
  });

  test("a choice gets a new label and keeps its value", () => {
    const choices = itemsAt(annotations[4], "Opt").map((pair) => pair.asArray().map(stringOf));
    expect(choices).toEqual([
      ["rot", expect.stringMatching(/red/i)],
      ["g", expect.stringMatching(/green/i)],
    ]);
    expect(textAt(annotations[4], "V")).toBe("rot");
  });

  test("notes and comments are translated", () => {
    expect(textAt(annotations[5], "Contents") + textAt(annotations[6], "Contents")).toMatch(/children.*tomorrow/);
    expect(at(annotations[5], "AP", "N")).toBeDefined();
  });
});

describe("marks", () => {
  const struck = (before, words, after) =>
    `${line(before + words + after, 30, 400)} 1 0 0 RG ${30 + widthOf(before)} 403.5 m ${30 + widthOf(before + words)} 403.5 l S`;

  test("a struck amount and its correction stay two figures", async () => {
    const { out } = await translate(await pdfOf(struck("Die monatliche Miete beträgt ", "900 Euro", " 700 Euro.")));
    expect(await textOf(out)).toMatch(/rent.*900\D+700/);
  });

  test("a struck word is translated apart from its sentence, and stays struck", async () => {
    const { out } = await translate(await pdfOf(struck("Die Frist beträgt ", "drei", " sechs Monate.")));
    expect(await textOf(out)).toMatch(/three six months/);
    const { data, width, height } = await render(out);
    const row = height - 807;
    const red = [...Array(width).keys()].filter(
      (x) => data[3 * (row * width + x)] - data[3 * (row * width + x) + 1] > 100,
    );
    expect(red.length / 2).toBeLessThan(widthOf("three") + 2);
    expect(red.length).toBeGreaterThan(10);
  });

  test("bold by overprinting within one operator is bold, and is read once", async () => {
    const twice = [..."Hund"]
      .map((letter) => `(${letter}) ${(1000 * widthOf(letter)) / 11 - 30} (${letter}) 30`)
      .join(" ");
    const { page } = await retype(await pdfOf(`BT /serif 11 Tf 30 400 Td [${twice}] TJ ET`), "en", () => undefined);
    expect(page.blocks[0].lines[0].runs).toMatchObject([{ text: "Hund", style: { bold: true } }]);
  });

  test("a fraction moves whole", async () => {
    const left = 33 + widthOf("Mit der Wahrscheinlichkeit");
    const fraction = `${line("1", left + 12, 405, { size: 8 })} ${left} 402.7 28 0.4 re f ${line("2000000", left, 395, { size: 8 })}`;
    const { out } = await translate(
      await pdfOf(
        line("Mit der Wahrscheinlichkeit", 30, 400) + fraction + line("gewinnt der Spieler.", left + 31, 400),
      ),
    );
    const [upper, lower] = await Promise.all(
      [/^1$/, /^2000000$/].map(async (pattern) => find(await itemsOf(out), pattern)),
    );
    expect([upper.x - lower.x, upper.y - lower.y, lower.x === left]).toEqual([
      expect.closeTo(12, 0),
      expect.closeTo(10, 0),
      false,
    ]);
  });
});

/** A page in a whole TrueType font, whose map says `lies` of some characters. */
function withFont(name, file, texts, lies = {}) {
  const bytes = readFileSync(createRequire(import.meta.url).resolve(file));
  const { font: outlines, unitsPerEm } = new Face(bytes);
  const idOf = (character) => outlines.nominalGlyph(character.codePointAt(0));
  const code = (value) => value.toString(16).padStart(4, "0");
  const used = [...new Set(texts.join(""))];
  const entries = used.map((one) => `<${code(idOf(one))}> <${code((lies[one] ?? one).charCodeAt(0))}>`);
  const map = `1 begincodespacerange <0000> <ffff> endcodespacerange ${used.length} beginbfchar ${entries.join(" ")} endbfchar`;
  const shown = texts.map(
    (one, row) => `BT /own 11 Tf 30 ${400 - 40 * row} Td <${[...one].map(idOf).map(code).join("")}> Tj ET`,
  );
  return pdfOf(shown.join("\n"), ({ context, resource }) => {
    const FontDescriptor = context.register(
      context.obj({ FontName: name, Flags: 4, FontFile2: context.register(context.flateStream(bytes)) }),
    );
    const W = used.flatMap((one) => [idOf(one), [(1000 * outlines.glyphHAdvance(idOf(one))) / unitsPerEm]]);
    const CIDSystemInfo = { Registry: PDFString.of("Adobe"), Ordering: PDFString.of("Identity"), Supplement: 0 };
    const glyphs = {
      Type: "Font",
      Subtype: "CIDFontType2",
      BaseFont: name,
      FontDescriptor,
      W,
      CIDToGIDMap: "Identity",
      CIDSystemInfo,
    };
    const ToUnicode = context.register(context.stream(map));
    resource("Font", "own", {
      Type: "Font",
      Subtype: "Type0",
      BaseFont: name,
      Encoding: "Identity-H",
      DescendantFonts: [glyphs],
      ToUnicode,
    });
  });
}

const dejaVu = (cut) => `dejavu-fonts-ttf/ttf/DejaVu${cut}.ttf`;

describe("a text layer that lies", () => {
  test.each(["(", "?", "\ufffd"])("a ligature that is called %s is read", async (lie) => {
    const input = await withFont(
      "Odd",
      dejaVu("Serif"),
      ["Wir ﬁnden den Hund im Garten.", "Die Kinder beﬁnden sich im Haus."],
      { ﬁ: lie },
    );
    expect(await textOf((await translate(input)).out)).toMatch(/^We.* find\w* the dog.*children are/);
  });

  test("a space without a name is a space", async () => {
    const input = await withFont("Odd", dejaVu("Serif"), ["Der\u00a0Hund\u00a0schläft."], { "\u00a0": "\ufffd" });
    expect(await paragraphsOf(input, "de")).toEqual(["Der Hund schläft."]);
  });

  test.each([
    ["Der Mieter darf n i c h t rauchen.", "Der Mieter darf nicht rauchen."],
    ["Jetzt spenDen unD helfen", "JETZT SPENDEN UND HELFEN"],
    ["Wähle a b c d e", "Wähle a b c d e"],
    ["Mit JavaScript und iPhone", "Mit JavaScript und iPhone"],
  ])("%s reads %s", async (stored, read) => {
    expect(await paragraphsOf(await pdfOf(line(stored, 30, 400)), "de")).toEqual([read]);
  });
});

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

test("small print keeps its size within a sentence", async () => {
  const start = "Bitte senden Sie uns den Vertrag";
  const content = line(start, 30, 400) + line("(mit allen Anlagen)", 33 + widthOf(start), 400, { size: 7 });
  const items = await itemsOf((await translate(await pdfOf(content))).out);
  expect([find(items, /contract/).size, find(items, /\(with/).size].map(Math.round)).toEqual([11, 7]);
});

test.each([
  ["12 Ship Street", "Redmond, WA 98052"],
  ["4 Green Lane", "Leeds LS1 4AP"],
  ["40 rue de la Prairie", "92700 Colombes"],
])("%s is an address above its town", async (...address) => {
  const { page } = await retype(await pdfOf(lines(address, 30, 400)), "de", () => {}, { from: "en" });
  expect(page.blocks.map(({ role }) => role)).toEqual(["street", "street"]);
});

test("a translation does not grow under a stamp", async () => {
  const input = await annotated(line("Danke", 30, 400), { Subtype: "Stamp", Rect: [120, 395, 200, 415] });
  const { settings } = await retype(input, "en", () => "Thank you very much for all of it");
  expect(settings[0].box.right).toBeLessThan(120);
});

test("the original's side of a page that has failed keeps its covers", async () => {
  const input = await annotated(`${line("Xaver Quast", 30, 400)} BT /gone 9 Tf (x) Tj ET`, {
    Subtype: "Square",
    IC: [0],
    Rect: [28, 396, 90, 410],
  });
  const file = await openPdf(input);
  makeBilingual(file, file.pages, "alternate");
  expect(darkShare(await render(await serialise(file)), [30, 398, 88, 408])).toBe(1);
});

test("no underline of a numbered heading stays under or after its translation", async () => {
  const heading = "3.1. Zusammensetzung der Stoffe";
  const input = await pdfOf(`${line(heading, 30, 400)} 30 397.5 ${widthOf(heading) + 8} 0.8 re f`);
  const page = await render(
    (await retype(input, "en", (source) => (source.length > 4 ? "Substances" : undefined))).out,
  );
  const shares = [
    [31, 44],
    [52, 95],
    [110, 170],
  ].map(([left, right]) => darkShare(page, [left, 397.5, right, 398]));
  expect(shares.map(Math.round)).toEqual([1, 1, 0]);
});
