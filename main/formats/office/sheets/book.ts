import type { Part } from "../package.ts";
import type { Reading } from "../reading.ts";
import type { Element } from "../xml.ts";
import type { CellStrings, Use } from "./cell-strings.ts";
import type { Dependencies } from "./dependencies.ts";
import { readFormulaText } from "./formula-text.ts";
import type { Formula, Range, References } from "./references.ts";
import type { RichText } from "./rich-text.ts";

/** What the readers of one workbook share. */
export interface Book {
  reading: Reading;
  strings: CellStrings;
  shared: RichText[];
  references: References;
  dependencies: Dependencies;
  /** Uses of cells, which are followed once every sheet has been read. */
  usedRanges: { range: Range; use: Use }[];
  /** Whether a formula's stored result is text that it put together. */
  hasMadeText: boolean;
}

export function readFormula(
  book: Book,
  part: Part,
  element: Element,
  where: Omit<Formula, "text">,
  use: Use = "shown",
): Formula {
  const formula = { ...where, text: element.text };
  readFormulaText(book.strings, book.references, { part, element });
  book.dependencies.useFormula(formula, use);
  return formula;
}
