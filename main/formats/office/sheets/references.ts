import { parseA1Ref, parseStructRef, type ReferenceIdentifier } from "@borgar/fx/xlsx";
import { type Area, areaOf, Cells } from "./cells.ts";

export interface Formula {
  text: string;
  sheet?: Sheet;
  /** The cells that share it. It is written for the first of them. */
  reach?: Area;
}

/** A cell that holds a string, a formula or both. */
export interface Cell {
  value?: string;
  formula?: Formula;
}

export class Sheet {
  readonly cells = new Cells<Cell>();
  /** Cells whose text a formula puts together, or which hold a wildcard. What they are compared with must stay. */
  readonly irregular = new Cells<true>();
}

export interface Table {
  sheet: Sheet;
  area: Area;
  columns: string[];
}

export interface Range {
  sheet: Sheet;
  area: Area;
}

/** What the references in a workbook's formulas lead to. The keys are in lower case. */
export class References {
  readonly sheets = new Map<string, Sheet>();
  readonly tables = new Map<string, Table>();
  /** A name may have a formula for each sheet. */
  readonly names = new Map<string, Formula[]>();

  resolve(
    { kind, value }: ReferenceIdentifier,
    from: Formula,
  ): { ranges: Range[]; formulas: Formula[]; isForeign: boolean } {
    if (kind === "table") {
      const { table = "", columns = [], workbookName } = parseStructRef(value) ?? {};
      return { ranges: this.#columns(table, columns, from), formulas: [], isForeign: !!workbookName };
    }
    const reference = parseA1Ref(value);
    const isForeign = !reference || (!!reference.workbookName && reference.workbookName !== "0");
    if (!reference || isForeign) return { ranges: [], formulas: [], isForeign };
    if ("name" in reference) {
      const formulas = this.names.get(reference.name.toLowerCase()) ?? [];
      return { ranges: this.#columns(reference.name, [], from), formulas, isForeign };
    }
    const { sheetName, range } = reference;
    const sheet = sheetName ? this.sheets.get(sheetName.toLowerCase()) : from.sheet;
    // A reference across sheets, or in a name that has no sheet, may mean any.
    const sheets = sheet ? [sheet] : [...this.sheets.values()];
    return { ranges: sheets.map((one) => ({ sheet: one, area: areaOf(range, from.reach) })), formulas: [], isForeign };
  }

  #columns(name: string, columns: string[], from: Formula): Range[] {
    const tables = name
      ? [this.tables.get(name.toLowerCase()) ?? []].flat()
      : [...this.tables.values()].filter(({ sheet }) => sheet === from.sheet);
    return tables.map(({ sheet, area, columns: own }) => {
      const places = columns.map((column) => own.findIndex((one) => one.toLowerCase() === column.toLowerCase()));
      if (places.length === 0 || places.includes(-1)) return { sheet, area };
      return {
        sheet,
        area: { ...area, left: area.left + Math.min(...places), right: area.left + Math.max(...places) },
      };
    });
  }
}
