import { type PDFDict, PDFRawStream } from "@cantoo/pdf-lib";
import { once, remember } from "../../../support/lists.ts";
import { type FontFacts, factsOf } from "../fonts/sfnt.ts";
import type { PdfFile } from "./file.ts";
import { at, decoded, dictOf, nameAt } from "./objects.ts";

/** A TrueType or OpenType font that a file embeds. */
export interface FontProgram {
  name: string;
  bytes(): Buffer;
  /** Nothing for a damaged one. */
  facts(): FontFacts | undefined;
}

/** What printer drivers call their fonts. */
const MADE_UP_NAME = /^(?:CIDFont\+?)?(?:F|T|TT|Font)?[\d_]*$|^TT[\dA-F]{4,}[ot]\d*$/;

const programs = new WeakMap<PDFDict, FontProgram>();

export const withoutSubsetTag = (name: string): string => name.replace(/^[A-Z]{6}\+/, "");
export const isMadeUp = (name: string): boolean => MADE_UP_NAME.test(name);

export function programOf(descriptor: PDFDict | undefined): FontProgram | undefined {
  const stream = at(descriptor, nameAt(descriptor, "FontFile3", "Subtype") === "OpenType" ? "FontFile3" : "FontFile2");
  if (!descriptor || !(stream instanceof PDFRawStream)) return undefined;
  return remember(programs, descriptor, () => {
    const facts = once(() => {
      const bytes = once(() => decoded(stream));
      return factsOf((offset, length) => bytes().subarray(offset, offset + length));
    });
    const given = withoutSubsetTag(nameAt(descriptor, "FontName") ?? "");
    const name = isMadeUp(given) ? withoutSubsetTag(facts()[0]?.name || given) : given;
    return { name, bytes: () => decoded(stream), facts: () => facts()[0] };
  });
}

export function programsOf({ context }: PdfFile): FontProgram[] {
  return context.enumerateIndirectObjects().flatMap(([, object]) => programOf(dictOf(object)) ?? []);
}
