import { fromCol } from "@borgar/fx/xlsx";
import { readGraphicParts } from "../drawing/graphics.ts";
import type { Part } from "../package.ts";
import { readString } from "../reading.ts";
import {
  attribute,
  child,
  descendants,
  type Element,
  isTrue,
  localName,
  numberAt,
  startTagOf,
  withAttributes,
} from "../xml.ts";
import { type Book, readFormula } from "./book.ts";
import { decoded } from "./cell-strings.ts";
import { areasIn } from "./cells.ts";
import { makesText } from "./dependencies.ts";
import type { Formula, Sheet } from "./references.ts";
import { RichText } from "./rich-text.ts";
import { readConditionalFormats, readFilter, readValidation } from "./rules.ts";
import { readPivotTable, readTable } from "./tables.ts";

/** A header's sections, fonts, colours, sizes and fields. */
const HEADER_CODES = /((?:&(?:"[^"]*"|K[\da-fA-F+-]{6}|\d+ ?|[^"]))+)/;
const LONGEST_HEADER = 255;

class CellReader {
  readonly #book: Book;
  readonly #part: Part;
  readonly #sheet: Sheet;
  readonly #sharedFormulas = new Map<string | undefined, Formula>();
  /** The first text of each column. */
  readonly #headers: string[] = [];
  #row = -1;

  constructor(book: Book, part: Part, sheet: Sheet) {
    this.#book = book;
    this.#part = part;
    this.#sheet = sheet;
  }

  readRow(row: Element): void {
    this.#book.reading.list.startPageIfFull();
    this.#row = (numberAt(row, "r") ?? this.#row + 2) - 1;
    let column = -1;
    let rowHeader: string | undefined;
    for (const cell of row.children) {
      const letters = attribute(cell, "r")?.replace(/\d+$/, "");
      column = letters ? fromCol(letters) : column + 1;
      const formula = this.#formulaOf(cell);
      const text = this.#textOf(cell);
      text?.offer(this.#book.strings, "cell", { columnHeader: this.#headers[column], rowHeader });
      const value = text?.value ?? this.#resultOf(cell, formula);
      if (value === undefined && !formula) continue;
      this.#sheet.cells.add(this.#row, column, { value, formula });
      const isMade = value !== undefined && !!formula && makesText(formula.text);
      if (isMade || /\*|^[<>=]/.test(value ?? "")) this.#sheet.irregular.add(this.#row, column, true);
      this.#book.hasMadeText ||= isMade;
      if (text) this.#headers[column] ??= text.value;
      rowHeader ??= text?.value;
    }
  }

  #formulaOf(cell: Element): Formula | undefined {
    const element = child(cell, "x:f");
    const isShared = attribute(element, "t") === "shared";
    if (!element?.text) return isShared ? this.#sharedFormulas.get(attribute(element, "si")) : undefined;
    const [reach] = isShared ? areasIn(attribute(element, "ref")) : [];
    const formula = readFormula(this.#book, this.#part, element, { sheet: this.#sheet, reach });
    if (isShared) this.#sharedFormulas.set(attribute(element, "si"), formula);
    return formula;
  }

  #textOf(cell: Element): RichText | undefined {
    const own = child(cell, "x:is");
    if (own) return new RichText(this.#book.strings, this.#part, own);
    const index = attribute(cell, "t") === "s" && child(cell, "x:v")?.text;
    return index ? this.#book.shared[Number(index)] : undefined;
  }

  /** The stored result of a formula, which shows until the workbook is calculated again. */
  #resultOf(cell: Element, formula: Formula | undefined): string | undefined {
    const element = attribute(cell, "t") === "str" ? child(cell, "x:v") : undefined;
    if (!element) return undefined;
    const isCutFromText = !!formula && /\b(?:LEFT|RIGHT|MID|SUBSTITUTE|REPLACE)\(|^TEXT\(/i.test(formula.text);
    if (/\p{L}/u.test(element.text))
      this.#book.strings.readCopy({ part: this.#part, element }, "cell", isCutFromText ? "frozen" : "shown");
    return decoded(element.text);
  }
}

function readDirection({ strings }: Book, part: Part, view: Element): void {
  const wasRightToLeft = isTrue(attribute(view, "rightToLeft"));
  part.splices.add(startTagOf(view), (writing, copy) => {
    if (wasRightToLeft === writing.rightToLeft || !strings.changes(writing)) return undefined;
    return withAttributes(copy(startTagOf(view)), { rightToLeft: writing.rightToLeft ? "1" : undefined });
  });
}

function readComments({ reading, strings }: Book, part: Part): void {
  for (const element of descendants(part.parse(), "x:text", "ext:text")) {
    if (element.name === "x:text") new RichText(strings, part, element).offer(strings, "note");
    else readString(reading, { part, element }, "note");
  }
}

export function readWorksheet(book: Book, part: Part, sheet: Sheet): void {
  const { reading } = book;
  const cells = new CellReader(book, part, sheet);
  const root = part.parse((element) => {
    if (element.name === "x:row") cells.readRow(element);
    return element.name === "x:row";
  });
  for (const element of descendants(root)) {
    const name = localName(element);
    if (name === "dataValidation") readValidation(book, part, sheet, element);
    else if (name === "conditionalFormatting") readConditionalFormats(book, part, sheet, element);
    else if (name === "autoFilter") readFilter(book, part, sheet, element);
    else if (name === "sheetView" && root.name === "x:worksheet") readDirection(book, part, element);
    else if (name === "hyperlink")
      readString(reading, { part, element, attribute: "tooltip" }, "label", { longest: 255 });
    else if (/^(?:odd|even|first)(?:Header|Footer)$/.test(name)) {
      const rules = {
        codes: HEADER_CODES,
        longest: LONGEST_HEADER,
        escape: (text: string) => text.replaceAll("&", "&&"),
      };
      readString(reading, { part, element }, "furniture", { ...rules, barriers: /&[LCR]/ });
    }
  }
  for (const table of reading.archive.related(part, "table")) readTable(book, table, sheet);
  for (const pivot of reading.archive.related(part, "pivotTable")) readPivotTable(book, pivot);
  for (const comments of reading.archive.related(part, "comments", "threadedComment")) readComments(book, comments);
  readGraphicParts(reading, part);
}
