import type { PDFDict } from "@cantoo/pdf-lib";
import { areaOf, type Box, centreOf, holds, intersection, touches } from "../../../../shared/geometry.ts";
import { fold } from "../../../support/fold.ts";
import { once } from "../../../support/lists.ts";
import type { Drawing } from "../objects/drawing.ts";
import { choicesOf, type Entry, FIELD_FLAGS, flagsOf, holderOf, inherited, linesOf } from "../objects/fields.ts";
import type { PdfFile, PdfPage } from "../objects/file.ts";
import { at, boxOf, dictOf, nameAt, nameOf, reachable, stringOf, textAt } from "../objects/objects.ts";
import { isShown, type Overlay } from "../objects/overlays.ts";
import { movesWhole } from "./inline-objects.ts";

/** One line of what an annotation shows or says. It is a block of its page. */
export interface AnnotationText {
  id: string;
  /** The annotation's place among its page's, and its box in the PDF's own space. */
  annotation: number;
  box: Box | undefined;
  entry: Entry;
  /** Its place among the entry's lines and line ends. */
  line: number;
  text: string;
  /** What its field is called. */
  label: string;
}

const SCRIPTED_EVENTS = ["C", "V", "K", "F"];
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

const labelOf = (widget: PDFDict): string =>
  reachable(widget, "Parent")
    .flatMap((field) => [textAt(field, "TU"), textAt(field, "T")])
    .find(Boolean) ?? "";

/** The words of a covered field would move out from under the cover, and a cover's note may quote what it hides. */
function mayReveal(overlay: Overlay, { overlays, glyphs, covered }: Drawing): boolean {
  const isCover = ({ index, subtype, box }: Overlay): boolean =>
    index > overlay.index && subtype !== "Widget" && areaOf(intersection(box, overlay.box)) > 30;
  if (movesWhole(overlay) && overlay.subtype !== "Stamp") return overlays.some(isCover);
  return (
    overlay.subtype === "Redact" ||
    glyphs.some(({ concealed, box }) => concealed && holds(overlay.box, centreOf(box))) ||
    covered.values().some((patches) => patches.some((patch) => touches(patch, overlay.box)))
  );
}

/** Finds what is to be translated of a file's annotations: filled-in text, the labels of choices, tooltips and notes. */
export class AnnotationTexts {
  readonly #file: PdfFile;
  readonly #pages: number[];

  /** A signature vouches for the values as they were filled in, and scripts may compare them with the source's words. */
  readonly #form = once(() => {
    const fields = reachable(at(this.#file.catalog, "AcroForm"), "Fields", "Kids");
    const actions = fields.flatMap((field) => [
      at(field, "A"),
      ...SCRIPTED_EVENTS.map((event) => at(field, "AA", event)),
    ]);
    return {
      isSigned: fields.some((field) => at(field, "V", "ByteRange")),
      scripts: actions.map((action) => textAt(action, "JS") ?? "").join("\n"),
    };
  });

  /** A field with several widgets is translated once, at the first of them. */
  readonly #firstWidgets = once(() => {
    const annotations = this.#pages.flatMap((number) => this.#file.pages[number - 1].annotations);
    const shown = annotations.flatMap((one) => dictOf(one) ?? []).filter((one) => isShown(this.#file, one));
    return new Map(shown.toReversed().flatMap((widget) => reachable(widget, "Parent").map((field) => [field, widget])));
  });

  constructor(file: PdfFile, pages: number[]) {
    this.#file = file;
    this.#pages = pages;
  }

  on(page: PdfPage, drawing: Drawing): AnnotationText[] {
    const overlays = new Map(drawing.overlays.map((overlay) => [overlay.index, overlay]));
    return page.annotations.flatMap((object, index) => {
      const annotation = dictOf(object);
      const subtype = nameAt(annotation, "Subtype");
      if (!annotation || subtype === "Popup" || subtype === "Link" || !isShown(this.#file, annotation)) return [];
      const overlay = overlays.get(index);
      const box = boxOf(at(annotation, "Rect"));
      const label = subtype === "Widget" ? labelOf(annotation) : "";
      const entries: Entry[] = subtype === "Widget" ? this.#entriesOf(annotation, label) : ["Contents"];
      const texts = entries.flatMap((entry) =>
        linesOf(annotation, entry).flatMap((own, line) => {
          const text = fold(own).replace(/\s+/g, " ").trim();
          const id = `${page.number}.a${index}_${entry}_${line}`;
          return /\p{L}/u.test(text) ? { id, annotation: index, box, entry, line, text, label } : [];
        }),
      );
      return texts.length > 0 && overlay && mayReveal(overlay, drawing) ? [] : texts;
    });
  }

  #entriesOf(widget: PDFDict, label: string): Entry[] {
    const type = nameOf(inherited(widget, "FT"));
    const { isSigned, scripts } = this.#form();
    const isForPrograms =
      !!(flagsOf(widget) & (FIELD_FLAGS.password | FIELD_FLAGS.file | FIELD_FLAGS.comb)) ||
      SCRIPTED_EVENTS.some((event) => at(inherited(widget, "AA"), event));
    const values = (["V", "DV"] as const).filter((entry) => {
      const value = type === "Tx" && !isForPrograms && !isSigned && stringOf(inherited(widget, entry));
      return value && isWording(value, label) && !scripts.includes(value);
    });
    const entries: Entry[] = [...values, ...(type === "Ch" ? choicesOf(widget).keys() : []), "TU"];
    return entries.filter((entry) => {
      const holder = holderOf(widget, entry);
      return holder === widget || this.#firstWidgets().get(holder) === widget;
    });
  }
}
