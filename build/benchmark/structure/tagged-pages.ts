import { readFileSync } from "node:fs";
import type { PDFDict } from "@cantoo/pdf-lib";
import { openPdf, type PdfFile } from "../../../main/formats/pdf/objects/file.ts";
import { dictAt, dictOf, itemsAt, nameAt, textAt } from "../../../main/formats/pdf/objects/objects.ts";
import { inlineAncestry, ownersOf } from "../../../main/formats/pdf/objects/structure.ts";
import type { Alignment, Findings } from "../../../main/formats/pdf/page.ts";
import { PageReader } from "../../../main/formats/pdf/read/page-reader.ts";
import { remember } from "../../../main/support/lists.ts";
import { type Box, frame, transformBox } from "../../../shared/geometry.ts";

export interface Truth {
  role: "heading" | "cell" | "item" | "text";
  /** Only web pages that are printed for fitting tell it. */
  align?: Alignment;
}

/** A page with the truth that its tags tell. Each run's `element` is its paragraph's place in the reading order. */
export interface TaggedPage {
  box: Box;
  findings: Findings;
  truths: Map<number, Truth>;
}

function elementsInOrder({ catalog }: PdfFile): Map<PDFDict, number> {
  const places = new Map<PDFDict, number>();
  const visit = (element: PDFDict | undefined): void => {
    if (!element || places.has(element)) return;
    places.set(element, places.size);
    for (const kid of itemsAt(element, "K")) visit(dictOf(kid));
  };
  visit(dictAt(catalog, "StructTreeRoot"));
  return places;
}

function roleOf({ catalog }: PdfFile, paragraph: PDFDict): Truth["role"] {
  const types: string[] = [];
  for (let element: PDFDict | undefined = paragraph; element && types.length < 32; element = dictAt(element, "P")) {
    const type = nameAt(element, "S") ?? "";
    types.push(nameAt(catalog, "StructTreeRoot", "RoleMap", type) ?? type);
  }
  if (/^(?:H\d?|Title)$/.test(types[0])) return "heading";
  if (types.includes("LI")) return "item";
  return types.includes("Table") ? "cell" : "text";
}

function truthOf(file: PdfFile, paragraph: PDFDict): Truth {
  const align = /^x-(\w+)$/.exec(textAt(paragraph, "Lang") ?? "")?.[1];
  return { role: roleOf(file, paragraph), align: align as Alignment | undefined };
}

export async function taggedPagesOf(path: string): Promise<TaggedPage[]> {
  const file = await openPdf(readFileSync(path));
  const reader = new PageReader(file, "text", () => Promise.reject());
  const places = elementsInOrder(file);
  const pages: TaggedPage[] = [];
  for (const page of file.pages) {
    const owners = ownersOf(file, page);
    if (!owners) continue;
    const { runs, rules, areas, clutter, drawing } = await reader.read(page, undefined);
    const truths: TaggedPage["truths"] = new Map();
    for (const run of runs) {
      const tag = drawing.glyphs[run.glyphs?.[0] ?? -1]?.show.marks.tag;
      const paragraph = inlineAncestry(file, owners.lookup(tag ?? -1)).at(-1);
      // All the labels of a chart are one element, and no paragraph.
      run.element = paragraph && nameAt(paragraph, "S") !== "Figure" ? places.get(paragraph) : undefined;
      if (paragraph && run.element !== undefined) remember(truths, run.element, () => truthOf(file, paragraph));
    }
    pages.push({ box: transformBox(page.box, frame(0)), findings: { runs, rules, areas, clutter }, truths });
  }
  return pages;
}
