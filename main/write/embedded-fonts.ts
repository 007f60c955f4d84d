import { createHash } from "node:crypto";
import { type PDFContext, type PDFRef, PDFString } from "@cantoo/pdf-lib";
import type { Subset } from "fontkit";
import type { Face, ShapedGlyph } from "../fonts/faces.ts";
import { compressed } from "../pdf/objects.ts";
import { range, remember } from "../support/lists.ts";

const hex = (value: number): string => value.toString(16).padStart(4, "0");

/** A face in the output, holding only the glyphs that are used. Its codes are the subset's glyph numbers. */
export class EmbeddedFont {
  readonly ref: PDFRef;
  readonly #face: Face;
  readonly #subset: Subset;
  readonly #used = new Map<number, { code: number; text: string; width: number }>();

  constructor(ref: PDFRef, face: Face) {
    this.ref = ref;
    this.#face = face;
    this.#subset = face.font.createSubset();
  }

  /** A glyph's code in hexadecimal, and the width that the font dictionary gives it, in thousandths of an em. */
  use({ id, text }: ShapedGlyph): { code: string; width: number } {
    const { font } = this.#face;
    const { code, width } = remember(this.#used, id, () => ({
      code: this.#subset.includeGlyph(id),
      text: text === "\u00a0" ? " " : text,
      width: Math.round((1000 * font.getGlyph(id).advanceWidth) / font.unitsPerEm),
    }));
    return { code: hex(code), width };
  }

  embed(context: PDFContext): void {
    const [{ font }, program, used] = [this.#face, this.#subset.encode(), [...this.#used.values()]];
    const scaled = (value: number): number => Math.round((1000 * value) / font.unitsPerEm);
    const tag = [...createHash("sha1").update(program).digest().subarray(0, 6)].map((byte) =>
      String.fromCharCode(65 + (byte % 26)),
    );
    const name = `${tag.join("")}+${font.postscriptName}`;
    const descriptor = context.obj({
      Type: "FontDescriptor",
      FontName: name,
      Flags: 4 + (font.italicAngle ? 64 : 0),
      FontBBox: [font.bbox.minX, font.bbox.minY, font.bbox.maxX, font.bbox.maxY].map(scaled),
      ItalicAngle: font.italicAngle,
      Ascent: scaled(font.ascent),
      Descent: scaled(font.descent),
      CapHeight: scaled(font.capHeight || font.ascent),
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
      W: used.flatMap(({ code, width }) => [code, [width]]),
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

function unicodeMap(used: { code: number; text: string }[]): string {
  const entries = used.map(
    ({ code, text }) => `<${hex(code)}> <${Buffer.from(text, "utf16le").swap16().toString("hex")}>`,
  );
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
  readonly #fonts = new Map<Face, EmbeddedFont>();

  constructor(context: PDFContext) {
    this.#context = context;
  }

  of(face: Face): EmbeddedFont {
    return remember(this.#fonts, face, () => new EmbeddedFont(this.#context.nextRef(), face));
  }

  embedAll(): void {
    for (const font of this.#fonts.values()) font.embed(this.#context);
  }
}
