import { PDFArray, type PDFDict, type PDFObject } from "@cantoo/pdf-lib";
import { LIMITS } from "../../../../shared/limits.ts";
import type { PdfFile, PdfPage } from "./file.ts";
import { at, dictAt, dictOf, itemsAt, nameAt, numberAt, numberOf } from "./objects.ts";

const INLINE = new Set([
  "Span",
  "Link",
  "Quote",
  "Reference",
  "Code",
  "Em",
  "Strong",
  "Sub",
  "Annot",
  "NonStruct",
  "Formula",
  "Lbl",
]);

function lookUp(node: PDFObject | undefined, wanted: number, depth: number): PDFObject | undefined {
  const pairs = at(node, "Nums");
  for (let index = 0; pairs instanceof PDFArray && index + 1 < pairs.size(); index += 2) {
    if (numberOf(pairs.lookup(index)) === wanted) return pairs.lookup(index + 1);
  }
  for (const kid of depth < 8 ? itemsAt(node, "Kids") : []) {
    const [low = -Infinity, high = Infinity] = itemsAt(kid, "Limits").map(numberOf);
    const found = wanted >= low && wanted <= high ? lookUp(kid, wanted, depth + 1) : undefined;
    if (found) return found;
  }
  return undefined;
}

/** The structure elements that own a tagged page's marked content, by its id. */
export function ownersOf(file: PdfFile, page: PdfPage): PDFArray | undefined {
  const found = lookUp(at(file.catalog, "StructTreeRoot", "ParentTree"), numberAt(page.dict, "StructParents") ?? -1, 0);
  return found instanceof PDFArray ? found : undefined;
}

/** An element and those around it, out to the paragraph, heading or cell. */
export function inlineAncestry(file: PdfFile, owner: PDFObject | undefined): PDFDict[] {
  const path: PDFDict[] = [];
  for (let element = dictOf(owner); element && path.length < LIMITS.nesting.most; element = dictAt(element, "P")) {
    path.push(element);
    const type = nameAt(element, "S") ?? "";
    if (!INLINE.has(nameAt(file.catalog, "StructTreeRoot", "RoleMap", type) ?? type)) break;
  }
  return path;
}
