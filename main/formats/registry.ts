import { basename } from "node:path";
import type { GivenFile } from "../../shared/options.ts";
import { endingOf, nameOfFile, reading } from "../support/files.ts";
import type { Format, SourceFile } from "./format.ts";
import { officeFormat } from "./office/office-format.ts";
import { pdfFormat } from "./pdf/pdf-format.ts";
import { textFormats } from "./text/text-formats.ts";

/** Each loads its code only when a file is opened. */
export const FORMATS: Format[] = [pdfFormat, officeFormat, ...textFormats];

export const DOCUMENT_ENDINGS = FORMATS.flatMap(({ endings }) => endings);

/** While Office has a file open, it keeps a small one named ~$NAME beside it. */
export const isDocument = (name: string): boolean =>
  DOCUMENT_ENDINGS.includes(endingOf(name)) && !basename(name).startsWith("~$");

/** What a file holds counts before its ending. Images are told by what they hold too, so the PDF format gets the rest. */
export function formatOf(bytes: Buffer, name: string): Format {
  return (
    FORMATS.find(({ recognises }) => recognises?.(bytes)) ??
    FORMATS.find(({ endings }) => endings.includes(endingOf(name))) ??
    pdfFormat
  );
}

export function openBytes(bytes: Buffer, name: string, password?: string): Promise<SourceFile> {
  return formatOf(bytes, name).open(bytes, { name, password });
}

export function openFile(file: GivenFile, password?: string): Promise<SourceFile> {
  return reading(file, (bytes) => openBytes(bytes, nameOfFile(file), password));
}
