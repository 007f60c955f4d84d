import { type PDFDict, PDFHexString, PDFNumber, type PDFObject } from "@cantoo/pdf-lib";
import { areaOf, intersection } from "../../../../shared/geometry.ts";
import { remember } from "../../../support/lists.ts";
import type { PdfFile, PdfPage } from "../objects/file.ts";
import {
  at,
  dictAt,
  dictOf,
  itemsAt,
  itemsOf,
  key,
  nameAt,
  nameOf,
  numberAt,
  numberOf,
  stringOf,
  textAt,
} from "../objects/objects.ts";
import { isShown, type Overlay, overlaysOf } from "../objects/overlays.ts";
import { type Lettering, showText } from "./appearance.ts";
import { reachable } from "./catalogue.ts";
import type { EmbeddedFonts } from "./embedded-fonts.ts";

const FIELD_FLAGS = { multiline: 1 << 12, password: 1 << 13, combo: 1 << 17, file: 1 << 20, comb: 1 << 24 };
/** What a field is called that holds a name, a place or an identifier. */
const IDENTIFYING =
  /name|nom\b|prénom|firma|company|société|stra(?:ß|ss)e|street|\brue\b|ad+ress|anschrift|ort\b|stadt|city|town|ville|lieu|place|bank|unterschrift|signature/iu;
/** What programs call a field when its author does not. */
const UNNAMED = /^\W*(?:text|feld|field|champ|untitled|.?.?.?(?![a-z]))/i;
/** The small words of names. */
const PARTICLES = /(?<!\S)(?:v[ao]n|de[rns]?|d[aiu]|l[ae]|zu[rm]?|ten|bin|a[lm]|im|an|sur|of|upon)(?!\S)/g;

/** Whether a value says something, as opposed to naming or identifying. `label` is what its field is called. */
function isWording(value: string, label: string): boolean {
  const hasSmallWord = /(?<!\S)\p{Ll}{2,}(?![^\s,.;:!?)])/u.test(value.replace(PARTICLES, ""));
  if (IDENTIFYING.test(label)) return hasSmallWord && value.split(/\s+/).length > 6;
  return hasSmallWord || (/^\p{Lu}\p{Ll}{3,}$/u.test(value) && !UNNAMED.test(label));
}

interface Setup {
  file: PdfFile;
  fonts: EmbeddedFonts;
  locale: string;
  translate(text: string): Promise<string>;
}

/** Translates what annotations show or say: filled-in text, the labels of choices, tooltips, notes and comments. */
export class AnnotationTranslator {
  readonly #setup: Setup;
  /** Several widgets may share a field, which is translated once. */
  readonly #entries = new Map<PDFDict, Map<string, Promise<string | undefined>>>();
  /** A signature vouches for the values as they were filled in. */
  readonly #isSigned: boolean;
  /** Scripts may compare any field's value with the source's words. */
  readonly #scripts: string;

  constructor(setup: Setup) {
    const fields = reachable(at(setup.file.catalog, "AcroForm"), "Fields", "Kids");
    const actions = fields.flatMap((field) => [
      at(field, "A"),
      ...["C", "V", "K", "F"].map((event) => at(field, "AA", event)),
    ]);
    this.#setup = setup;
    this.#isSigned = fields.some((field) => at(field, "V", "ByteRange"));
    this.#scripts = actions.map((action) => textAt(action, "JS") ?? "").join("\n");
  }

  async page(page: PdfPage): Promise<void> {
    const { file } = this.#setup;
    const overlays = overlaysOf(file, page);
    const translations = page.annotations.map(async (object, index) => {
      const annotation = dictOf(object);
      const subtype = nameAt(annotation, "Subtype");
      if (!annotation || !isShown(file, annotation) || subtype === "Popup" || subtype === "Link") return;
      const overlay = overlays.find((one) => one.index === index);
      // Its words would move out from under a cover.
      if (overlay && overlays.some((other) => covers(other, overlay))) return;
      const shown = subtype === "Widget" ? await this.#field(annotation) : await this.#note(annotation);
      if (shown && overlay && (subtype === "Widget" || subtype === "FreeText"))
        showText(overlay, annotation, shown, this.#lettering(annotation, page), this.#setup.fonts, this.#setup.locale);
    });
    await Promise.all(translations);
  }

  /** Nothing if the translation is the same. */
  async #lines(text: string): Promise<string | undefined> {
    const parts = text.replaceAll("\0", "").split(/([\r\n]+)/);
    const translated = await Promise.all(
      parts.map((part) => (/\p{L}/u.test(part) ? this.#setup.translate(part) : part)),
    );
    return translated.some((part, index) => part.trim() !== parts[index].trim()) ? translated.join("") : undefined;
  }

  /** Translates the entry where the field or one of its ancestors has it, if `wanted` says so. */
  #entry(field: PDFDict, name: string, wanted = (_: string): boolean => true): Promise<string | undefined> {
    const holder = holderOf(field, name) ?? field;
    return remember(
      remember(this.#entries, holder, () => new Map()),
      name,
      async () => {
        const source = textAt(holder, name);
        const text = source && wanted(source) ? await this.#lines(source) : undefined;
        if (text) holder.set(key(name), PDFHexString.fromText(text));
        return text;
      },
    );
  }

  async #note(annotation: PDFDict): Promise<string | undefined> {
    const text = await this.#entry(annotation, "Contents");
    // Viewers prefer the rich text, which is still the source's.
    if (text) annotation.delete(key("RC"));
    return text;
  }

  /** Returns what the widget is to show now, if that has changed. */
  async #field(widget: PDFDict): Promise<string | undefined> {
    const label =
      reachable(widget, "Parent")
        .flatMap((field) => [textAt(field, "TU"), textAt(field, "T")])
        .find(Boolean) ?? "";
    const flags = numberOf(inherited(widget, "Ff")) ?? 0;
    const type = nameOf(inherited(widget, "FT"));
    const isForPrograms =
      !!(flags & (FIELD_FLAGS.password | FIELD_FLAGS.file | FIELD_FLAGS.comb)) ||
      ["C", "V", "K", "F"].some((event) => at(inherited(widget, "AA"), event));
    const wanted = (value: string): boolean => isWording(value, label) && !this.#scripts.includes(value);
    await this.#entry(widget, "TU");
    if (type === "Ch") return this.#choices(widget, !!(flags & FIELD_FLAGS.combo));
    if (type !== "Tx" || isForPrograms || this.#isSigned) return undefined;
    const [value] = await Promise.all(["V", "DV"].map((name) => this.#entry(widget, name, wanted)));
    if (!value) return undefined;
    holderOf(widget, "RV")?.delete(key("RV"));
    if ((numberOf(inherited(widget, "MaxLen")) ?? Infinity) < value.length)
      holderOf(widget, "MaxLen")?.set(key("MaxLen"), PDFNumber.of(value.length));
    return value;
  }

  /** Each choice keeps the value that programs read, and gets a translated label. */
  #choices(widget: PDFDict, isCombo: boolean): Promise<string | undefined> {
    const holder = holderOf(widget, "Opt") ?? widget;
    return remember(
      remember(this.#entries, holder, () => new Map()),
      "Opt",
      async () => {
        const choices = await Promise.all(
          itemsAt(holder, "Opt").map(async (choice) => {
            const [value, label = value] = itemsOf(choice);
            const source = stringOf(label) ?? "";
            return { value, label: (await this.#lines(source)) ?? source };
          }),
        );
        if (choices.length === 0) return undefined;
        holder.set(
          key("Opt"),
          holder.context.obj(choices.map(({ value, label }) => [value, PDFHexString.fromText(label)])),
        );
        const chosen = choices.find(({ value }) => stringOf(value) === stringOf(inherited(widget, "V")));
        return isCombo
          ? chosen?.label
          : choices
              .slice(numberAt(holder, "TI") ?? 0)
              .map(({ label }) => `${label === chosen?.label ? "• " : ""}${label}`)
              .join("\n");
      },
    );
  }

  #lettering(annotation: PDFDict, page: PdfPage): Lettering {
    const form = dictAt(this.#setup.file.catalog, "AcroForm");
    const isWidget = nameAt(annotation, "Subtype") === "Widget";
    const flags = numberOf(inherited(annotation, "Ff")) ?? 0;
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

const holderOf = (field: PDFDict, name: string): PDFDict | undefined =>
  reachable(field, "Parent").find((one) => at(one, name));
const inherited = (field: PDFDict, name: string): PDFObject | undefined => at(holderOf(field, name), name);

function covers(upper: Overlay, lower: Overlay): boolean {
  const isOver =
    upper.index > lower.index && upper.subtype !== "Widget" && ["Widget", "FreeText"].includes(lower.subtype);
  return isOver && areaOf(intersection(upper.box, lower.box)) > 30;
}
