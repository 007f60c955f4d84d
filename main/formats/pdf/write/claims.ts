import { PDFRawStream } from "@cantoo/pdf-lib";
import type { PdfFile } from "../objects/file.ts";
import {
  at,
  decoded,
  dictAt,
  entriesOf,
  isTrueAt,
  itemsAt,
  key,
  nameAt,
  reachable,
  STORAGE_KEYS,
} from "../objects/objects.ts";

const STANDARDS = { "PDF/A": "aiim.org/pdfa/ns/id", "PDF/UA": "aiim.org/pdfua/ns/id", "PDF/X": "npes.org/pdfx/ns/id" };

/** Metadata that cannot be unpacked claims nothing, and must not cost the document its translation. */
function readableText(stream: PDFRawStream): string {
  try {
    return decoded(stream).toString("latin1");
  } catch {
    return "";
  }
}

/** Cuts the claims out of the text, since parsing and writing the XML again would disturb the rest of it. */
function withdrawStandards({ context, catalog }: PdfFile): string[] {
  const stream = at(catalog, "Metadata");
  if (!(stream instanceof PDFRawStream)) return [];
  let xmp = readableText(stream);
  const withdrawn = Object.entries(STANDARDS).filter(([, namespace]) => {
    const before = xmp;
    for (const [, prefix] of before.matchAll(
      new RegExp(`xmlns:(\\w+)\\s*=\\s*["']http://www\\.${namespace}/?["']`, "g"),
    )) {
      xmp = xmp.replace(
        new RegExp(`<(${prefix}:\\w+)[^<>]*>[^<]*</\\1>|\\s${prefix}:\\w+\\s*=\\s*(?:"[^"]*"|'[^']*')`, "g"),
        "",
      );
    }
    return xmp !== before;
  });
  if (withdrawn.length > 0)
    catalog.set(
      key("Metadata"),
      context.register(context.stream(Buffer.from(xmp, "latin1"), entriesOf(stream.dict, STORAGE_KEYS))),
    );
  return withdrawn.map(
    ([name]) => `The ${name} claim was removed, since the translation has not been validated against it.`,
  );
}

function withdrawSignatures({ catalog, pages }: PdfFile): string[] {
  const fields = new Set([
    ...reachable(at(catalog, "AcroForm"), "Fields", "Kids"),
    ...pages.flatMap(({ annotations }) => annotations.flatMap((annotation) => reachable(annotation, "Parent"))),
  ]);
  const signed = [...fields].filter(
    (field) => at(field, "V", "ByteRange") || (nameAt(field, "FT") === "Sig" && at(field, "V")),
  );
  // The stamp goes too: it would say "signed" on a page that nobody signed.
  for (const part of signed.flatMap((field) => reachable(field, "Kids")))
    for (const name of ["V", "AP", "Lock"]) part.delete(key(name));
  const certified = !!at(catalog, "Perms");
  for (const name of ["Perms", "DSS"]) catalog.delete(key(name));
  dictAt(catalog, "AcroForm")?.delete(key("SigFlags"));
  return signed.length > 0 || certified
    ? ["The digital signature was removed, since it covers only the original."]
    : [];
}

/** Viewers that know XFA draw the form from its own description, and not from the pages. */
function withdrawXfa({ catalog }: PdfFile): string[] {
  if (!at(catalog, "AcroForm", "XFA")) return [];
  if (isTrueAt(catalog, "NeedsRendering") || itemsAt(catalog, "AcroForm", "Fields").length === 0)
    return [
      "This is an XFA form, whose text is not on its pages and was not translated. Print it to a PDF from Adobe Reader, and translate that.",
    ];
  dictAt(catalog, "AcroForm")?.delete(key("XFA"));
  return [
    "The form's XFA version was removed, since Adobe Reader would show it instead of the translation. Its fields remain.",
  ];
}

/** Removes what vouches for the original only, and returns a notice for each. */
export function withdrawClaims(file: PdfFile): string[] {
  return [...withdrawStandards(file), ...withdrawSignatures(file), ...withdrawXfa(file)];
}
