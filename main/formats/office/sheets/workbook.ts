import { remember } from "../../../support/lists.ts";
import type { Part } from "../package.ts";
import type { Reading } from "../reading.ts";
import { attribute, child, children, type Element, startTagOf, withAttributes } from "../xml.ts";
import { type Book, readFormula } from "./book.ts";
import { CellStrings } from "./cell-strings.ts";
import { Dependencies } from "./dependencies.ts";
import { References, Sheet } from "./references.ts";
import { RichText } from "./rich-text.ts";
import { readPivotCache } from "./tables.ts";
import { readWorksheet } from "./worksheet.ts";

/** What comes before the settings for calculating. */
const BEFORE_CALCULATION = ["x:sheets", "x:functionGroups", "x:externalReferences", "x:definedNames"];

/** Text that a formula puts together is only right once Excel has calculated it again. */
function askForCalculation({ strings }: Book, main: Part, workbook: Element): void {
  const settings = child(workbook, "x:calcPr");
  const before = workbook.children.findLast(({ name }) => BEFORE_CALCULATION.includes(name));
  const span = settings ? startTagOf(settings) : before;
  if (!span) return;
  main.splices.add(span, (writing, copy) => {
    if (!strings.changes(writing)) return undefined;
    const written = withAttributes(settings ? copy(span) : `<${workbook.prefix}calcPr/>`, { fullCalcOnLoad: "1" });
    return settings ? written : copy(span) + written;
  });
}

/** Each sheet starts a page. The sheets' names stay, since other workbooks and macros may refer to them. */
export function readWorkbook(outer: Reading, main: Part): CellStrings {
  const { archive, list, isCopy } = outer;
  const strings = new CellStrings(list);
  const references = new References();
  const dependencies = new Dependencies(strings, references);
  const reading = { ...outer, strings, readEmbedded: undefined };
  const book: Book = { reading, strings, references, dependencies, shared: [], usedRanges: [], hasMadeText: false };
  for (const part of archive.related(main, "sharedStrings"))
    part.parse((element) => {
      if (element.name === "x:si") book.shared.push(new RichText(strings, part, element));
      return element.name === "x:si";
    });
  const workbook = main.parse();
  for (const [index, entry] of children(child(workbook, "x:sheets"), "x:sheet").entries()) {
    const sheet = new Sheet();
    const part = archive.referredBy(main, entry);
    references.sheets.set(attribute(entry, "name")?.toLowerCase() ?? "", sheet);
    if (index > 0 && !isCopy) list.startPage();
    if (part) readWorksheet(book, part, sheet);
  }
  for (const element of children(child(workbook, "x:definedNames"), "x:definedName")) {
    const formulas = remember(references.names, attribute(element, "name")?.toLowerCase() ?? "", () => []);
    formulas.push(readFormula(book, main, element, {}));
  }
  for (const part of archive.related(main, "pivotCacheDefinition")) readPivotCache(book, part);
  for (const part of archive.related(main, "slicerCache", "timelineCache"))
    strings.use(attribute(part.parse(), "sourceName") ?? "", "frozen");
  for (const { range, use } of book.usedRanges) dependencies.useRange(range, use);
  dependencies.follow();
  strings.settle();
  if (book.hasMadeText) askForCalculation(book, main, workbook);
  return strings;
}
