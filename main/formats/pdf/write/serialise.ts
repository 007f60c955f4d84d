import {
  PDFArray,
  type PDFContext,
  PDFHeader,
  type PDFObject,
  PDFRef,
  PDFStreamWriter,
  PDFWriter,
} from "@cantoo/pdf-lib";
import { encrypt } from "../objects/encryption.ts";
import type { PdfFile } from "../objects/file.ts";
import { at, dictOf, key, reachable } from "../objects/objects.ts";

/** Drops what nothing refers to any more, which is how replaced text and images leave the file. */
function collectGarbage(context: PDFContext): void {
  const { Root, Info, ID } = context.trailerInfo;
  const live: Set<PDFRef> = new Set();
  const pending: (PDFObject | undefined)[] = [Root, Info, ID];
  while (pending.length > 0) {
    const object = pending.pop();
    if (object instanceof PDFRef && !live.has(object)) {
      live.add(object);
      pending.push(context.lookup(object));
    }
    for (const member of object instanceof PDFArray ? object.asArray() : (dictOf(object)?.values() ?? []))
      pending.push(member);
  }
  for (const [ref] of context.enumerateIndirectObjects()) {
    if (!live.has(ref)) context.delete(ref);
  }
}

/** The file cannot be edited further after this. */
export function serialise({ context, catalog, encryption }: PdfFile): Promise<Uint8Array> {
  // Every page has its own resources by now, and shared ones would keep replaced images alive.
  for (const node of reachable(at(catalog, "Pages"), "Kids")) if (at(node, "Kids")) node.delete(key("Resources"));
  collectGarbage(context);
  if (Number(context.header.getVersionString()) < 1.5) context.header = PDFHeader.forVersion(1, 5);
  if (!encryption) return PDFStreamWriter.forContext(context, Infinity).serializeToBuffer();
  encrypt(context, encryption);
  return PDFWriter.forContext(context, Infinity).serializeToBuffer();
}
