import type { Part } from "../package.ts";
import { readString, spliceString } from "../reading.ts";
import { attribute, descendants, type Element, localChild, localName } from "../xml.ts";
import { type Book, readFormula } from "./book.ts";
import type { Use } from "./cell-strings.ts";
import { areasIn, around } from "./cells.ts";
import { literalOf, stringOf } from "./formula-text.ts";
import type { Sheet } from "./references.ts";

/** The messages of a validation, with the most characters that Excel allows in each. */
const MESSAGES = { promptTitle: 32, prompt: 255, errorTitle: 32, error: 255 };

/** The newer form of a rule holds its cells and formulas in elements of their own. */
const areasOf = (rule: Element) => areasIn(attribute(rule, "sqref") ?? localChild(rule, "sqref")?.text);
const formulasOf = (rule: Element): Element[] =>
  rule.children.filter((one) => /^(?:formula[12]?|f)$/.test(localName(one))).map((one) => one.children[0] ?? one);

function useCells(book: Book, sheet: Sheet, rule: Element, use: Use): void {
  for (const area of areasOf(rule)) book.usedRanges.push({ range: { sheet, area }, use });
}

function readTypedList({ strings }: Book, part: Part, element: Element): void {
  const entries = stringOf(element.text).split(",");
  strings.addTypedList(entries.map((entry) => entry.trim()));
  spliceString({ part, element }, (writing) =>
    literalOf(entries.map((entry) => entry.replace(entry.trim(), (item) => strings.target(writing, item))).join(",")),
  );
}

export function readValidation(book: Book, part: Part, sheet: Sheet, validation: Element): void {
  for (const [name, longest] of Object.entries(MESSAGES))
    readString(book.reading, { part, element: validation, attribute: name }, "note", {
      longest,
      codes: /(_x[\da-f]{4}_)/i,
    });
  const isList = attribute(validation, "type") === "list";
  if (isList) useCells(book, sheet, validation, "compared");
  for (const element of formulasOf(validation)) {
    if (isList && /^"(?:[^"]|"")*"$/.test(element.text)) readTypedList(book, part, element);
    else readFormula(book, part, element, { sheet, reach: around(areasOf(validation)) }, isList ? "compared" : "shown");
  }
}

export function readConditionalFormats(book: Book, part: Part, sheet: Sheet, formats: Element): void {
  for (const rule of formats.children.filter((one) => localName(one) === "cfRule")) {
    const type = attribute(rule, "type");
    const testsEquality = type === "cellIs" && /^(?:equal|notEqual)$/.test(attribute(rule, "operator") ?? "");
    const formulas = formulasOf(rule);
    const testsOrder = type === "cellIs" && !testsEquality && formulas.some(({ text }) => text.includes('"'));
    const isComparing = testsEquality || type === "duplicateValues" || type === "uniqueValues";
    const use = testsOrder ? "frozen" : isComparing ? "compared" : "shown";
    useCells(book, sheet, formats, use);
    for (const element of formulas) readFormula(book, part, element, { sheet, reach: around(areasOf(formats)) }, use);
  }
}

export function readFilter(book: Book, part: Part, sheet: Sheet, filter: Element): void {
  const [whole] = areasIn(attribute(filter, "ref"));
  for (const column of whole ? descendants(filter, "x:filterColumn") : []) {
    const left = whole.left + Number(attribute(column, "colId"));
    const range = { sheet, area: { ...whole, left, right: left } };
    for (const element of descendants(column, "x:filter", "x:customFilter")) {
      const value = attribute(element, "val") ?? "";
      const testsOrder = !/^(?:equal|notEqual)$/.test(attribute(element, "operator") ?? "equal");
      if (element.name === "x:customFilter" && (testsOrder || /[*?]/.test(value)))
        book.usedRanges.push({ range, use: testsOrder ? "frozen" : book.dependencies.pattern(value, true) });
      else {
        book.strings.readCopy({ part, element, attribute: "val" }, "cell", "compared");
        book.usedRanges.push({ range, use: "compared" });
      }
    }
  }
}
