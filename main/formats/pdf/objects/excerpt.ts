import { PDFContext, type PDFObject, PDFObjectCopier, PDFWriter } from "@cantoo/pdf-lib";
import type { Box } from "../../../../shared/geometry.ts";
import { type Entries, enforceStreamLimits } from "./objects.ts";

export interface Excerpt {
  box: Box;
  content: string;
  resources: PDFObject;
  /** The catalogue's /OCProperties, which says what layers show. */
  layers?: PDFObject;
  /** Further entries of the page. They must not lead to other pages. */
  entries?: Record<string, PDFObject | undefined>;
}

/** Gives a context the catalogue and page tree for some pages. */
export function bindPages(context: PDFContext, pages: Entries[], catalogue: Entries = {}): void {
  const tree = context.nextRef();
  const kids = pages.map((page) => context.register(context.obj({ ...page, Type: "Page", Parent: tree })));
  context.assign(tree, context.obj({ Type: "Pages", Count: kids.length, Kids: kids }));
  context.trailerInfo.Root = context.register(context.obj({ ...catalogue, Type: "Catalog", Pages: tree }));
}

/** A one-page PDF with only the given objects of a file: small enough to hand to pdf.js or to another thread. */
export function excerpt(
  from: PDFContext,
  { box, content, resources, layers, entries = {} }: Excerpt,
): Promise<Uint8Array> {
  const context = PDFContext.create();
  const copier = PDFObjectCopier.for(from, context);
  const page = {
    ...Object.fromEntries(Object.entries(entries).map(([name, value]) => [name, value && copier.copy(value)])),
    MediaBox: [box.left, box.top, box.right, box.bottom],
    Resources: copier.copy(resources),
    Contents: context.register(context.stream(Buffer.from(content, "latin1"))),
  };
  bindPages(context, [page], { OCProperties: layers && copier.copy(layers) });
  enforceStreamLimits(context);
  return PDFWriter.forContext(context, Infinity).serializeToBuffer();
}
