import type { PDFDict, PDFObject } from "@cantoo/pdf-lib";
import { at, itemsAt, itemsOf, numberOf, reachable, stringOf, textAt } from "./objects.ts";

export const FIELD_FLAGS = { multiline: 1 << 12, password: 1 << 13, combo: 1 << 17, file: 1 << 20, comb: 1 << 24 };

/** A text of an annotation: a note, a tooltip, a value, a default value, or the label of the choice with this index. */
export type Entry = "Contents" | "TU" | "V" | "DV" | number;

/** The field or its ancestor that has the entry. Several widgets may share it. */
export const holderOf = (field: PDFDict, name: string | number): PDFDict =>
  reachable(field, "Parent").find((one) => at(one, typeof name === "number" ? "Opt" : name)) ?? field;

export const inherited = (field: PDFDict, name: string): PDFObject | undefined => at(holderOf(field, name), name);

export const flagsOf = (field: PDFDict): number => numberOf(inherited(field, "Ff")) ?? 0;

/** Each choice's value, which programs read, and its label. */
export function choicesOf(field: PDFDict): { value: PDFObject | undefined; label: string }[] {
  return itemsAt(holderOf(field, "Opt"), "Opt").map((choice) => {
    const [value, label = value] = itemsOf(choice);
    return { value, label: stringOf(label) ?? "" };
  });
}

/** An entry's lines, at the even places, with the line ends between them. */
export function linesOf(annotation: PDFDict, entry: Entry): string[] {
  const text =
    typeof entry === "number" ? choicesOf(annotation)[entry].label : textAt(holderOf(annotation, entry), entry);
  return (text ?? "").replaceAll("\0", "").split(/([\r\n]+)/);
}
