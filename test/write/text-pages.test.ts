import { execFileSync } from "node:child_process";
import { PDFName } from "@cantoo/pdf-lib";
import { describe, expect, test } from "vitest";
import { useEngine } from "../support/engine.ts";
import { hex, LETTER, line, lines, mixedLine, PARAGRAPH, pdfOf, SENTENCE } from "../support/fixtures.ts";
import { darkShare, find, greysIn, itemsOf, render, textOf } from "../support/inspect.ts";
import { lacks } from "../support/needs.ts";

const { translate } = useEngine();
const DOG = /^The dog (sleeps|is sleeping) in the garden\.$/;
const translated = async (content, edit = undefined, options = undefined) =>
  (await translate(await pdfOf(content, edit), options)).out;

describe("a plain page", () => {
  test("writes all of a table's decimals the target's way, and none of its section numbers", async () => {
    const rows = [
      ["1.1", "The number of dogs in the garden", "467.9", "12.5"],
      ["1.2", "Cats that sleep in the house", "1,396.4", "7.5"],
    ];
    const table = rows.flatMap((row, at) =>
      row.map((cell, column) => line(cell, [20, 90, 290, 360][column], 500 - 13 * at)),
    );
    const text = await textOf(await translated(table.join(""), undefined, { from: "en", to: "de" }));
    expect(text.match(/\d[\d.,]+/g).sort()).toEqual(["1.1", "1.2", "1.396,4", "12,5", "467,9", "7,5"]);
  });

  test("keeps a letter's address as the post needs it", async () => {
    const address = ["Sabine Koch", "Vor dem Berg 1", "12345 Neustadt"];
    const out = await translated(lines(address, 50, 500) + line("Vor dem Haus 3", 50, 400) + line(SENTENCE, 50, 300));
    expect(await textOf(out)).toContain(address.join(" "));
    expect(await textOf(out)).not.toContain("Haus");
  });

  test("reads as English, in the source's sizes and weights, with its markers and rule", async () => {
    const input = await pdfOf(LETTER);
    const { out, flags } = await translate(input, { from: undefined });
    const text = await textOf(out);
    const items = await itemsOf(out);
    expect(text).toMatch(
      /General provisions Member States shall ensure that .*competent authorities publish .*report.* 31 March/i,
    );
    expect(text).toContain("1,234.56");
    expect(text).not.toMatch(/Behör|Vertrag|Kinder|Preis/);
    expect(find(items, /General/)).toMatchObject({
      x: 50,
      y: 530,
      size: 16,
      font: expect.stringMatching(/^[A-Z]{6}\+Tinos-Bold$/),
    });
    const marker = find(items, /\(2\)/);
    expect(marker.x).toBe(50);
    expect(items.find((item) => item !== marker && item.y === marker.y).text).toMatch(/^The /);
    expect(greysIn(await render(out), [40, 515, 380, 524])).toEqual(greysIn(await render(input), [40, 515, 380, 524]));
    expect(flags).toEqual([]);
  });

  test.skipIf(lacks("qpdf", "pdftotext"))("satisfies qpdf and poppler", async () => {
    const { path } = await translate(await pdfOf(LETTER));
    expect(execFileSync("qpdf", ["--check", path], { encoding: "utf8" })).toContain(
      "No syntax or stream encoding errors",
    );
    expect(execFileSync("pdftotext", [path, "-"], { encoding: "utf8" })).toContain("children");
  });

  test("keeps its numbers, and brackets its letters the English way", async () => {
    const items = [
      "(3) Die Behörde veröffentlicht jedes Jahr einen kurzen Bericht.",
      "c) die Behörde prüft die Anträge innerhalb eines Monats;",
    ];
    expect(await textOf(await translated(lines(items, 50, 400, { leading: 30 })))).toMatch(
      /^\(3\) The authority shall publish [a-z ]+\. \(c\) the authority [a-z ]+;$/i,
    );
  });

  test("keeps centred and right-aligned lines so", async () => {
    let content = lines(PARAGRAPH, 60, 400);
    await pdfOf("", ({ widthOf }) => {
      content += line(SENTENCE, 210 - widthOf(SENTENCE) / 2, 480);
      for (const [row, text] of ["Mit freundlichen Grüßen", "Die Verwaltung"].entries())
        content += line(text, 360 - widthOf(text), 250 - 30 * row);
    });
    const items = await itemsOf(await translated(content));
    expect((find(items, /dog/).x + find(items, /dog/).right) / 2).toBeCloseTo(210, 0);
    expect(find(items, /administration/i).right).toBeCloseTo(360, 0);
  });

  test.each([
    ["sans", "Arimo"],
    ["mono", "Cousine"],
    ["italic", "Tinos-Italic"],
  ])("in %s gets %s", async (font, face) => {
    expect((await itemsOf(await translated(line(SENTENCE, 50, 400, { font }))))[0].font).toContain(face);
  });

  test("keeps the place of text that follows removed text in one operator", async () => {
    const content = `BT /serif 11 Tf 2 Tc 1 Tw 14 TL 50 414 Td 0 0 ${hex(SENTENCE)} " [${hex("")} -9000 ${hex("4711")}] TJ T* ${hex("0815")} Tj ET`;
    const before = await itemsOf(await pdfOf(content));
    const after = await itemsOf(await translated(content));
    expect(find(after, /4711/).x).toBeCloseTo(find(before, /4711/).x, 2);
    expect(find(after, /Hund/)).toBeUndefined();
  });

  test("shares a sentence that crosses a page break between both pages", async () => {
    const out = await translated([
      lines(
        [
          "Die Behörde hat nach einer langen Prüfung aller Unterlagen und",
          "nach einem Gespräch mit dem Direktor der neuen Schule in der",
        ],
        50,
        100,
      ),
      line("Stadt den Antrag der Eltern gestern abgelehnt.", 50, 500),
    ]);
    const first = await textOf(out, 1);
    const second = await textOf(out, 2);
    expect(`${first} ${second}`).toMatch(/rejected/);
    expect(second.split(" ").length).toBeGreaterThan(3);
    expect(first).not.toMatch(/\.$/);
  });

  test("sets a table of contents with its page numbers in place and its leaders up to them", async () => {
    const titles = ["Die Geschichte der Stadt", "Zusammenfassung der Ergebnisse", "Wasser"];
    let content = "";
    await pdfOf("", ({ widthOf }) => {
      for (const [row, title] of titles.entries()) {
        const dots = Math.floor((280 - widthOf(title)) / 5.5);
        content +=
          line(title, 50, 400 - 14 * row) +
          line(". ".repeat(dots), 335 - 5.5 * dots, 400 - 14 * row) +
          line(`1${row}`, 350, 400 - 14 * row);
      }
    });
    const out = await translated(content);
    expect(find(await itemsOf(out), /^11$/)).toMatchObject({ x: 350, y: 386 });
    expect(await textOf(out)).toMatch(/history of the city[ .]{20,}Summary of (the )?results[ .]{20,}Water[ .]{20,}$/i);
    expect(darkShare(await render(out), [170, 385, 200, 388])).toBeGreaterThan(0.01);
  });
});

describe("inline", () => {
  test("emphasis lands on the matching words, wherever they move", async () => {
    const parts = [
      ["serif", "Wir haben das "],
      ["bold", "Haus"],
      ["serif", " gestern mit viel Freude "],
      ["italic", "verkauft"],
      ["serif", "."],
    ];
    const items = await itemsOf(await translated(mixedLine(parts, 50, 400)));
    const inFace = (face) => items.filter(({ font }) => font.includes(face)).map(({ text }) => text.trim());
    expect([inFace("Bold"), inFace("Italic")]).toEqual([["house"], ["sold"]]);
  });

  test("colour and underline follow their word", async () => {
    let content = mixedLine(
      [
        ["serif", "Gestern haben wir den "],
        ["serif", "Vertrag", "1 0 0 rg"],
        ["serif", " unterschrieben."],
      ],
      50,
      400,
    );
    await pdfOf("", ({ widthOf }) => {
      content += `1 0 0 rg ${50 + widthOf("Gestern haben wir den ")} 397 ${widthOf("Vertrag")} 1 re f`;
    });
    const out = await translated(content);
    const { data, width } = await render(out);
    const [{ text, x, right }] = (await itemsOf(out)).slice(-1);
    const reds = (y) =>
      [...Array(width).keys()].filter(
        (column) => data[3 * (y * width + column)] - data[3 * (y * width + column) + 1] > 120,
      );
    const underline = reds(2 * (595 - 397.5));
    const letters = reds(2 * (595 - 403));
    expect(text).toMatch(/(contract|treaty|agreement)/i);
    expect(underline.length).toBeGreaterThan(50);
    expect(Math.abs(underline[0] - letters[0]) + Math.abs(underline.at(-1) - letters.at(-1))).toBeLessThan(12);
    expect(underline[0] / 2).toBeGreaterThanOrEqual(x);
    expect(underline.at(-1) / 2).toBeLessThanOrEqual(right + 40);
  });

  test("formulas, code and footnote marks move with the sentence in their own glyphs", async () => {
    const parts = [
      ["serif", "Wenn der Winkel "],
      ["symbol", "a + b"],
      ["serif", " zu groß ist, rufen Sie "],
      ["mono", "drehe(winkel)"],
      ["serif", " noch einmal auf."],
      ["serif", "7", "/serif 7 Tf 4 Ts"],
    ];
    const out = await translated(mixedLine(parts, 30, 400));
    const items = await itemsOf(out);
    expect(await textOf(out)).toMatch(/^If the angle α \+ β is too \w+, .*drehe\(winkel\).*\. ?7$/);
    expect(find(items, /drehe/).font).toBe("Courier");
    expect(find(items, /^7$/)).toMatchObject({ y: 404, size: 7 });
  });

  test("a highlight follows its word", async () => {
    let content = line("Gestern haben wir den Vertrag unterschrieben.", 50, 400);
    await pdfOf("", ({ widthOf }) => {
      content = `0.7 g ${50 + widthOf("Gestern haben wir den ")} 397 ${widthOf("Vertrag")} 13 re f 0 g ${content}`;
    });
    const page = await render(await translated(content));
    const shaded = greysIn(page, [0, 409, 420, 409.5]).flatMap((grey, x) => (grey < 200 ? x / 2 : []));
    expect(shaded.length).toBeGreaterThan(40);
    expect(Math.abs(shaded[0] - 150.5)).toBeGreaterThan(3);
    expect(darkShare(page, [shaded[0], 400, shaded.at(-1), 405])).toBeGreaterThan(0.15);
  });

  test("a matrix moves in one piece", async () => {
    const cells = [12, 0, -12].map((rise, row) => line("abg"[row], 127, 400 + rise, { font: "symbol" })).join("");
    const items = await itemsOf(
      await translated(
        line("Wir betrachten", 50, 400) +
          line("[", 120, 416, { font: "symbol" }) +
          cells +
          line("als eine neue Spalte.", 137, 400),
      ),
    );
    const first = find(items, /α/);
    const last = find(items, /γ/);
    expect([last.x - first.x, first.y - last.y, first.x === 127]).toEqual([0, 24, false]);
  });

  test("a word between two formulas is no part of them", async () => {
    const parts = [
      ["serif", "Der Weg führt von "],
      ["symbol", "a"],
      ["serif", " nach "],
      ["symbol", "b"],
      ["serif", "."],
    ];
    expect(await textOf(await translated(mixedLine(parts, 30, 400)))).toMatch(/from α to β\.$/);
  });

  test("a code listing and a paragraph in the target language are not touched", async () => {
    const others =
      lines(["wenn (wert > 3) {", "  zeige die Liste;", "}"], 50, 300, { font: "mono" }) +
      line("This paragraph is already written in the English language.", 50, 200);
    const input = await pdfOf(lines(PARAGRAPH, 50, 400) + others);
    const { out } = await translate(input);
    expect(greysIn(await render(out), [0, 150, 420, 320])).toEqual(greysIn(await render(input), [0, 150, 420, 320]));
    expect(await textOf(out)).toContain("Member States");
  });
});

test("figures on a page in the target language keep their value", async () => {
  const english = line("The following amounts were paid to the members of the board last year.", 50, 400);
  const out = await translated([lines(PARAGRAPH, 50, 400) + line("1,234", 50, 200), english + line("1,234", 50, 200)]);
  expect([await textOf(out, 1), await textOf(out, 2)]).toEqual([
    expect.stringMatching(/1\.234$/),
    expect.stringMatching(/1,234$/),
  ]);
});

describe("geometry", () => {
  test.each([90, 180, 270, 33])("text at %i degrees on a turned, cropped page stays so", async (degrees) => {
    const [cos, sin] = [Math.cos, Math.sin].map((part) => part((degrees * Math.PI) / 180).toFixed(5));
    const turn = ({ pages: [page], set }) => {
      set(page, "Rotate", 90);
      set(page, "CropBox", [20, 60, 400, 560]);
    };
    const [item, ...rest] = await itemsOf(
      await translated(`${cos} ${sin} ${-sin} ${cos} 210 300 cm ${line(SENTENCE, 0, 0)}`, turn),
    );
    expect([item.text, rest]).toEqual([expect.stringMatching(DOG), []]);
    expect([item.x, item.y, (item.angle + 360) % 360]).toEqual(
      [210, 300, degrees].map((value) => expect.closeTo(value, 1)),
    );
  });

  test("text in nested forms is translated, and a page that shares them keeps its own", async () => {
    const forms = ({ form }) => {
      form("inner", line(SENTENCE, 0, 10));
      form("outer", "1 0 0 1 50 400 cm /inner Do");
    };
    const out = await translated(["/outer Do", "/outer Do"], forms, { pages: "1" });
    expect(await itemsOf(out, 1)).toMatchObject([{ text: expect.stringMatching(DOG), x: 50, y: 410 }]);
    expect(await textOf(out, 2)).toBe(SENTENCE);
  });

  test.each([
    ["once under a fill", `${line(SENTENCE, 50, 400)}1 g 40 390 300 30 re f 0 g ${line(SENTENCE, 50, 400)}`],
    ["twice for boldness", line(SENTENCE, 50, 400) + line(SENTENCE, 50.3, 400)],
  ])("text drawn %s is translated once", async (_, content) => {
    expect(await textOf(await translated(content))).toMatch(DOG);
  });

  test("no fill or tight clip of the source hides the translation", async () => {
    const content = `0.8 g 40 380 300 40 re f q 50 395 32 16 re W n 0 g ${line("Danke.", 50, 400)} Q`;
    const out = await translated(content);
    const [{ right }] = await itemsOf(out);
    expect(right).toBeGreaterThan(85);
    expect(darkShare(await render(out), [83, 400, right, 405])).toBeGreaterThan(0.1);
  });

  test.each([
    ["unpainted", line(SENTENCE, 50, 300, { before: "3 Tr" })],
    ["white on white", line(SENTENCE, 50, 300, { before: "1 g" })],
    ["blacked out", `${line(SENTENCE, 50, 300)}48 295 200 16 re f`],
    [
      "under a rounded box",
      `${line(SENTENCE, 50, 300)}0 0 1 rg 45 290 m 250 290 l 262 290 262 320 250 320 c 45 320 l f`,
    ],
    ["clipped away", `q 0 0 10 10 re W n ${line(SENTENCE, 50, 300)} Q`],
    ["on a hidden layer", `/OC /layer BDC ${line(SENTENCE, 50, 300)} EMC`],
  ])("text that is %s stays unseen", async (_, hidden) => {
    const input = await pdfOf(line("Die Kinder spielen im Haus.", 50, 400) + hidden, ({ resource, set, catalog }) => {
      const layer = resource("Properties", "layer", { Type: "OCG", Name: PDFName.of("Notes") });
      set(catalog, "OCProperties", { OCGs: [layer], D: { OFF: [layer] } });
    });
    const { out } = await translate(input);
    expect(greysIn(await render(out), [0, 250, 420, 350])).toEqual(greysIn(await render(input), [0, 250, 420, 350]));
    expect(await textOf(out)).toMatch(/^(?!.*dog).*children/);
  });

  test("unbalanced content does not displace the translation", async () => {
    const items = await itemsOf(
      await translated(`Q ${line(SENTENCE, 50, 400)} q 2 0 0 2 0 0 cm 0 0 5 5 re W n /Span BMC BT`),
    );
    expect(items).toMatchObject([{ x: 50, y: 400, size: 11 }]);
  });
});
