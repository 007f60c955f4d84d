import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { describeMissing } from "../../main/formats/pdf/fonts/repertoire.ts";
import { breakPoints } from "../../main/formats/pdf/typeset/break-points.ts";
import { hyphenPoints } from "../../main/formats/pdf/typeset/hyphenation.ts";
import { LANGUAGES } from "../../shared/languages.ts";
import { line, lines, mixedLine, PARAGRAPH, pdfOf } from "../support/fixtures.ts";
import { darkShare, open, render } from "../support/inspect.ts";
import { lacks } from "../support/needs.ts";
import { useJapaneseFonts } from "./fonts.ts";
import { paragraphsOf, retype } from "./retype.ts";

useJapaneseFonts();

const SENTENCES = {
  el: "Η σύμβαση λήγει στις 31 Μαρτίου, εάν δεν υπάρξει αντίρρηση.",
  uk: "Договір закінчується 31 березня, якщо немає заперечень.",
  vi: "Hợp đồng hết hạn vào ngày 31 tháng 3.",
  ar: "ينتهي العقد (ISO 9001) في 31 مارس، *إلا إذا* اعتُرِضَ عليه. شكرًا!",
  fa: "قرارداد در ۳۱ مارس به پایان می‌رسد.",
  he: "החוזה מסתיים ב-31 במרץ, והמחיר (ללא VAT) יעלה ב-2.5%. שָׁלוֹם!",
  hi: "विद्यार्थियों की द्वितीय श्रेणी में 31 मार्च को वृद्धि हुई।",
  th: "ผู้ใหญ่ดื่มน้ำที่ญี่ปุ่น 31 ครั้ง",
  ja: "契約は「3月31日」に*終了*する（ISO参照）。",
};

const paragraph = await pdfOf(lines(PARAGRAPH, 50, 490));
const set = (locale, text, source = paragraph) => retype(source, locale, () => text);
const visible = (text) =>
  text
    .replace(/[\u200f\u202a-\u202c*]/g, "")
    .replace(/\s+/g, " ")
    .trim();
const textsOf = ({ lines }) => lines.map((placed) => placed.map(({ piece }) => piece.text).join(""));
const fromLeft = (placed) => placed.toSorted((a, b) => a.left - b.left).flatMap(({ piece }) => piece.text.trim() || []);

describe.each(Object.entries(SENTENCES))("a sentence in %s", (locale, sentence) => {
  test("copies out of pdf.js, and is read again, as it was written", async () => {
    const { out, settings } = await set(locale, sentence);
    const { items } = await open(out, async (document) => (await document.getPage(1)).getTextContent());
    expect(settings[0].flags).toEqual([]);
    expect(visible(items.map(({ str }) => str).join(""))).toBe(visible(sentence));
    expect(await paragraphsOf(out, locale)).toEqual([visible(sentence).normalize("NFC")]);
    expect(darkShare(await render(out), [50, 488, 345, 498])).toBeGreaterThan(0.03);
  });

  test.skipIf(lacks("pdftotext"))("copies out of Poppler as it was written", async () => {
    const { out } = await set(locale, sentence);
    expect(visible(execFileSync("pdftotext", ["-", "-"], { input: out }).toString())).toBe(visible(sentence));
  });
});

describe("shaping", () => {
  const outlinesOf = async (locale, text) =>
    (await set(locale, text)).settings[0].lines[0].flatMap(({ piece }) =>
      piece.shaped.glyphs.map(({ glyph }) => glyph),
    );

  test("Arabic letters join, also where the style changes inside a word", async () => {
    const skeletons = async (text) =>
      new Set((await outlinesOf("ar", text)).map(({ parts }) => JSON.stringify(parts))).size;
    expect([await skeletons("ع"), await skeletons("ععع")]).toEqual([1, 3]);
    const [joined] = await outlinesOf("ar", "ع*ع*");
    const [alone] = await outlinesOf("ar", "ع");
    expect(joined.parts).not.toEqual(alone.parts);
  });

  test("a Devanagari short i is drawn before its consonant, in one glyph", async () => {
    const [syllable, ...more] = await outlinesOf("hi", "कि");
    const [consonant] = await outlinesOf("hi", "क");
    expect([syllable.text, more, syllable.parts[1].id]).toEqual(["कि", [], consonant.parts[0].id]);
  });

  test("Latin is kerned, without ligatures", async () => {
    const widthOf = async (text) => (await set("en", text)).settings[0].lines[0][0].piece.width;
    expect(await widthOf("AV")).toBeLessThan((await widthOf("A")) + (await widthOf("V")) - 0.5);
    expect((await outlinesOf("en", "fit")).map(({ text }) => text)).toEqual(["f", "i", "t"]);
  });
});

describe("mixed directions", () => {
  test("figures, a telephone number and Latin words keep their own order", async () => {
    const { settings } = await set("he", "אחת New York שתיים +49 30 1234 שלוש");
    expect(fromLeft(settings[0].lines[0])).toEqual(["שלוש", "+49", "30", "1234", "שתיים", "New", "York", "אחת"]);
  });

  test("a Hebrew phrase in an English line reads from the right", async () => {
    const { settings } = await set("en", "one אחת שתיים two");
    expect(fromLeft(settings[0].lines[0])).toEqual(["one", "שתיים", "אחת", "two"]);
  });

  test("a formula and a link stand where the sentence has them", async () => {
    const content = mixedLine(
      [
        ["serif", "Der Wert "],
        ["symbol", "a"],
        ["serif", " steht hier im Text."],
      ],
      50,
      490,
    );
    const source = await pdfOf(content, ({ context, pages, set: put }) =>
      put(pages[0], "Annots", [context.register(context.obj({ Subtype: "Link", Rect: [49, 486, 68, 500] }))]),
    );
    const { out, settings } = await set("ar", "أولا \ufffc ثانيا {ثالثا}", source);
    const [{ rect }] = await open(out, async (document) => (await document.getPage(1)).getAnnotations());
    expect(fromLeft(settings[0].lines[0])).toEqual(["ثالثا", "ثانيا", "\ufffc", "أولا"]);
    expect(rect[0]).toBeCloseTo(settings[0].box.left - 0.8);
  });
});

describe("line breaking", () => {
  const cutAt = (text, points) => [...text].map((one, at) => (points.includes(at) ? `|${one}` : one)).join("");

  test.each([
    ["ja", "「東|京」|へ、|ちょっ|と|コー|ヒー。"],
    ["zh", "他|说：|“好。”|共|2025|年"],
    ["ko", "계약은 |3월에 |종료된다."],
    ["th", "เด็กๆ |เล่น|น้ำ|ที่|โรงเรียน"],
    ["cs", "byl |v lese |a spal"],
  ])("%s breaks only at %s", (language, marked) => {
    const text = marked.replaceAll("|", "");
    expect(cutAt(text, [...breakPoints(text, language)])).toBe(marked);
  });

  test.each([
    ["el", "περι|βάλ|λον"],
    ["ru", "госу|дар|ство"],
    ["pl", "odpo|wie|dzial|ność"],
    ["fi", "jäsen|val|tio"],
    ["cs", "rozho|do|vání"],
    ["lv", "poli|tika"],
  ])("%s divides %s", (locale, marked) => {
    const word = marked.replaceAll("|", "");
    expect(cutAt(word, hyphenPoints(word, locale))).toBe(marked);
  });

  test("every language with capitals can be asked for its hyphens", () => {
    const dividing = Object.keys(LANGUAGES).filter((language) =>
      ["kalamatorina", "каламаторина", "καλαματορίνα"].some((word) => hyphenPoints(word, language).length > 0),
    );
    const union = "bg cs da de el en es et fi fr ga hr hu it lt lv mt nl pl pt ro sk sl sv".split(" ");
    expect(dividing).toEqual(expect.arrayContaining(union));
  });

  const justified = pdfOf(lines(Array(6).fill("und wieder dieselbe Zeile in einem langen Absatz"), 50, 490));

  test.each([
    ["ja", "契約は三月末に終了するが、当事者は異議を申し立てることができる。".repeat(3), 1.25],
    ["th", "หน่วยงานที่มีอำนาจจะเผยแพร่รายงานทุกปี และส่งให้รัฐสภาพิจารณา ".repeat(3), 1.4],
    ["ar", "ينتهي العقد في آخر الشهر ما لم يعترض أحد عليه ".repeat(4), 1.3],
  ])("justified %s reaches both edges, with room between its lines", async (locale, text, leading) => {
    const [{ block, lines: found }] = (await set(locale, text.trim(), await justified)).settings;
    expect(found.length).toBeGreaterThan(2);
    for (const placed of found.slice(0, -1)) {
      expect(Math.min(...placed.map(({ left }) => left))).toBeCloseTo(block.left, 0);
      expect(Math.max(...placed.map(({ right }) => right))).toBeCloseTo(block.right, 0);
    }
    expect(found[1][0].baseline - found[0][0].baseline).toBeGreaterThanOrEqual(leading * 11);
  });

  test("a soft hyphen shows only where the word is divided", async () => {
    const { settings } = await set("en", `${"m".repeat(25)}\u00ad${"n".repeat(25)} a\u00adb`, await justified);
    expect(textsOf(settings[0]).map((text) => text.replaceAll("\u00ad", ""))).toEqual([
      `${"m".repeat(25)}-`,
      `${"n".repeat(25)} ab`,
    ]);
  });
});

describe("a character that no installed font has", () => {
  test("is flagged and named, left blank, and still copies", async () => {
    const { out, settings } = await set("en", "𓀀한");
    const { items } = await open(out, async (document) => (await document.getPage(1)).getTextContent());
    expect(settings[0]).toMatchObject({ flags: ["glyph"], missing: ["𓀀", "한"] });
    expect(items.map(({ str }) => str).join("")).toBe("𓀀한");
    expect(darkShare(await render(out), [0, 400, 420, 595])).toBe(0);
    expect(describeMissing("a 한\nب→", "en")).toBe(
      'no installed font has "한" (U+D55C); the font pack fonts-ko would help',
    );
    expect(describeMissing("a\tب → 東 ก\u200d", "en")).toBeUndefined();
  });

  test("whatever is typed is set whole, without overlaps, or flagged", async () => {
    const source = await pdfOf(line("Ein Satz", 50, 490));
    const unit = fc.oneof(
      fc.constantFrom(
        " ",
        " ",
        "abc",
        "12",
        "(",
        ").",
        "שלום",
        "سلام",
        "कि",
        "น้ำ",
        "東。",
        "「",
        "\u200d",
        "\u0301",
        "\u202e",
        "\n",
        "😀",
      ),
      fc.string({ unit: "binary", minLength: 1, maxLength: 1 }).filter((text) => !/[*{}\ufffc²³¹⁰-⁹]/.test(text)),
    );
    const check = async (locale, units) => {
      const text = `a${units.join("")}`;
      const [setting] = (await set(locale, text, source)).settings;
      const bare = (some) => some.replace(/[\s\u0085-]/g, "");
      expect(bare(textsOf(setting).join(""))).toBe(bare(text));
      expect(setting.flags.includes("glyph")).toBe(!!describeMissing(text, locale));
      for (const placed of setting.lines) {
        const sorted = placed.toSorted((a, b) => a.left + a.right - b.left - b.right);
        expect(sorted.every(({ left }, at) => at === 0 || left > sorted[at - 1].right - 0.01)).toBe(true);
        expect(
          placed
            .flatMap(({ piece }) => piece.shaped.glyphs.flatMap(({ glyph }) => glyph.parts))
            .some(({ id }) => id === 0),
        ).toBe(false);
      }
    };
    await fc.assert(
      fc.asyncProperty(fc.constantFrom("en", "ar", "ja", "th"), fc.array(unit, { maxLength: 40, size: "max" }), check),
      { seed: 1, numRuns: 120 },
    );
  });
});
