import { PDFArray, type PDFRef } from "@cantoo/pdf-lib";
import { type Box, frame, heightOf, transformBox, translation, union, widthOf } from "../../../../shared/geometry.ts";
import type { Bilingual } from "../../../../shared/options.ts";
import { numbers } from "../objects/content.ts";
import type { PdfFile, PdfPage } from "../objects/file.ts";
import {
  at,
  compressed,
  dictAt,
  dictOf,
  type Entries,
  entriesOf,
  key,
  numberAt,
  numberOf,
  reachable,
} from "../objects/objects.ts";
import { overlaysOf, paintOverlay } from "../objects/overlays.ts";
import { Resources } from "../objects/resources.ts";
import { contentOf } from "../objects/streams.ts";

const rectangle = ({ left, top, right, bottom }: Box): number[] => [left, top, right, bottom];

/** The original with its annotations painted in, since some of them may cover what is on it. */
function asSeen(file: PdfFile, page: PdfPage): NonNullable<PdfPage["asSeen"]> {
  if (page.asSeen) return page.asSeen;
  const { context } = file;
  const overlays = overlaysOf(file, page);
  if (overlays.length === 0) return { content: contentOf(page), resources: page.resources ?? context.obj({}) };
  const resources = new Resources(context, undefined);
  const entries = { Subtype: "Form", BBox: rectangle(page.box), Resources: page.resources ?? {} };
  const own = resources.add("XObject", context.register(compressed(context, contentOf(page), entries)));
  const painted = overlays.map((overlay) => paintOverlay(overlay, resources));
  return { content: `${own} Do ${painted.join("\n")}`, resources: resources.dict };
}

/** Widens the page to the reader's left and draws the original there, so that links and fields keep their places. */
function putBeside(file: PdfFile, page: PdfPage): void {
  const { context } = file;
  const seen = asSeen(file, page);
  const { box, dict, rotation } = page;
  const [x, y] = frame(rotation).map((part) => -Math.round(part) * (rotation % 180 ? heightOf(box) : widthOf(box)));
  const entries: Entries = {
    Subtype: "Form",
    BBox: rectangle(box),
    Resources: seen.resources,
    Group: dict.get(key("Group")),
  };
  const original = context.register(compressed(context, seen.content, entries));
  const resources = dictAt(dict, "Resources");
  dict.set(
    key("Resources"),
    context.obj({
      ...entriesOf(resources),
      XObject: { ...entriesOf(dictAt(resources, "XObject")), IlOriginal: original },
    }),
  );
  const clip = numbers([box.left, box.top, widthOf(box), heightOf(box)]);
  const opening = `/Artifact BMC q ${numbers(translation(x, y))} cm /IlOriginal Do Q EMC q ${clip} re W n\n`;
  const [before, after] = [opening, "\nQ"].map((content) => context.register(compressed(context, content)));
  const own = at(dict, "Contents");
  dict.set(
    key("Contents"),
    context.obj([before, ...(own instanceof PDFArray ? own.asArray() : own ? [dict.get(key("Contents"))] : []), after]),
  );
  for (const name of ["CropBox", "BleedBox", "TrimBox", "ArtBox"]) dict.delete(key(name));
  dict.set(key("MediaBox"), context.obj(rectangle(union([box, transformBox(box, translation(x, y))]))));
}

function originalOf(file: PdfFile, page: PdfPage): PDFRef {
  const { context } = file;
  const seen = asSeen(file, page);
  const kept = entriesOf(page.dict, ["Annots", "StructParents", "B", "AA"]);
  return context.register(
    context.obj({
      ...kept,
      Resources: seen.resources,
      Contents: context.register(compressed(context, seen.content)),
    }),
  );
}

/** Both pages of a pair get the label that the one page had. */
function relabel({ context, catalog }: PdfFile, sources: number[]): void {
  const ranges = reachable(at(catalog, "PageLabels"), "Kids").flatMap((node) => {
    const pairs = at(node, "Nums");
    return pairs instanceof PDFArray
      ? pairs
          .asArray()
          .flatMap((_, index) =>
            index % 2 ? [{ first: numberOf(pairs.lookup(index - 1)) ?? 0, label: pairs.lookup(index) }] : [],
          )
      : [];
  });
  ranges.sort((a, b) => b.first - a.first);
  const Nums = sources.flatMap((source, index) => {
    const found = ranges.find(({ first }) => first <= source);
    const style = found ? { S: at(found.label, "S"), P: at(found.label, "P") } : { S: "D" };
    return [index, { ...style, St: (numberAt(found?.label, "St") ?? 1) + source - (found?.first ?? 0) }];
  });
  catalog.set(key("PageLabels"), context.obj({ Nums }));
}

export function makeBilingual(file: PdfFile, translated: PdfPage[], way: Bilingual): void {
  if (way === "side") {
    for (const page of translated) putBeside(file, page);
    return;
  }
  const { context, catalog } = file;
  const chosen = new Set(translated);
  const pages = file.pages.flatMap((page) =>
    [...(chosen.has(page) ? [originalOf(file, page)] : []), page.ref].map((ref) => ({ ref, source: page.number - 1 })),
  );
  const tree = context.register(context.obj({ Type: "Pages", Count: pages.length, Kids: pages.map(({ ref }) => ref) }));
  for (const { ref } of pages) dictOf(context.lookup(ref))?.set(key("Parent"), tree);
  catalog.set(key("Pages"), tree);
  relabel(
    file,
    pages.map(({ source }) => source),
  );
}
