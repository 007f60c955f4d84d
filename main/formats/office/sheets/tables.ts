import type { Part } from "../package.ts";
import { readString } from "../reading.ts";
import { attribute, child, children, descendants, localName } from "../xml.ts";
import { type Book, readFormula } from "./book.ts";
import { decoded } from "./cell-strings.ts";
import { areasIn } from "./cells.ts";
import type { Sheet } from "./references.ts";
import { readFilter } from "./rules.ts";

/** The attributes of a pivot table that its cells repeat, by element. */
const PIVOT_CAPTIONS: Record<string, string[] | undefined> = {
  pivotTableDefinition: [
    "dataCaption",
    "grandTotalCaption",
    "rowHeaderCaption",
    "colHeaderCaption",
    "errorCaption",
    "missingCaption",
  ],
  pivotField: ["name", "subtotalCaption"],
  dataField: ["name"],
  item: ["n"],
};

/** Excel repairs a file whose table has other names than its header cells, or the same name twice. */
export function readTable(book: Book, part: Part, sheet: Sheet): void {
  const table = part.parse();
  const [area] = areasIn(attribute(table, "ref"));
  const columns = children(child(table, "x:tableColumns"), "x:tableColumn");
  // A query fills in its own names again.
  const isFilledFromOutside = (attribute(table, "tableType") ?? "worksheet") !== "worksheet";
  for (const element of columns) {
    book.strings.readCopy({ part, element, attribute: "name" }, "cell", isFilledFromOutside ? "frozen" : "compared");
    book.strings.readCopy({ part, element, attribute: "totalsRowLabel" }, "cell", "compared");
    for (const formula of descendants(element, "x:calculatedColumnFormula", "x:totalsRowFormula"))
      readFormula(book, part, formula, { sheet });
  }
  for (const filter of children(table, "x:autoFilter")) readFilter(book, part, sheet, filter);
  for (const element of descendants(table, "ext:table"))
    for (const name of ["altText", "altTextSummary"])
      readString(book.reading, { part, element, attribute: name }, "caption");
  const names = columns.map((column) => decoded(attribute(column, "name") ?? ""));
  const name = attribute(table, "displayName") ?? attribute(table, "name") ?? "";
  if (area) book.references.tables.set(name.toLowerCase(), { sheet, area, columns: names });
}

export function readPivotTable(book: Book, part: Part): void {
  const root = part.parse();
  for (const element of [root, ...descendants(root)]) {
    for (const name of PIVOT_CAPTIONS[localName(element)] ?? [])
      book.strings.readCopy({ part, element, attribute: name }, "label", "compared");
  }
  // A filter on labels depends on their letters.
  const filtersLabels = children(child(root, "x:filters"), "x:filter").some((one) =>
    attribute(one, "type")?.startsWith("caption"),
  );
  for (const cache of filtersLabels ? book.reading.archive.related(part, "pivotCacheDefinition") : [])
    for (const item of descendants(cache.parse(), "x:s"))
      book.strings.use(decoded(attribute(item, "v") ?? ""), "frozen");
}

/** A pivot table keeps a copy of its cells, which must match them when it is refreshed. */
export function readPivotCache(book: Book, part: Part): void {
  const { strings, reading, dependencies } = book;
  const root = part.parse();
  const source = child(root, "x:cacheSource", "x:worksheetSource");
  const isOwn = !!source && !Object.keys(source.attributes).some((name) => name.endsWith(":id"));
  const use = isOwn ? "compared" : "frozen";
  const hasFormulas = /\sformula=/.test(part.source);
  for (const element of descendants(root, "x:cacheField", "x:s")) {
    const name = element.name === "x:s" ? "v" : "name";
    const isNamedInFormulas = hasFormulas && (name === "name" || !!child(root, "x:calculatedItems"));
    strings.readCopy({ part, element, attribute: name }, "cell", isNamedInFormulas ? "frozen" : use);
  }
  for (const records of reading.archive.related(part, "pivotCacheRecords"))
    records.parse((element) => {
      if (element.name === "x:s") strings.readCopy({ part: records, element, attribute: "v" }, "cell", use);
      return true;
    });
  const sheet = book.references.sheets.get(attribute(source, "sheet")?.toLowerCase() ?? "");
  const text = attribute(source, "ref") ?? attribute(source, "name");
  if (isOwn && text) dependencies.useFormula({ text, sheet }, "compared");
}
