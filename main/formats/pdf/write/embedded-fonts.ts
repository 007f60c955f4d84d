import { createHash } from "node:crypto";
import { type PDFContext, type PDFRef, PDFString } from "@cantoo/pdf-lib";
import { last, range, remember } from "../../../support/lists.ts";
import type { Face, Glyph } from "../fonts/face.ts";
import { tableOf, trueTypeOf } from "../fonts/truetype.ts";
import { compressed } from "../objects/objects.ts";

const POSTSCRIPT_NAME = 6;

const hex = (value: number): string => value.toString(16).padStart(4, "0");

/** Codes have two bytes, and one line's worth is kept in hand. */
const MOST_GLYPHS = 55_000;

/** A face in the output, holding only the glyphs that are used. Its codes are their numbers. */
export class EmbeddedFont {
  readonly ref: PDFRef;
  readonly #face: Face;
  readonly #used = new Map<Glyph, { code: string; width: number }>();

  constructor(ref: PDFRef, face: Face) {
    this.ref = ref;
    this.#face = face;
  }

  get isFull(): boolean {
    return this.#used.size > MOST_GLYPHS;
  }

  /** A glyph's code in hexadecimal, and the width that the font dictionary gives it, in thousandths of an em. */
  use(glyph: Glyph): { code: string; width: number } {
    return remember(this.#used, glyph, () => ({
      code: hex(this.#used.size + 1),
      width: Math.round(1000 * glyph.width),
    }));
  }

  embed(context: PDFContext): void {
    const face = this.#face;
    const used = [...this.#used].map(([{ text }, use]) => ({ text, ...use }));
    const program = trueTypeOf(face, [...this.#used.keys()]);
    const metric = (table: string, at: number): number =>
      Math.round((1000 * tableOf(face, table).readInt16BE(at)) / face.unitsPerEm);
    const tag = [...createHash("sha1").update(program).digest().subarray(0, 6)].map((byte) =>
      String.fromCharCode(65 + (byte % 26)),
    );
    const name = `${tag.join("")}+${face.font.face.getName(POSTSCRIPT_NAME, "en")}`;
    const italicAngle = tableOf(face, "post").readInt32BE(4) / 65536;
    const descriptor = context.obj({
      Type: "FontDescriptor",
      FontName: name,
      Flags: 4 + (italicAngle ? 64 : 0),
      FontBBox: [36, 38, 40, 42].map((at) => metric("head", at)),
      ItalicAngle: italicAngle,
      // Viewers draw a selection this high, and some faces leave room for far more than a line.
      Ascent: Math.min(metric("hhea", 4), 950),
      Descent: Math.max(metric("hhea", 6), -300),
      CapHeight: metric("OS/2", tableOf(face, "OS/2").length > 88 ? 88 : 68),
      StemV: 80,
      FontFile2: context.register(compressed(context, program, { Length1: program.length })),
    });
    const glyphs = context.obj({
      Type: "Font",
      Subtype: "CIDFontType2",
      BaseFont: name,
      CIDSystemInfo: { Registry: PDFString.of("Adobe"), Ordering: PDFString.of("Identity"), Supplement: 0 },
      CIDToGIDMap: "Identity",
      FontDescriptor: context.register(descriptor),
      W: [1, used.map(({ width }) => width)],
    });
    const ToUnicode = context.register(compressed(context, unicodeMap(used)));
    context.assign(
      this.ref,
      context.obj({
        Type: "Font",
        Subtype: "Type0",
        BaseFont: name,
        Encoding: "Identity-H",
        DescendantFonts: [context.register(glyphs)],
        ToUnicode,
      }),
    );
  }
}

const MOST_PER_SECTION = 100;

function unicodeMap(used: { code: string; text: string }[]): string {
  const entries = used.map(({ code, text }) => `<${code}> <${Buffer.from(text, "utf16le").swap16().toString("hex")}>`);
  const sections = range(Math.ceil(entries.length / MOST_PER_SECTION)).map((index) =>
    entries.slice(index * MOST_PER_SECTION, (index + 1) * MOST_PER_SECTION),
  );
  return [
    "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
    "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
    "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
    "1 begincodespacerange <0000> <ffff> endcodespacerange",
    ...sections.map((section) => `${section.length} beginbfchar\n${section.join("\n")}\nendbfchar`),
    "endcmap CMapName currentdict /CMap defineresource pop end end",
  ].join("\n");
}

export class EmbeddedFonts {
  readonly #context: PDFContext;
  readonly #fonts = new Map<Face, EmbeddedFont[]>();

  constructor(context: PDFContext) {
    this.#context = context;
  }

  of(face: Face): EmbeddedFont {
    const fonts = remember(this.#fonts, face, () => []);
    if (fonts.at(-1)?.isFull ?? true) fonts.push(new EmbeddedFont(this.#context.nextRef(), face));
    return last(fonts);
  }

  embedAll(): void {
    for (const font of [...this.#fonts.values()].flat()) font.embed(this.#context);
  }
}
