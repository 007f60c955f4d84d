import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { PDFDocument, type PDFRef, PDFString } from "@cantoo/pdf-lib";
import sharp from "sharp";
import type { Entries } from "../../../main/formats/pdf/objects/objects.ts";
import { type FixtureParts, fixtures, sentence, slip, textDocument } from "./documents.ts";

const { lines, pdfOf, scanOf } = fixtures;
const text = PDFString.of;

/** Tags, a form, a layer, a link, a highlight, a field, an outline and metadata. */
function furnish({ context, catalog, pages: [page], set, resource, form }: FixtureParts): void {
  const add = (entries: Entries) => context.register(context.obj(entries));
  const root = context.nextRef();
  const outline = context.nextRef();
  const element = add({ Type: "StructElem", S: "P", P: root, Pg: page.ref, K: [0] });
  const layer = resource("Properties", "L", { Type: "OCG", Name: text("Ebene") });
  const field = add({ Subtype: "Widget", FT: "Tx", T: text("Name"), TU: text("Der Name"), Rect: [30, 300, 130, 320] });
  const item = add({ Title: text("Der Vertrag"), Parent: outline, Dest: [page.ref, "XYZ", 0, 500, 0] });
  form("F", lines([sentence(2)], 30, 400, { font: "bold" }));
  resource("ExtGState", "G", { ca: 0.9, LW: 2 });
  context.assign(root, context.obj({ Type: "StructTreeRoot", K: [element], ParentTree: { Nums: [0, [element]] } }));
  context.assign(outline, context.obj({ First: item, Last: item, Count: 1 }));
  set(page, "StructParents", 0);
  set(page, "Annots", [
    add({ Subtype: "Link", Rect: [30, 497, 90, 510], Dest: [page.ref, "Fit"] }),
    add({ Subtype: "Highlight", Rect: [90, 497, 150, 510], QuadPoints: [90, 510, 150, 510, 90, 497, 150, 497] }),
    field,
  ]);
  const xmp = '<x xmlns:pdfaid="http://www.aiim.org/pdfa/ns/id/"><pdfaid:part>2</pdfaid:part></x>';
  const entries = {
    StructTreeRoot: root,
    Outlines: outline,
    AcroForm: { Fields: [field] },
    OCProperties: { OCGs: [layer], D: { ON: [layer] } },
    Metadata: context.register(context.stream(xmp, { Type: "Metadata", Subtype: "XML" })),
  };
  for (const [name, value] of Object.entries(entries)) set(catalog, name, value);
}

const FURNISHED = `/P <</MCID 0>> BDC ${lines([sentence(1)], 30, 500)} EMC /OC /L BDC q /G gs 1 0 0 1 5 5 cm /F Do Q EMC
q 20 200 300 60 re W n 0.9 g 20 200 300 60 re f 0 g 20 230 m 320 230 l S BT /sans 11 Tf 2 Tc 30 240 Td [(Der) -400 (Preis)] TJ ET Q
q 8 0 0 8 30 100 cm BI /W 2 /H 2 /BPC 8 /CS /G ID abcd EI Q`;

/** A composite TrueType font with a map to Unicode, as most programs write them. */
function withEmbeddedFont(): Promise<Buffer> {
  const path = createRequire(import.meta.url).resolve("pdfjs-dist/standard_fonts/LiberationSans-Regular.ttf");
  const words = "Die Bank zeigt heute den Plan.";
  // In TrueType's usual order, the glyphs of ASCII start with the space at 3.
  const codes = [...words].map((letter) => (letter.charCodeAt(0) - 29).toString(16).padStart(4, "0")).join("");
  const map =
    "begincmap 1 begincodespacerange <0000> <ffff> endcodespacerange 1 beginbfrange <0003> <0061> <0020> endbfrange endcmap";
  return pdfOf(`BT /F 11 Tf 30 500 Td <${codes}> Tj ET`, ({ context, resource }) => {
    const BaseFont = "LiberationSans";
    const FontFile2 = context.register(context.flateStream(readFileSync(path)));
    const glyphs = {
      ...{ Type: "Font", Subtype: "CIDFontType2", BaseFont, CIDToGIDMap: "Identity", DW: 556, W: [3, [278]] },
      CIDSystemInfo: { Registry: text("Adobe"), Ordering: text("Identity"), Supplement: 0 },
      FontDescriptor: {
        Type: "FontDescriptor",
        FontName: BaseFont,
        Flags: 4,
        FontBBox: [0, -200, 1000, 900],
        FontFile2,
      },
    };
    resource("Font", "F", {
      ...{ Type: "Font", Subtype: "Type0", BaseFont, Encoding: "Identity-H", DescendantFonts: [glyphs] },
      ToUnicode: context.register(context.stream(map)),
    });
  });
}

/** The sound files that mutations start from, by name. */
export async function originals(): Promise<[string, Buffer][]> {
  const image = sharp(await (await slip(0)).png().toBuffer());
  const files = Object.entries({
    "plain.pdf": await textDocument(2, { sentences: 1 }),
    "furnished.pdf": await pdfOf(FURNISHED, furnish),
    "font.pdf": await withEmbeddedFont(),
    "encrypted.pdf": await pdfOf(lines([sentence(4)], 30, 500), ({ document }) =>
      document.encrypt({ userPassword: "", ownerPassword: "owner" }),
    ),
    "flate.pdf": await scanOf(image.clone(), { dpi: 150 }),
    "jpeg.pdf": await scanOf(image.clone(), { dpi: 150, quality: 60 }),
    "image.png": await image.clone().png().toBuffer(),
    "image.jpg": await image.clone().jpeg().toBuffer(),
    "image.webp": await image.clone().webp().toBuffer(),
    "image.tif": await image.clone().tiff({ compression: "lzw" }).toBuffer(),
  });
  const undated = async (bytes: Buffer): Promise<Buffer> => {
    const document = await PDFDocument.load(bytes, { updateMetadata: false });
    document.context.delete(document.context.trailerInfo.Info as PDFRef);
    document.context.trailerInfo.Info = undefined;
    return Buffer.from(await document.save({ updateFieldAppearances: false }));
  };
  // A seed must give the same mutant every day. Only the encrypted file's salts differ.
  return Promise.all(
    files.map(async ([name, bytes]) => [name, /(?<!encrypted)\.pdf$/.test(name) ? await undated(bytes) : bytes]),
  );
}
