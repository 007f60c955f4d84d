import type { PDFContext, PDFDict, PDFObject } from "@cantoo/pdf-lib";
import { UNIT_SQUARE } from "../../../../shared/geometry.ts";
import { last, range, remember } from "../../../support/lists.ts";
import { syntaxOf } from "./content.ts";
import { excerpt } from "./excerpt.ts";
import { type FontTraits, traitsOf } from "./font-traits.ts";
import { at, itemsAt, nameAt, numberAt, numbersAt, textAt } from "./objects.ts";
import { loadPdfjs, withUndrawnPdfjs } from "./pdfjs.ts";

export interface Character {
  /** Its bytes in a shown string. */
  code: string;
  /** Empty when the font does not say. */
  text: string;
  /** At font size 1. */
  width: number;
}

/** What pdf.js says of a glyph. */
interface Shown {
  originalCharCode: number;
  unicode: string;
  width: number;
}

/** Alphabetic fonts keep most of what a text uses among their first glyphs. */
const LIKELY_CODES = 768;
const USUAL_UNIT = 0.001;

/** TeX's bitmap fonts name no characters, and keep these where Latin-1 has others. */
const TEX_CODES: Record<number, string> = {
  16: "“",
  17: "”",
  18: "„",
  21: "–",
  22: "—",
  27: "ff",
  28: "fi",
  29: "fl",
  30: "ffi",
  31: "ffl",
  255: "ß",
};

/** A font of the source file. It learns what its codes mean from pdf.js, by being shown to it in a PDF of its own. */
export class Font {
  readonly dict: PDFDict;
  /** How resources refer to it. */
  readonly entry: PDFObject;
  readonly vertical: boolean;
  /** The height of its letters at font size 1: only Type 3 fonts choose their own, and may hang downwards. */
  readonly em: number = 1;
  traits: FontTraits = { name: "", family: "sans", bold: false, italic: false };
  /** The strings, or where codes have one length the codes, that pdf.js has yet to see. */
  readonly unknown = new Set<string>();
  readonly #known = new Map<string, Character[]>();
  readonly #renamed = new Map<string, string>();
  readonly #widths = new Map<string, number>();
  readonly #codeLength: number | undefined;
  readonly #defaultWidth: number;
  readonly #mapped: boolean;
  readonly #texCodes: boolean;

  constructor(dict: PDFDict, entry: PDFObject) {
    const subtype = nameAt(dict, "Subtype");
    const encoding = nameAt(dict, "Encoding") ?? "";
    this.dict = dict;
    this.entry = entry;
    this.vertical = subtype === "Type0" && (encoding.endsWith("-V") || numberAt(dict, "Encoding", "WMode") === 1);
    this.#codeLength = subtype !== "Type0" ? 1 : encoding.startsWith("Identity") ? 2 : undefined;
    const [descendant] = itemsAt(dict, "DescendantFonts");
    this.#defaultWidth = numberAt(descendant, "DW") ?? 1000;
    const ordering = textAt(descendant, "CIDSystemInfo", "Ordering") ?? "";
    this.#mapped = subtype !== "Type0" || !!at(dict, "ToUnicode") || /^(?:Japan|GB|CNS|Korea)1/.test(ordering);
    this.#texCodes = subtype === "Type3" && !at(dict, "ToUnicode");
    if (subtype === "Type3") {
      const widest =
        Math.max(0, ...numbersAt(dict, "Widths")) * Math.abs(numbersAt(dict, "FontMatrix")[0] ?? USUAL_UNIT);
      if (widest > 0 && (widest < 0.25 || widest > 2.5)) this.em = widest / 0.85;
      if (numbersAt(dict, "FontMatrix")[3] < 0) this.em = -this.em;
    }
    if (this.#codeLength === 1) for (const code of range(256)) this.unknown.add(String.fromCharCode(code));
    if (this.#codeLength === 2)
      for (const code of range(LIKELY_CODES)) this.unknown.add(String.fromCharCode(code >> 8, code & 255));
  }

  get isTaught(): boolean {
    return this.#known.size > 0;
  }

  /** Until `FontTable.learn` has run, what is still unknown is left out. */
  decode(string: string): Character[] {
    const characters: Character[] = [];
    const step: number = this.#codeLength ?? string.length;
    for (let start = 0; start < string.length; start += step) {
      const unit = string.slice(start, start + step);
      const found = this.#known.get(unit);
      if (found) for (const character of found) characters.push(character);
      else this.unknown.add(unit);
    }
    return characters;
  }

  /** Corrects what the font says of a code, for the glyphs that are drawn already too. */
  rename(code: string, text: string): void {
    this.#renamed.set(code, text);
    for (const characters of this.#known.values())
      for (const character of characters) if (character.code === code) character.text = text;
  }

  /** pdf.js gives widths in the `glyphUnit` of the font's program. */
  learn(units: string[], shown: Shown[][], glyphUnit = USUAL_UNIT): void {
    const hasRealEntries = shown
      .flat()
      .some(
        ({ unicode, originalCharCode }) => /\p{L}/u.test(unicode) && unicode !== String.fromCharCode(originalCharCode),
      );
    for (const [index, unit] of units.entries()) {
      const glyphs = shown[index] ?? [];
      let start = 0;
      const characters = glyphs.map(({ originalCharCode, unicode, width }) => {
        const length =
          unit.length % glyphs.length === 0 && glyphs.length * 2 <= unit.length
            ? unit.length / glyphs.length
            : originalCharCode > 255
              ? 2
              : 1;
        start += length;
        // Where a map has no entry, pdf.js passes the code off as the character. A low code can be its own character by chance.
        const echoed = this.#codeLength === 2 && unicode === String.fromCharCode(originalCharCode);
        const mapped = this.#mapped && !(echoed && originalCharCode > 255 && hasRealEntries);
        const text = mapped && !/[\p{Co}\p{Cn}\p{Cs}\ufffd\ufffc]|[^\P{Cc}\t]/u.test(unicode) ? unicode : "";
        // Word leaves the space out of its maps. In TrueType's usual order it is glyph 3.
        const isSpace = !text && length === 2 && originalCharCode === 3 && width > 150 && width < 350;
        const code = unit.slice(start - length, start);
        const character = {
          code,
          text: this.#renamed.get(code) ?? (isSpace ? " " : (this.#texCodes && TEX_CODES[originalCharCode]) || text),
          width: (width || 0) * glyphUnit,
        };
        if (
          character.width > 0 &&
          !(echoed && (hasRealEntries || width === this.#defaultWidth)) &&
          !this.#widths.has(text)
        )
          this.#widths.set(text, character.width);
        return character;
      });
      this.#known.set(unit, characters.length > 0 ? characters : [{ code: unit, text: "", width: 0 }]);
      this.unknown.delete(unit);
    }
    this.traits = traitsOf(this.dict, this.#widths);
  }
}

export class FontTable {
  readonly #context: PDFContext;
  readonly #fonts = new Map<PDFDict, Font>();

  constructor(context: PDFContext) {
    this.#context = context;
  }

  get(dict: PDFDict, entry: PDFObject): Font {
    return remember(this.#fonts, dict, () => new Font(dict, entry));
  }

  /** The fonts that have met codes which they cannot decode. */
  get puzzled(): Font[] {
    return [...this.#fonts.values()].filter(({ unknown }) => unknown.size > 0);
  }

  /** Asks pdf.js about everything that the fonts could not decode. */
  async learn(): Promise<void> {
    const lessons = this.puzzled.map((font) => ({ font, units: [...font.unknown] }));
    if (lessons.length === 0) return;
    const content = lessons.map(
      ({ units }, index) => `BT /F${index} 1 Tf ${units.map((unit) => `${syntaxOf(unit)} Tj`).join(" ")} ET`,
    );
    const resources = this.#context.obj({
      Font: Object.fromEntries(lessons.map(({ font }, index) => [`F${index}`, font.entry])),
    });
    const probe = await excerpt(this.#context, { box: UNIT_SQUARE, content: content.join("\n"), resources });
    const { OPS } = await loadPdfjs();
    await withUndrawnPdfjs(probe, async (document) => {
      const page = await document.getPage(1);
      const { fnArray, argsArray } = await page.getOperatorList();
      const answers: { name?: string; shown: Shown[][] }[] = [];
      for (const [index, operator] of fnArray.entries()) {
        if (operator === OPS.beginText) answers.push({ shown: [] });
        if (operator === OPS.setFont) last(answers).name = argsArray[index][0];
        if (operator === OPS.showText) last(answers).shown.push(argsArray[index][0]);
      }
      for (const [index, { font, units }] of lessons.entries()) {
        const { name, shown = [] } = answers[index] ?? {};
        const loaded = await new Promise<{ fontMatrix?: number[] } | undefined>((resolve) =>
          name && shown.length > 0 ? page.commonObjs.get(name, resolve) : resolve(undefined),
        );
        font.learn(units, shown, loaded?.fontMatrix?.[0]);
      }
    });
  }
}
