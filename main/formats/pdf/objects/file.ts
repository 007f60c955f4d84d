import { PDFArray, type PDFContext, PDFDict, type PDFObject, PDFParser, PDFRef } from "@cantoo/pdf-lib";
import { Failure, messageOf } from "../../../../shared/errors.ts";
import { areaOf, type Box, intersection } from "../../../../shared/geometry.ts";
import { enforce } from "../../../../shared/limits.ts";
import { decrypt, type Encryption, isStillLocked } from "./encryption.ts";
import { at, boxOf, dictOf, itemsAt, key, nameAt, numberOf } from "./objects.ts";
import "./parser-limits.ts";

export interface PdfPage {
  number: number;
  ref: PDFRef;
  dict: PDFDict;
  /** As the file had them, whatever is written to `dict` later. */
  contents: PDFObject[];
  annotations: PDFObject[];
  resources: PDFDict | undefined;
  /** What a viewer shows, in the PDF's own space. */
  box: Box;
  rotation: number;
  /** The original as a viewer paints it, where that is not just its content. It is set when the page is written. */
  asSeen?: { content: string; resources: PDFDict };
}

export interface PdfFile {
  context: PDFContext;
  catalog: PDFDict;
  pages: PdfPage[];
  encryption?: Encryption;
}

const INHERITED = ["Resources", "MediaBox", "CropBox", "Rotate"];
const LETTER: Box = { left: 0, top: 0, right: 612, bottom: 792 };

export function isPdf(bytes: Buffer): boolean {
  return bytes.subarray(0, 1024).includes("%PDF-");
}

/** Also gives each page its own copy of what it inherits, and mends what the tree says of itself. */
export function listPages(context: PDFContext, catalog: PDFDict): PdfPage[] {
  const pages: PdfPage[] = [];
  const visited: Set<PDFDict> = new Set();
  const visit = (ref: PDFObject | undefined, parent: PDFRef | undefined, depth: number): void => {
    const dict = context.lookup(ref);
    const kids = at(dict, "Kids");
    const type = nameAt(dict, "Type");
    const isBranch = kids instanceof PDFArray && type !== "Page";
    const isPage = type === "Page" || (type !== "Pages" && (at(dict, "Contents") || at(dict, "MediaBox")));
    if (!(dict instanceof PDFDict && ref instanceof PDFRef && (isBranch || isPage)))
      throw new Failure("pageMissing", { page: pages.length + 1 });
    if (visited.has(dict)) throw new Failure("pageTwice");
    visited.add(dict);
    enforce("nesting", depth);
    for (const name of INHERITED.map(key)) {
      const inherited = dictOf(context.lookup(parent))?.get(name);
      if (inherited && !dict.get(name)) dict.set(name, inherited);
    }
    dict.set(key("Type"), key(isBranch ? "Pages" : "Page"));
    if (parent) dict.set(key("Parent"), parent);
    else dict.delete(key("Parent"));
    if (isBranch) {
      const before = pages.length;
      for (const kid of kids.asArray()) visit(kid, ref, depth + 1);
      dict.set(key("Count"), context.obj(pages.length - before));
      return;
    }
    dict.delete(key("Kids"));
    const media = boxOf(at(dict, "MediaBox")) ?? LETTER;
    const cropped = intersection(media, boxOf(at(dict, "CropBox")) ?? media);
    const rotation = ((Math.round((numberOf(at(dict, "Rotate")) ?? 0) / 90) % 4) + 4) % 4;
    const box = [cropped, media].find((candidate) => areaOf(candidate) > 0) ?? LETTER;
    pages.push({
      number: pages.length + 1,
      ref,
      dict,
      contents: itemsAt(dict, "Contents"),
      annotations: itemsAt(dict, "Annots"),
      resources: dictOf(at(dict, "Resources")),
      box,
      rotation: 90 * rotation,
    });
    enforce("pages", pages.length);
  };
  visit(catalog.get(key("Pages")), undefined, 0);
  return pages;
}

async function parse(bytes: Buffer, password: string | undefined): Promise<PdfFile> {
  const plain = await PDFParser.forBytesWithOptions(bytes, Infinity).parseDocument();
  const lock = plain.lookup(plain.trailerInfo.Encrypt);
  const { context, encryption } =
    lock instanceof PDFDict ? await decrypt(bytes, plain, lock, password) : { context: plain, encryption: undefined };
  const catalog = context.lookup(context.trailerInfo.Root);
  if (!(catalog instanceof PDFDict)) throw new Failure("noCatalogue");
  catalog.set(key("Type"), key("Catalog"));
  const pages = listPages(context, catalog);
  if (pages.length === 0) throw new Failure("noPages");
  const contents = pages.flatMap((page) => page.contents);
  if (isStillLocked(plain, contents)) throw new Failure("undecryptable");
  return { context, catalog, pages, encryption };
}

export async function openPdf(bytes: Buffer, password?: string): Promise<PdfFile> {
  if (bytes.length === 0) throw new Failure("empty");
  if (!isPdf(bytes)) throw new Failure("notPdf");
  // The parser would quietly take what is there, and the rest would be lost without a word.
  const end = bytes.lastIndexOf("%%EOF");
  if (end < 0 || /\d\s+obj\b/.test(bytes.toString("latin1", end, end + 4096))) {
    throw new Failure("truncatedPdf");
  }
  try {
    return await parse(bytes.subarray(0, end + 5), password);
  } catch (error) {
    if (error instanceof Failure) throw error;
    const [, offset] = /offset=(\d+)/.exec(messageOf(error)) ?? [];
    throw offset ? new Failure("damagedNear", { offset }) : new Failure("damagedStructure");
  }
}
