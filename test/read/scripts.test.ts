import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { PDFString } from "@cantoo/pdf-lib";
import { describe, expect, test } from "vitest";
import { packFor } from "../../main/formats/pdf/fonts/packs.ts";
import { folderOf } from "../../main/support/packs/pack.ts";
import { scratch } from "../support/engine.ts";
import { line, lines, pdfOf } from "../support/fixtures.ts";
import { darkShare, render, textOf } from "../support/inspect.ts";
import { lacks } from "../support/needs.ts";
import { useJapaneseFonts } from "../typeset/fonts.ts";
import { paragraphsOf, retype } from "../typeset/retype.ts";

useJapaneseFonts();
const file = scratch();

describe.skipIf(lacks("chromium"))("pages that Chromium has set", () => {
  const bundled = (name, design) =>
    resolve(`node_modules/@expo-google-fonts/${name}/400Regular/${design}_400Regular.ttf`);
  const ARABIC = [
    "تضمن الدول الأعضاء أن تنشر السلطات المختصة (انظر ISO 9001) تقريرًا كل سنة، وأن ترسله إلى البرلمان قبل 31 مارس.",
    "ارتفعت الأسعار بنسبة 12.5% في الفترة 2019-2020، ولا يزال «الاتحاد» يدرس الإجراءات اللازمة لمواجهة ذلك.",
  ];
  const HEBREW = [
    "החוזה מסתיים ב-31 במרץ 2025, אם אף צד אינו מתנגד לכך בכתב לפני תום התקופה שנקבעה מראש.",
    "הוועדה (European Commission) בוחנת את הדוחות, והמחיר עלה ב-12.5% השנה. שָׁלוֹם לכל הקוראים.",
  ];
  const HINDI = ["विद्यार्थियों की द्वितीय श्रेणी में वृद्धि हुई है और आयोग छह महीने के भीतर विस्तृत मूल्यांकन प्रस्तुत करेगा।"];
  const JAPANESE = [
    "加盟国は、所管当局が毎年「報告書」（日本語版）を公表し、議会に送付することを確保しなければならない。",
    "一方の当事者が異議を唱えない限り、契約は三月末に終了する。委員会はEUの報告を検討する。",
  ];
  const PAGES = [
    ["Arabic columns, the right one first", "ar", ARABIC, "direction:rtl;columns:2"],
    ["justified Hebrew with vowel points", "he", HEBREW, "direction:rtl;text-align:justify"],
    ["Devanagari, whose vowel signs are drawn out of order", "hi", HINDI, "width:200pt"],
    ["justified Japanese, with no space at a line's end", "ja", JAPANESE, "width:205pt;text-align:justify"],
    ["vertical Japanese", "ja", JAPANESE, "writing-mode:vertical-rl;height:200pt"],
  ];
  let printed;
  function print() {
    const fonts = {
      ar: bundled("noto-naskh-arabic", "NotoNaskhArabic"),
      he: bundled("arimo", "Arimo"),
      hi: bundled("noto-sans-devanagari", "NotoSansDevanagari"),
      ja: `${folderOf(packFor("ja"))}/NotoSansJP_400Regular.ttf`,
    };
    const faces = Object.entries(fonts).map(
      ([name, path]) => `@font-face{font-family:${name};src:url(${pathToFileURL(path)})}`,
    );
    const pages = PAGES.map(
      ([, language, texts, style]) =>
        `<section><div lang=${language} style="font:11pt ${language};${style}"><p>${texts.join("<p>")}</div></section>`,
    );
    const rules = "@page{size:A5}section{break-after:page}p{margin-block:0 12pt;break-inside:avoid}";
    const page = file("page.html", `<meta charset=utf-8><style>${faces.join("")}${rules}</style>${pages.join("")}`);
    const options = ["--headless", "--no-sandbox", "--allow-file-access-from-files", "--no-pdf-header-footer"];
    execFileSync(
      "chromium",
      [...options, `--user-data-dir=${file("profile")}`, `--print-to-pdf=${file("page.pdf")}`, page],
      { stdio: "ignore" },
    );
    return readFileSync(file("page.pdf"));
  }

  test.each(PAGES.map((page, index) => [...page, index + 1]))("%s", async (_, language, texts, _style, number) => {
    printed ??= print();
    expect(await paragraphsOf(printed, language, number)).toEqual(texts.map((text) => text.normalize("NFC")));
  });
});

const utf16 = (text) => Buffer.from(text, "utf16le").swap16().toString("hex");

/** A page whose font has one glyph for each of `units`, most of one width. `draw` gets a function that gives their codes. */
function pageWith(units, draw, { encoding = "Identity-H", width = 500, more = "" } = {}) {
  const known = [...new Set(units)];
  const codeOf = (unit) => (known.indexOf(unit) + 10).toString(16).padStart(4, "0");
  const map = known.map((unit) => `<${codeOf(unit)}> <${utf16(unit)}>`).join("\n");
  return pdfOf(
    `BT /own 10 Tf ${draw((some) => `<${[...some].map(codeOf).join("")}>`)} ET ${more}`,
    ({ context, resource }) => {
      const CIDSystemInfo = { Registry: PDFString.of("Adobe"), Ordering: PDFString.of("Identity"), Supplement: 0 };
      const FontDescriptor = { Type: "FontDescriptor", FontName: "Own", Flags: 4 };
      const W = known.flatMap((unit, index) =>
        /^[\p{Mn}i]$/u.test(unit) ? [index + 10, [unit === "i" ? 250 : 0]] : [],
      );
      const cmap = `begincmap 1 begincodespacerange <0000> <ffff> endcodespacerange ${known.length} beginbfchar ${map} endbfchar endcmap`;
      resource("Font", "own", {
        Type: "Font",
        Subtype: "Type0",
        BaseFont: "Own",
        Encoding: encoding,
        DescendantFonts: [
          { Type: "Font", Subtype: "CIDFontType2", BaseFont: "Own", DW: width, W, CIDSystemInfo, FontDescriptor },
        ],
        ToUnicode: context.register(context.stream(cmap)),
      });
    },
  );
}

const shown = (units, options) => pageWith([...units], (codes) => `100 400 Td ${codes(units)} Tj`, options);

test.each([
  ["presentation forms and kashidas", "ar", [..."ﻡﻼـﺳ"], "سلام"],
  ["brackets that are mapped as they look", "he", [..."(םולש) רמא"], "אמר (שלום)"],
  ["brackets that are mapped as they were typed", "he", [...")םולש( רמא"], "אמר (שלום)"],
  ["a Hebrew name in a line of English", "he", [..."He met ןהכ דוד in the old town"], "He met דוד כהן in the old town"],
  ["a short i that is drawn first", "hi", ["ि", "स्", "थ", "ि", "त"], "स्थिति"],
  ["a Thai vowel that is drawn in two", "th", [..."น\u0e4d้า"], "น้ำ"],
  ["radicals and wide figures", "zh", [..."⼀⽉２０⽇"], "一月20日"],
])("%s", async (_, language, units, expected) => {
  expect(await paragraphsOf(await shown(units), language)).toEqual([expected]);
});

test("right-to-left text may be drawn from the right, a letter at a time", async () => {
  const text = "שלום לכם";
  const page = await pageWith(
    [...text],
    (codes) => `300 400 Td ${[...text].map((one) => `${codes(one)} Tj -5 0 Td`).join(" ")}`,
  );
  expect(await paragraphsOf(page, "he")).toEqual([text]);
});

test("a vertical font is read down its columns from the right, and replaced", async () => {
  const columns = ["契約は三月末に終了するが当事者は異議を申し立て、", "これを延長することができる。"];
  const page = await pageWith(
    [...columns.join("")],
    (codes) => `300 500 Td ${codes(columns[0])} Tj -15 0 Td ${codes(columns[1])} Tj`,
    { encoding: "Identity-V", width: 1000 },
  );
  expect(await paragraphsOf(page, "ja")).toEqual([columns.join("")]);
  expect(await textOf((await retype(page, "en", () => "It ends in March.", { from: "ja" })).out)).toBe(
    "It ends in March.",
  );
});

test("a name in another script than the source's keeps its glyphs, and so does a leftover that no font has", async () => {
  const page = await shown("한", { width: 1000, more: line("Er heißt", 64, 400, { size: 10 }) });
  expect(await paragraphsOf(page, "de")).toEqual(["Er heißt \ufffc"]);
  const { out, settings } = await retype(page, "en", () => "He is 한", { from: "ko" });
  expect([settings[0].flags, settings[0].lines[0].at(-1).piece.atom.runs[0].text]).toEqual([[], "한"]);
  expect(darkShare(await render(out), [58, 398, 85, 408])).toBeGreaterThan(0.02);
});

test("Chinese list markers need no space after them", async () => {
  const items = ["（一）成员国每年发布报告。", "（二）合同三月底终止。"];
  const page = await pageWith(
    [...items.join("")],
    (codes) => `50 400 Td ${codes(items[0])} Tj 0 -15 Td ${codes(items[1])} Tj`,
    { width: 1000 },
  );
  expect(await paragraphsOf(page, "zh")).toEqual(items.flatMap((item) => [item.slice(0, 3), item.slice(3)]));
});

test("a table's last row comes before the columns under it, and a heading under them comes after both", async () => {
  const column = (first, x) =>
    lines(
      [`${first} spielen heute im Garten`, "und der Hund schläft lange unter", "dem Baum hinter dem Haus."],
      x,
      490,
    );
  const cells = line("Eins", 40, 512) + line("Zwei", 130, 512) + line("Drei", 300, 512);
  const end =
    line("Schluss", 40, 435, { font: "bold" }) +
    line("Diese Zeile läuft über die ganze Breite der Seite und endet erst hier.", 40, 415);
  const found = await paragraphsOf(
    await pdfOf(
      line("Auch diese Zeile läuft über die ganze Breite der Seite hinweg.", 40, 550) +
        cells +
        column("Kinder", 40) +
        column("Katzen", 220) +
        end,
    ),
    "de",
  );
  expect(found.map((text) => text.split(" ")[0])).toEqual([
    "Auch",
    "Eins",
    "Zwei",
    "Drei",
    "Kinder",
    "Katzen",
    "Schluss",
    "Diese",
  ]);
});

test("a short wrapped sentence stays whole, though its next line starts with a capital", async () => {
  const caption = ["Am Montag sollte daran auch noch ein", "Gesandter der Stadt teilnehmen."];
  expect(await paragraphsOf(await pdfOf(lines(caption, 50, 490)), "de")).toEqual([caption.join(" ")]);
});
