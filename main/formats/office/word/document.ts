import type { Context, Role } from "../../../../shared/segment.ts";
import { Paragraph } from "../../flow/paragraph.ts";
import { readGraphic, readGraphicParts } from "../drawing/graphics.ts";
import type { Part } from "../package.ts";
import { isFirstVisit, listBlocks, type Reading, readString } from "../reading.ts";
import { attribute, child, children, contentOf, descendants, type Element, isTrue, textIn } from "../xml.ts";
import { withFieldsGathered } from "./fields.ts";
import { innerOf, isValueControl, PieceReader } from "./pieces.ts";
import { Styles } from "./styles.ts";
import { RunWriter, withDirection } from "./write-runs.ts";

/** Where in the document an element stands. */
interface Place {
  reading: Reading;
  part: Part;
  role: Role;
  context?: Context;
  /** The paragraph that it lies in. */
  paragraph?: Element;
  /** Whether a new page may start here: in the body, outside tables and text boxes. */
  isTopLevel?: boolean;
}

const PART_ROLES: Record<string, Role> = {
  footnotes: "note",
  endnotes: "note",
  header: "furniture",
  footer: "furniture",
  comments: "note",
};
const STRINGS: Record<string, string | undefined> = {
  "w:hyperlink": "tooltip",
  "w:tblCaption": "val",
  "w:tblDescription": "val",
  "w:listItem": "displayText",
};

class WordReader {
  readonly #styles: Styles;
  /** Whether Word noted where its pages ended when it saved the file. */
  readonly #knowsPages: boolean;
  /** The text of controls that Word fills from the file's own data. */
  readonly boundTexts = new Set<string>();

  constructor({ archive }: Reading, main: Part) {
    this.#styles = new Styles(archive.related(main, "styles")[0]?.parse());
    this.#knowsPages = main.source.includes("lastRenderedPageBreak");
  }

  readPart(reading: Reading, part: Part, role: Role, isTopLevel = false): void {
    if (!isFirstVisit(reading, part)) return;
    this.#read(part.parse(), { reading, part, role, isTopLevel });
    readGraphicParts(reading, part);
  }

  #read(element: Element, outer: Place): void {
    let place = outer;
    const { reading, part } = place;
    const string = STRINGS[element.name];
    if (string) readString(reading, { part, element, attribute: string }, "label");
    if (element.name === "w:tbl") {
      this.#readTable(element, place);
      return;
    }
    if (element.name === "w:p") {
      this.#turnPage(element, place);
      place = { ...place, paragraph: element, isTopLevel: false };
      this.#readRuns(element, element, place);
    } else if (element.name === "mc:Fallback") place = { ...place, reading: { ...reading, isCopy: true } };
    else if (element.name === "w:txbxContent") place = { reading, part, role: "text" };
    else if (isValueControl(element)) this.#readControl(element, place);
    else if (readGraphic(reading, part, element)) return;
    for (const inner of element.children) this.#read(inner, place);
  }

  #turnPage(element: Element, { reading: { list }, isTopLevel }: Place): void {
    if (!isTopLevel) return;
    if (this.#knowsPages && descendants(element, "w:lastRenderedPageBreak").length > 0) list.startPage();
    else list.startPageIfFull(this.#knowsPages ? 3 : 1);
  }

  #readControl(control: Element, place: Place): void {
    const content = child(control, "w:sdtContent");
    if (child(control, "w:sdtPr", "w:dataBinding")) this.boundTexts.add(textIn(content, "w:t"));
    const isWorkedOut = ["w:date", "w:citation"].some((name) => child(control, "w:sdtPr", name));
    const showsPrompt = child(control, "w:sdtPr", "w:showingPlcHdr");
    if (content && place.paragraph && (showsPrompt || !isWorkedOut)) this.#readRuns(content, place.paragraph, place);
  }

  #readTable(table: Element, place: Place): void {
    const headers: string[] = [];
    const unwrapped = (element: Element, name: string): Element[] =>
      element.children.flatMap((one) =>
        one.name === name ? [one] : innerOf(one).filter((inner) => inner.name === name),
      );
    const contexts = new Map<Element, Context>();
    for (const [index, row] of unwrapped(table, "w:tr").entries()) {
      let column = 0;
      let rowHeader: string | undefined;
      for (const cell of unwrapped(row, "w:tc")) {
        const text = textIn(children(cell, "w:p")[0], "w:t") || undefined;
        contexts.set(cell, { columnHeader: headers[column], rowHeader });
        if (index === 0 && text) headers[column] = text;
        if (column === 0) rowHeader = text;
        column += Number(attribute(child(cell, "w:tcPr", "w:gridSpan"), "val") ?? 1);
      }
    }
    const inCell = { ...place, role: "cell", isTopLevel: false } as const;
    const visit = (element: Element): void => {
      if (element.name === "w:tr") this.#turnPage(element, place);
      if (element.name === "w:tc" || element.name === "w:tblPr")
        this.#read(element, { ...inCell, context: contexts.get(element) });
      else element.children.forEach(visit);
    };
    table.children.forEach(visit);
  }

  #roleOf(paragraph: Element, around: Role): Role {
    const style = this.#styles.nameOf(paragraph);
    if (around !== "text") return around;
    if (/^(?:heading|title|subtitle|toc)/.test(style)) return "heading";
    if (style === "caption") return "caption";
    return this.#styles.paragraphProperty(paragraph, "w:numPr") ? "item" : "text";
  }

  /** `holder` is a paragraph, or the content of a control in one. */
  #readRuns(holder: Element, paragraph: Element, { reading, part, role, context }: Place): void {
    const pieces = withFieldsGathered(new PieceReader(this.#styles, paragraph).read(holder.children));
    const text = new Paragraph(pieces, this.#roleOf(paragraph, role), context);
    if (text.blocks.length === 0) return;
    const isContentsEntry = /^(?:toc \d|table of figures)/.test(this.#styles.nameOf(paragraph));
    listBlocks(isContentsEntry ? { ...reading, isCopy: true } : reading, text);
    const bidi = this.#styles.paragraphProperty(paragraph, "w:bidi");
    const wasRightToLeft = !!bidi && isTrue(attribute(bidi, "val") ?? "1");
    const properties = child(holder, "w:pPr");
    part.splices.add(contentOf(holder), (writing, copy) => {
      if (!text.isChangedBy(writing.targets)) return undefined;
      const runs = new RunWriter(writing, copy).write(text.pieces(writing.targets), pieces);
      const turns = holder === paragraph && wasRightToLeft !== writing.rightToLeft;
      if (turns) return withDirection(properties, paragraph.prefix, writing.rightToLeft, copy) + runs;
      return (properties ? copy(properties) : "") + runs;
    });
  }
}

export function readWordDocument(reading: Reading, main: Part): void {
  const { archive } = reading;
  const reader = new WordReader(reading, main);
  const copying = { ...reading, isCopy: true };
  reader.readPart(reading, main, "text", true);
  for (const [type, role] of Object.entries(PART_ROLES))
    for (const part of archive.related(main, type)) {
      reading.list.startPageIfFull();
      reader.readPart(role === "furniture" ? copying : reading, part, role, role === "note");
    }
  for (const part of archive.related(main, "glossaryDocument")) reader.readPart(copying, part, "label");
  for (const part of archive.related(main, "numbering"))
    for (const element of descendants(part.parse(), "w:lvlText"))
      if (/\p{L}{3}/u.test(attribute(element, "val") ?? ""))
        readString(reading, { part, element, attribute: "val" }, "label", { codes: /(%\d)/ });
  // Word would put the stored value back into its control.
  for (const part of reader.boundTexts.size > 0 ? archive.related(main, "customXml") : [])
    for (const element of descendants(part.parse()))
      if (element.children.length === 0 && reader.boundTexts.has(element.text))
        readString(reading, { part, element }, "label");
}
