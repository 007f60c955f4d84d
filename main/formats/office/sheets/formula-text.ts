import { parseStructRef, tokenize } from "@borgar/fx/xlsx";
import { type StringPlace, spliceString, valueAt } from "../reading.ts";
import type { CellStrings } from "./cell-strings.ts";
import type { References } from "./references.ts";

export const stringOf = (literal: string): string => literal.slice(1, -1).replaceAll('""', '"');
export const literalOf = (value: string): string => `"${value.replaceAll('"', '""')}"`;

/** A column's name in a reference to a table, but not a section such as [#Totals]. */
const COLUMN = /\[(@?)((?:'.|[^[\]#'@])(?:'.|[^[\]'])*)\]/gs;

function withColumnsRenamed(reference: string, rename: (column: string) => string): string {
  return reference.replace(COLUMN, (whole, at: string, spelled: string) => {
    const column = spelled.replace(/'(.)/gs, "$1");
    const renamed = rename(column);
    if (renamed === column) return whole;
    const inner = `[${renamed.replace(/[[\]#'@]/g, "'$&")}]`;
    // Alone, a name with punctuation needs brackets of its own.
    const isAlone = reference.endsWith(whole) && !/[[\]]/.test(reference.slice(0, -whole.length));
    return at || (isAlone && /[^\p{L}\p{N}_ ]/u.test(renamed)) ? `[${at}${inner}]` : inner;
  });
}

/** Makes the strings in a formula, and the columns that it names, follow their translations. */
export function readFormulaText(strings: CellStrings, references: References, place: StringPlace): void {
  const formula = valueAt(place);
  if (!/["[]/.test(formula)) return;
  const tokens = tokenize(formula);
  for (const { type, value } of tokens) if (type === "string") strings.addLiteral(stringOf(value));
  spliceString(place, (writing) => {
    const headers = writing.once(references, () => {
      const columns = [...references.tables.values()].flatMap((table) => table.columns);
      return new Map(columns.map((column) => [column.toLowerCase(), column]));
    });
    const rename = (column: string): string => {
      const header = headers.get(column.toLowerCase());
      const target = header && strings.target(writing, header);
      return target && target !== header ? target : column;
    };
    return tokens
      .map(({ type, value }) => {
        if (type === "string") return literalOf(strings.target(writing, stringOf(value)));
        return type === "structured" && !parseStructRef(value)?.workbookName
          ? withColumnsRenamed(value, rename)
          : value;
      })
      .join("");
  });
}
