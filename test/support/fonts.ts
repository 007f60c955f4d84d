import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { PDFString } from "@cantoo/pdf-lib";
import { Face } from "../../main/formats/pdf/fonts/face.ts";
import { faceOf } from "../../main/formats/pdf/fonts/faces.ts";
import { pdfOf } from "./fixtures.ts";

const tinos = faceOf("Tinos", { bold: false, italic: false });
/** In the type that `line` sets. */
export const widthOf = (text) => 11 * tinos.unkernedWidth(text);

/** A page in a whole TrueType font, whose map says `lies` of some characters. */
export function withFont(name, file, texts, lies = {}) {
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

export const dejaVu = (cut) => `dejavu-fonts-ttf/ttf/DejaVu${cut}.ttf`;
