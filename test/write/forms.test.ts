import { PDFHexString, PDFString } from "@cantoo/pdf-lib";
import { beforeAll, describe, expect, test } from "vitest";
import { openPdf } from "../../main/formats/pdf/objects/file.ts";
import { at, itemsAt, stringOf, textAt } from "../../main/formats/pdf/objects/objects.ts";
import { makeBilingual } from "../../main/formats/pdf/write/bilingual.ts";
import { serialise } from "../../main/formats/pdf/write/serialise.ts";
import { useEngine } from "../support/engine.ts";
import { line, pdfOf } from "../support/fixtures.ts";
import { widthOf } from "../support/fonts.ts";
import { darkShare, find, itemsOf, open, render } from "../support/inspect.ts";
import { paragraphsOf, retype } from "../typeset/retype.ts";

const { translate } = useEngine();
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
