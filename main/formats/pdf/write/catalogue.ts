import { PDFHexString, PDFString } from "@cantoo/pdf-lib";
import { isRightToLeft } from "../../../../shared/languages.ts";
import type { PdfFile } from "../objects/file.ts";
import { at, dictAt, key, reachable, textAt } from "../objects/objects.ts";

/** Translates what a reader sees or hears outside the pages: bookmarks and the descriptions of figures. */
export async function translateCatalogue(
  { catalog }: PdfFile,
  locale: string,
  translate: (text: string) => Promise<string>,
): Promise<void> {
  const elements = reachable(at(catalog, "StructTreeRoot"), "K");
  const fields = [
    ...reachable(dictAt(catalog, "Outlines"), "First", "Next").map((dict) => ({ dict, name: "Title" })),
    ...elements.map((dict) => ({ dict, name: "Alt" })),
  ];
  await Promise.all(
    fields.map(async ({ dict, name }) => {
      const text = textAt(dict, name)?.replaceAll("\0", "");
      if (text?.trim()) dict.set(key(name), PDFHexString.fromText(await translate(text)));
    }),
  );
  const before = textAt(catalog, "Lang")?.slice(0, 2);
  for (const element of elements)
    if (before && textAt(element, "Lang")?.startsWith(before)) element.delete(key("Lang"));
  catalog.set(key("Lang"), PDFString.of(locale));
  // It decides on which side a viewer puts the first of two facing pages.
  const preferences = dictAt(catalog, "ViewerPreferences") ?? catalog.context.obj({});
  if (!isRightToLeft(locale)) preferences.delete(key("Direction"));
  else {
    preferences.set(key("Direction"), key("R2L"));
    catalog.set(key("ViewerPreferences"), preferences);
  }
}
