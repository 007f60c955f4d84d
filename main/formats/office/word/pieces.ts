import { type Piece, type PieceKind, PLAIN } from "../../flow/piece.ts";
import { attribute, child, descendants, type Element, localName, textIn } from "../xml.ts";
import type { Styles } from "./styles.ts";

export interface WordPiece extends Piece {
  /** The links, insertions and the like that it lies in, the outermost first. Marks may lie in any. */
  wrappers?: readonly Element[];
  run?: Element;
  /** What it is written from. For text, the element whose name it takes. */
  element?: Element;
  /** The pieces that it is made of, for a field or its code. */
  parts?: WordPiece[];
}

/** Elements that enclose runs, each with the name that it gives their tag. */
const WRAPPERS: Record<string, string | undefined> = {
  "w:hyperlink": "link",
  "w:ins": "inserted",
  "w:moveTo": "moved",
  "w:del": "deleted",
  "w:moveFrom": "deleted",
  "w:fldSimple": "field",
  "w:sdt": "control",
  "w:smartTag": "tagged",
  "w:customXml": "tagged",
  "w:dir": "direction",
  "w:bdo": "direction",
};
const DROPPED = ["w:proofErr", "w:lastRenderedPageBreak", "w:softHyphen", "w:rPr", "w:pPr"];
const WRAPPER_PROPERTIES = ["w:smartTagPr", "w:customXmlPr", "w:fldData"];
const RANGE_MARK = /^w:(?<name>\w+?)(?:Range)?(?<edge>Start|End)$/;
/** Controls that hold a value, and not words of the sentence around them. */
const VALUE_CONTROLS = "text dropDownList comboBox date checkbox picture citation showingPlcHdr dataBinding".split(" ");
/** Fields whose result is words of the document. Word works out the others anew. */
const WORDED_FIELD =
  /^\s*(?:HYPERLINK|REF|STYLEREF|TOC|INDEX|FORMTEXT|TITLE|SUBJECT|KEYWORDS|COMMENTS|DOCPROPERTY|DOCVARIABLE|QUOTE|IF|FILLIN|INCLUDETEXT|AUTOTEXT\w*)\b/i;

export const isWordedField = (code: string, result: string): boolean =>
  WORDED_FIELD.test(code) && /\p{L}{2}/u.test(result);

export const isValueControl = (element: Element): boolean =>
  element.name === "w:sdt" &&
  !!child(element, "w:sdtPr")?.children.some((one) => VALUE_CONTROLS.includes(localName(one)));

/** What a wrapper encloses. */
export const innerOf = (wrapper: Element): Element[] =>
  (child(wrapper, "w:sdtContent") ?? wrapper).children.filter(({ name }) => !WRAPPER_PROPERTIES.includes(name));

/** A picture or a text box that is only anchored here lies elsewhere on the page. */
const isAnchored = (element: Element): boolean => descendants(element, "ext:anchor", "w:txbxContent").length > 0;

function kindOf(element: Element): PieceKind {
  switch (element.name) {
    case "w:tab":
    case "w:ptab":
      return "barrier";
    case "w:cr":
    case "w:br":
      return ["page", "column"].includes(attribute(element, "type") ?? "") ? "barrier" : "break";
    case "w:commentReference":
    case "w:annotationRef":
      return "floating";
    default:
      return isAnchored(element) ? "floating" : "fixed";
  }
}

/** Lists what a paragraph holds, in order. */
export class PieceReader {
  readonly #styles: Styles;
  readonly #paragraph: Element;
  readonly #pieces: WordPiece[] = [];
  readonly #endedComments = new Set<string>();

  constructor(styles: Styles, paragraph: Element) {
    this.#styles = styles;
    this.#paragraph = paragraph;
  }

  read(elements: Element[], wrappers: readonly Element[] = []): WordPiece[] {
    let previous: Element | undefined;
    for (const element of elements) {
      if (DROPPED.includes(element.name)) continue;
      const mark = RANGE_MARK.exec(element.name)?.groups;
      const wrapper = this.#encloses(element)
        ? previous && continues(previous, element)
          ? previous
          : element
        : undefined;
      previous = wrapper;
      if (wrapper) this.read(innerOf(element), [...wrappers, wrapper]);
      else if (element.name === "w:r") this.#readRun(element, wrappers);
      else if (mark) this.#readMark(element, mark.name, mark.edge === "Start" ? "start" : "end");
      else {
        const isSeen = !isAnchored(element) && descendants(element, "w:r", "ext:r").length > 0;
        const text = isSeen ? textIn(element, "w:t") || textIn(element, "ext:t") : "";
        const kind = isSeen ? "fixed" : "floating";
        this.#pieces.push({ kind, text, look: PLAIN, element, wrappers, aside: asideOf(wrappers) });
      }
    }
    return this.#pieces;
  }

  #encloses(element: Element): boolean {
    if (!WRAPPERS[element.name] || isValueControl(element) || descendants(element, "w:r").length === 0) return false;
    return element.name !== "w:fldSimple" || isWordedField(attribute(element, "instr") ?? "", textIn(element, "w:t"));
  }

  #readMark(element: Element, name: string, kind: "start" | "end"): void {
    const id = `${name} ${attribute(element, "id")}`;
    if (kind === "end") this.#endedComments.add(id);
    this.#pieces.push({ kind, text: "", look: PLAIN, element, range: { id, name } });
  }

  #readRun(run: Element, wrappers: readonly Element[]): void {
    const { key, traits, isHidden } = this.#styles.lookOf(this.#paragraph, child(run, "w:rPr"));
    const look = {
      key: [key, ...wrappers.map(({ start }) => start)].join(),
      traits: [...traits, ...wrappers.map(({ name }) => WRAPPERS[name] ?? "")],
      depth: wrappers.length,
    };
    const common = { look, run, wrappers, aside: asideOf(wrappers) ?? (isHidden ? "hidden" : undefined) };
    for (const element of run.children) {
      const comment = element.name === "w:commentReference" ? `comment ${attribute(element, "id")}` : "";
      if (DROPPED.includes(element.name)) continue;
      if (element.name === "w:t" || element.name === "w:delText") {
        const keepsSpaces = element.attributes["xml:space"] === "preserve";
        const text = keepsSpaces ? element.text : element.text.replace(/^[ \t\r\n]+|[ \t\r\n]+$/g, "");
        if (text) this.#pieces.push({ ...common, kind: "text", text, element });
      } else if (element.name === "w:noBreakHyphen") this.#pieces.push({ ...common, kind: "text", text: "‑" });
      // The reading aids above Japanese words mean nothing above their translation.
      else if (element.name === "w:ruby") this.read(child(element, "w:rubyBase")?.children ?? [], wrappers);
      else if (this.#endedComments.has(comment))
        this.#pieces.push({ ...common, kind: "end", text: "", element, range: { id: comment, name: "comment" } });
      else {
        const kind = kindOf(element);
        this.#pieces.push({ ...common, kind, text: kind === "break" ? "\n" : "", element });
      }
    }
  }
}

const asideOf = (wrappers: readonly Element[]): string | undefined =>
  wrappers.some(({ name }) => WRAPPERS[name] === "deleted") ? "deleted" : undefined;

/** Word cuts one author's insertion, or one link, wherever the typing paused. */
function continues(previous: Element, next: Element): boolean {
  if (previous.name !== next.name) return false;
  if (next.name === "w:hyperlink") return JSON.stringify(previous.attributes) === JSON.stringify(next.attributes);
  return ["w:ins", "w:del"].includes(next.name) && attribute(previous, "author") === attribute(next, "author");
}
