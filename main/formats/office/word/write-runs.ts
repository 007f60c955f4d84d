import { scriptOf } from "../../../../shared/languages.ts";
import { escaped } from "../../../resources/exchange/xml.ts";
import { last, remember, splitWhere } from "../../../support/lists.ts";
import { RIGHT_TO_LEFT } from "../../../support/scripts.ts";
import { textOfPieces } from "../../flow/piece.ts";
import type { Copy, Span } from "../../flow/splices.ts";
import { type Wrapped, type Wrapper, wrap } from "../../flow/wrappers.ts";
import type { Writing } from "../writing.ts";
import { child, type Element, localName, startTagOf } from "../xml.ts";
import { innerOf, type WordPiece } from "./pieces.ts";

/** The schema fixes the order of properties. Extensions come after these, and the tracked change last. */
const RUN_ORDER = (
  "ins del moveFrom moveTo rStyle rFonts b bCs i iCs caps smallCaps strike dstrike outline shadow emboss imprint " +
  "noProof snapToGrid vanish webHidden color spacing w kern position sz szCs highlight u effect bdr shd fitText " +
  "vertAlign rtl cs em lang eastAsianLayout specVanish oMath"
).split(" ");
const AFTER_BIDI = (
  "adjustRightInd snapToGrid spacing ind contextualSpacing mirrorIndents suppressOverlap jc textDirection " +
  "textAlignment textboxTightWrap outlineLvl divId cnfStyle rPr sectPr pPrChange"
).split(" ");
const LANGUAGE_ATTRIBUTES: Record<string, string | undefined> = {
  Hans: "eastAsia",
  Hant: "eastAsia",
  Jpan: "eastAsia",
  Kore: "eastAsia",
  Arab: "bidi",
  Hebr: "bidi",
  Deva: "bidi",
  Thai: "bidi",
};
/** The id of a tracked change or a content control. */
const ID = /(?<=<\w+:(?:ins|del|moveTo|moveFrom|rPrChange)\s[^>]*?\bid="|<\w+:id\s+\w+:val=")-?\d+/g;

/** Properties with the paragraph's direction set. `prefix` is the file's own for Word's namespace. */
export function withDirection(
  properties: Element | undefined,
  prefix: string,
  rightToLeft: boolean,
  copy: Copy,
): string {
  const others = properties?.children.filter(({ name }) => name !== "w:bidi") ?? [];
  const written = others.map(copy);
  const at = others.findIndex((one) => AFTER_BIDI.includes(localName(one)));
  written.splice(at < 0 ? others.length : at, 0, `<${prefix}bidi${rightToLeft ? "" : ` ${prefix}val="0"`}/>`);
  return `<${prefix}pPr>${written.join("")}</${prefix}pPr>`;
}

/** Writes the runs of one translated paragraph. */
export class RunWriter {
  readonly #writing: Writing;
  readonly #copy: Copy;
  readonly #copied = new Set<number>();
  readonly #wrappers = new Map<Element, Wrapper>();

  constructor(writing: Writing, copy: Copy) {
    this.#writing = writing;
    this.#copy = copy;
  }

  write(translated: WordPiece[], original: WordPiece[]): string {
    const flat = (pieces: WordPiece[]): WordPiece[] =>
      pieces.flatMap((piece) => (piece.parts ? flat(piece.parts) : [piece]));
    const pieces = flat(translated);
    const continuesText = (piece: WordPiece, [first]: WordPiece[]): boolean =>
      isText(piece) && isText(first) && piece.run === first.run;
    const items = splitWhere(pieces, (piece, group) => !continuesText(piece, group)).map(
      (group): Wrapped => ({
        wrappers: group[0].wrappers?.map((wrapper) => this.#wrapperOf(wrapper)),
        source: this.#sourceOf({ ...group[0], text: textOfPieces(group) }),
      }),
    );
    // A content control whose tag the translation lacks stays, empty.
    for (const wrapper of new Set(original.flatMap(({ wrappers }) => wrappers ?? [])))
      if (wrapper.name === "w:sdt" && !this.#wrappers.has(wrapper))
        items.push({ wrappers: [this.#wrapperOf(wrapper)], source: "" });
    return wrap(items);
  }

  /** Words may move apart, so that what encloses them is written twice. No id may be. */
  #copyWithOwnIds(span: Span): string {
    const isFirst = this.#copied.size < this.#copied.add(span.start).size;
    return isFirst ? this.#copy(span) : this.#copy(span).replace(ID, () => `${this.#writing.newId()}`);
  }

  #wrapperOf(element: Element): Wrapper {
    return remember(this.#wrappers, element, () => {
      const inner = innerOf(element);
      const open = (): string => this.#copyWithOwnIds({ start: element.start, end: inner[0].start });
      return {
        get open() {
          return open();
        },
        close: this.#copy({ start: last(inner).end, end: element.end }),
      };
    });
  }

  #sourceOf(piece: WordPiece): string {
    const { run, element, text, wrappers } = piece;
    if (!run) return element ? this.#copy(element) : "";
    const { prefix } = run;
    const properties = child(run, "w:rPr");
    const start = this.#copy(startTagOf(run));
    if (element && !isText(piece))
      return `${start}${properties ? this.#copyWithOwnIds(properties) : ""}${this.#copy(element)}</${prefix}r>`;
    const name = prefix + (wrappers?.some((wrapper) => wrapper.name === "w:del") ? "delText" : "t");
    const content = text
      .split("‑")
      .map((words) => words && `<${name} xml:space="preserve">${escaped(words)}</${name}>`)
      .join(`<${prefix}noBreakHyphen/>`);
    return `${start}<${prefix}rPr>${this.#inTargetLanguage(properties, prefix, text)}</${prefix}rPr>${content}</${prefix}r>`;
  }

  #inTargetLanguage(properties: Element | undefined, prefix: string, text: string): string {
    const { languageTag, rightToLeft } = this.#writing;
    const kept = properties?.children.filter(({ name }) => !["w:lang", "w:rtl", "w:cs"].includes(name)) ?? [];
    const written = new Map(kept.map((one) => [one.name, this.#copyWithOwnIds(one)]));
    const languageAttribute = LANGUAGE_ATTRIBUTES[scriptOf(languageTag)] ?? "val";
    written.set("w:lang", `<${prefix}lang ${prefix}${languageAttribute}="${languageTag}"/>`);
    if (rightToLeft && (RIGHT_TO_LEFT.test(text) || !/[\p{L}\p{N}]/u.test(text)))
      written.set("w:rtl", `<${prefix}rtl/>`);
    // Word takes the weight, slant and size of these scripts from properties of their own.
    for (const name of languageAttribute === "bidi" ? ["b", "i", "sz"] : []) {
      const property = written.get(`w:${name}`);
      if (property)
        written.set(`w:${name}Cs`, property.replaceAll(new RegExp(`(?<=</?${prefix})${name}\\b`, "g"), "$&Cs"));
    }
    const rankOf = (name: string): number => {
      const rank = name.startsWith("w:") ? RUN_ORDER.indexOf(name.slice(2)) : RUN_ORDER.length;
      return rank < 0 ? RUN_ORDER.length + 1 : rank;
    };
    return [...written]
      .sort(([a], [b]) => rankOf(a) - rankOf(b))
      .map(([, xml]) => xml)
      .join("");
  }
}

/** Layout spaces and line ends within text count too. */
const isText = ({ run, element }: WordPiece): boolean =>
  !!run && (!element || element.name === "w:t" || element.name === "w:delText");
