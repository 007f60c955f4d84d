import { type PDFDict, PDFHexString, PDFNumber } from "@cantoo/pdf-lib";
import { remember } from "../../../support/lists.ts";
import { choicesOf, type Entry, FIELD_FLAGS, flagsOf, holderOf, inherited, linesOf } from "../objects/fields.ts";
import type { PdfFile, PdfPage } from "../objects/file.ts";
import { at, dictAt, dictOf, key, nameAt, nameOf, numberAt, numberOf, stringOf } from "../objects/objects.ts";
import { overlaysOf } from "../objects/overlays.ts";
import type { AnnotationText } from "../read/annotation-texts.ts";
import { type Lettering, showText } from "./appearance.ts";
import type { EmbeddedFonts } from "./embedded-fonts.ts";

/** The translated texts of a file's annotations. Only `commit` changes the file. */
export class AnnotationWording {
  readonly #file: PdfFile;
  readonly #locale: string;
  /** By the field or the note that holds them. */
  readonly #entries = new Map<PDFDict, Map<Entry, string[]>>();

  constructor(file: PdfFile, locale: string) {
    this.#file = file;
    this.#locale = locale;
  }

  /** Replaces what was known of a page's `texts`. */
  learn(number: number, texts: AnnotationText[], translations: Map<AnnotationText, string>): void {
    const holderFor = ({ annotation, entry }: AnnotationText): PDFDict =>
      holderOf(dictOf(this.#file.pages[number - 1].annotations[annotation]) as PDFDict, entry);
    for (const text of texts) this.#entries.get(holderFor(text))?.delete(text.entry);
    for (const [text, translation] of translations) {
      const holder = holderFor(text);
      const entries = remember(this.#entries, holder, () => new Map());
      remember(entries, text.entry, () => linesOf(holder, text.entry))[text.line] = translation;
    }
  }

  /** What a field or a note on the page is to show now, if that has changed. */
  shownBy(annotation: PDFDict): string | undefined {
    const subtype = nameAt(annotation, "Subtype");
    if (subtype !== "Widget") return subtype === "FreeText" ? this.#text(annotation, "Contents") : undefined;
    if (nameOf(inherited(annotation, "FT")) !== "Ch") return this.#text(annotation, "V");
    const choices = this.#choices(annotation);
    const chosen = choices?.find(({ value }) => stringOf(value) === stringOf(inherited(annotation, "V")));
    if (flagsOf(annotation) & FIELD_FLAGS.combo) return chosen?.label;
    return choices
      ?.slice(numberOf(inherited(annotation, "TI")) ?? 0)
      .map((choice) => `${choice === chosen ? "• " : ""}${choice.label}`)
      .join("\n");
  }

  /** Gives new appearances to the annotations of a page, or of the copy of one that a proof is made of. */
  show(page: PdfPage, fonts: EmbeddedFonts): void {
    if (this.#entries.size === 0) return;
    const { annotations } = this.#file.pages[page.number - 1];
    for (const overlay of overlaysOf(this.#file, page)) {
      const original = dictOf(annotations[overlay.index]) as PDFDict;
      const text = this.shownBy(original);
      const annotation = dictOf(page.annotations[overlay.index]) as PDFDict;
      if (text) showText(overlay, annotation, text, this.#lettering(original, page), fonts, this.#locale);
    }
  }

  commit(): void {
    for (const [holder, entries] of this.#entries) {
      // Each choice keeps the value that programs read.
      const choices = this.#choices(holder)?.map(({ value, label }) => [value, PDFHexString.fromText(label)]);
      if (choices) holder.set(key("Opt"), holder.context.obj(choices));
      for (const [entry, lines] of entries)
        if (typeof entry === "string") holder.set(key(entry), PDFHexString.fromText(lines.join("")));
      // Viewers prefer the rich text, which is still the source's.
      if (entries.has("Contents")) holder.delete(key("RC"));
      const value = entries.get("V")?.join("");
      if (value) holderOf(holder, "RV").delete(key("RV"));
      if (value && (numberOf(inherited(holder, "MaxLen")) ?? Infinity) < value.length)
        holderOf(holder, "MaxLen").set(key("MaxLen"), PDFNumber.of(value.length));
    }
  }

  #text(annotation: PDFDict, entry: Entry): string | undefined {
    return this.#entries.get(holderOf(annotation, entry))?.get(entry)?.join("");
  }

  /** Nothing unless a label has changed. */
  #choices(field: PDFDict): ReturnType<typeof choicesOf> | undefined {
    const choices = choicesOf(field);
    const labels = choices.map((_, index) => this.#text(field, index));
    return labels.some(Boolean)
      ? choices.map(({ value, label }, at) => ({ value, label: labels[at] ?? label }))
      : undefined;
  }

  #lettering(annotation: PDFDict, page: PdfPage): Lettering {
    const form = dictAt(this.#file.catalog, "AcroForm");
    const isWidget = nameAt(annotation, "Subtype") === "Widget";
    const flags = flagsOf(annotation);
    const isList = nameOf(inherited(annotation, "FT")) === "Ch" && !(flags & FIELD_FLAGS.combo);
    return {
      defaults: stringOf(inherited(annotation, "DA") ?? at(form, "DA")) ?? "",
      fonts: dictAt(form, "DR", "Font"),
      quadding: numberOf(inherited(annotation, "Q")) ?? 0,
      angle: isWidget ? (numberAt(annotation, "MK", "R") ?? 0) : (numberAt(annotation, "Rotate") ?? page.rotation),
      isOneLine: isWidget && !isList && !(flags & FIELD_FLAGS.multiline),
    };
  }
}
