import type { GivenFile } from "../../shared/options.ts";
import { endingOf, nameOfFile, reading } from "../support/files.ts";
import type { Format, SourceFile } from "./format.ts";
import { pdfFormat } from "./pdf/pdf-format.ts";

/** Each loads its code only when a file is opened. */
export const FORMATS: Format[] = [pdfFormat];

/** A PDF or an image is told by what it holds, so that format also gets the files whose ending says nothing. */
export function openBytes(bytes: Buffer, name: string, password?: string): Promise<SourceFile> {
  const isPdf = bytes.toString("latin1", 0, 5) === "%PDF-";
  const format = FORMATS.find(({ endings }) => !isPdf && endings.includes(endingOf(name))) ?? pdfFormat;
  return format.open(bytes, { name, password });
}

export function openFile(file: GivenFile, password?: string): Promise<SourceFile> {
  return reading(file, (bytes) => openBytes(bytes, nameOfFile(file), password));
}
