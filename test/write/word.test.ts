import { spawnSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { unzipSync } from "fflate";
import { beforeAll, describe, expect, test } from "vitest";
import { attribute, child, children, descendants, parseXml, textIn } from "../../main/formats/office/xml.ts";
import { flowOf } from "../../main/formats/pdf/word/flow.ts";
import { Lists } from "../../main/formats/pdf/word/lists.ts";
import { withTables } from "../../main/formats/pdf/word/tables.ts";
import { lineAt } from "../../main/formats/pdf/word/texts.ts";
import { useEngine } from "../support/engine.ts";
import { line, lines, mixedLine, pdfOf } from "../support/fixtures.ts";
import { lacks } from "../support/needs.ts";
import { expectValid, partOf } from "../support/office.ts";

const { translate, file } = useEngine();
const rule = (x, y, toX, toY) => `${x} ${y} m ${toX} ${toY} l S\n`;
const running = (page) =>
  line("Bericht über das Jahr", 50, 570, { size: 8 }) + line(`Seite ${page} von 2`, 320, 20, { size: 8 });

const FIRST_PAGE = [
  running(1),
  line("Die Geschichte der Stadt", 50, 530, { font: "bold", size: 16 }),
  mixedLine(
    [
      ["serif", "Die Stadt liegt an einem großen Fluss."],
      ["serif", "1", "/serif 7 Tf 4 Ts"],
    ],
    50,
    505,
  ).replace(/(4 Ts.*?)\/serif 11 Tf/s, "$1"),
  line("1.", 50, 480) + line("Der Hund schläft im Garten.", 68, 480),
  line("2.", 50, 466) + line("Die Katze trinkt ihre Milch.", 68, 466),
  ...[440, 420, 400, 380].map((y) => rule(50, y, 350, y)),
  rule(50, 440, 50, 380) + rule(350, 440, 350, 380) + rule(200, 420, 200, 380),
  line("Preise", 55, 426) + line("Brot", 55, 406) + line("3 Euro", 205, 406) + line("Wasser", 55, 386),
  "q 0 0 1 rg 150 250 m 200 360 250 360 300 250 c f Q\n",
  lines(
    [
      "Die Kinder spielen jeden Tag im Park, und ihre Eltern sitzen auf den Bänken",
      "und lesen die Zeitung. Am Abend gehen alle zusammen nach Hause, wo sie in",
    ],
    50,
    100,
  ),
  line("1", 50, 62, { size: 6 }) + line("Der Fluss ist sehr alt.", 56, 59, { size: 8 }),
].join("");
const SECOND_PAGE =
  running(2) +
  lines(
    ["der Küche essen und über den langen Tag im Park und in der Schule sprechen.", "Danach schlafen sie."],
    50,
    530,
  );

describe("a PDF as a Word file", () => {
  let out;
  let path;
  let body;
  const paragraphWith = (words) => descendants(body, "w:p").find((paragraph) => words.test(textIn(paragraph, "w:t")));
  const partsNamed = (kind) =>
    Object.keys(unzipSync(out))
      .filter((name) => name.startsWith(`word/${kind}`))
      .map((name) => partOf(out, name))
      .join("");
  beforeAll(async () => {
    ({ out, path } = await translate(await pdfOf([FIRST_PAGE, SECOND_PAGE]), { ending: "docx" }));
    body = child(parseXml(partOf(out, "word/document.xml")), "w:body");
  });

  test("is valid, and has no text boxes or frames", () => {
    expectValid(out, "docx");
    expect(descendants(body, "w:txbxContent", "w:framePr")).toEqual([]);
  });

  test("has its text in reading order, with heading styles and a list that numbers itself", () => {
    expect(textIn(body, "w:t")).toMatch(/history.*river.*dog.*cat.*Prices.*Bread.*Water.*children.*sleep/is);
    expect(attribute(child(paragraphWith(/history/i), "w:pPr", "w:pStyle"), "val")).toBe("Heading1");
    const lists = [/^The dog/, /^The cat/].map((words) =>
      attribute(child(paragraphWith(words), "w:pPr", "w:numPr", "w:numId"), "val"),
    );
    expect(lists).toEqual([expect.any(String), lists[0]]);
  });

  test("has the ruled table with its merged and its empty cell, and the drawing as a picture", () => {
    const rows = children(child(body, "w:tbl"), "w:tr").map((row) => children(row, "w:tc"));
    expect(rows.map((cells) => cells.map((cell) => textIn(cell, "w:t") !== ""))).toEqual([
      [true],
      [true, true],
      [true, false],
    ]);
    expect(descendants(body, "ext:inline")).toHaveLength(1);
  });

  test("has a header, a footer with page numbers, and a footnote", () => {
    expect(partsNamed("header")).toMatch(/Report/);
    expect(partsNamed("footer")).toMatch(/Page .*PAGE.* of .*NUMPAGES/s);
    expect(partsNamed("footnotes")).toMatch(/river is very old/);
    expect(textIn(body, "w:t")).not.toMatch(/Report|Page|very old/);
    expect(descendants(paragraphWith(/river/), "w:footnoteReference")).toHaveLength(1);
  });

  test("joins the paragraph that the page's end had parted", () => {
    expect(textIn(paragraphWith(/children/), "w:t")).toMatch(/sleep/);
    expect(descendants(body, "w:sectPr")).toHaveLength(1);
  });

  test.skipIf(lacks("soffice", "pdfinfo"))("takes no more pages in LibreOffice", () => {
    spawnSync("soffice", [
      `-env:UserInstallation=${pathToFileURL(file("profile"))}`,
      "--headless",
      "--convert-to",
      "pdf",
      "--outdir",
      file("printed"),
      path,
    ]);
    expect(spawnSync("pdfinfo", [file("printed/out.pdf")], { encoding: "utf8" }).stdout).toMatch(/Pages: +[12]\n/);
  });
});

test("columns become Word's columns, also from pixels, and covered text stays out", async () => {
  const left = [
    "Die Kinder spielen jeden Tag im",
    "Park, und ihre Eltern sitzen auf",
    "den Bänken und lesen in Ruhe die",
    "Zeitung, bis es am Abend dunkel",
    "wird und alle nach Hause gehen",
    "und dort zusammen essen.",
  ];
  const right = [
    "Der Hund schläft lange im Garten",
    "unter dem alten Baum, weil es im",
    "Sommer im Haus viel zu warm für",
    "ihn ist und weil er dort die Katze",
    "des Nachbarn gut sehen kann, die",
    "auf der Mauer liegt.",
  ];
  const covered = `${line("Geheimnis", 50, 300)}q 0 g 45 295 80 16 re f Q\n`;
  const pdf = await pdfOf(lines(left, 50, 500) + lines(right, 230, 500) + covered);
  for (const read of ["auto", "pixels"]) {
    const xml = partOf((await translate(pdf, { ending: "docx", read })).out, "word/document.xml");
    expect(xml).toMatch(/children.*dog.*<w:cols [^>]*w:num="2"/s);
    expect(xml).not.toMatch(/Geheimnis|secret/i);
  }
});

test("markers become lists that count as the original did", () => {
  const lists = new Lists();
  const references = ["1.", "2.", "h)", "i)", "4.", "(i)", "(ii)", "2.3", "2.4", "•", "•"].map(
    (marker) => lists.itemOf(marker, 0).reference,
  );
  expect(references.map((reference) => [...new Set(references)].indexOf(reference))).toEqual([
    0, 0, 1, 1, 2, 3, 3, 4, 4, 5, 5,
  ]);
  expect(lists.config.map(({ levels: [{ format, text, start }] }) => `${format} ${text} ${start}`)).toEqual([
    "decimal %1. 1",
    "lowerLetter %1) 8",
    "decimal %1. 4",
    "lowerRoman (%1) 1",
    "decimal 2.%1 3",
    "bullet • 1",
  ]);
});

test("any texts among any rules come out once each, in tables without holes", () => {
  const style = { family: "sans", size: 10, bold: false, italic: false, ink: { opacity: 1 } };
  const place = fc.tuple(fc.nat(12), fc.nat(12), fc.integer({ min: 1, max: 8 }), fc.boolean());
  const paper = { left: 0, top: 0, right: 600, bottom: 600 };
  const wordsIn = (nodes) =>
    nodes.flatMap((node) => {
      if (node.kind !== "grid") return node.texts.map(({ spans }) => spans[0].text);
      const cells = node.rows.flatMap((row) => row.cells);
      expect(cells.reduce((area, cell) => area + cell.rowSpan * cell.columnSpan, 0)).toBe(
        node.rows.length * (node.xs.length - 1),
      );
      return cells.flatMap((cell) => wordsIn(cell.nodes));
    });
  fc.assert(
    fc.property(
      fc.array(place, { maxLength: 15 }),
      fc.array(place, { maxLength: 30, size: "max" }),
      (places, strokes) => {
        const texts = places.map(([x, y, length], at) =>
          lineAt({ left: 30 * x, top: 17 * y, right: 30 * x + 11 * length, bottom: 17 * y + 9 }, `w${at}`, style),
        );
        const rules = strokes.map(([x, y, length, isLevel]) => ({
          left: 30 * x,
          top: 20 * y,
          right: 30 * x + (isLevel ? 30 * length : 0.5),
          bottom: 20 * y + (isLevel ? 0.5 : 20 * length),
        }));
        const nodes = flowOf(withTables(texts, { paper, rules, groundOf: () => undefined }), paper, 0, true);
        expect(wordsIn(nodes).sort()).toEqual(texts.map(({ spans }) => spans[0].text).sort());
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});
