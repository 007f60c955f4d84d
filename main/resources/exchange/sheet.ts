import { posix } from "node:path";
import { unzipSync } from "fflate";
import { Failure } from "../../../shared/errors.ts";
import { enforce } from "../../../shared/limits.ts";
import type { Table } from "./csv.ts";
import { childrenOf, type Element, readXml, textOf } from "./xml.ts";

/** Past the limit on filled columns, so that this limit can still be named. */
const LAST_COLUMN = 1000;

function partsOf(workbook: Buffer): Record<string, Uint8Array | undefined> {
  let total = 0;
  try {
    return unzipSync(workbook, {
      filter({ name, originalSize }) {
        if (!/^xl\/.*\.(?:xml|rels)$/.test(name)) return false;
        total += originalSize;
        enforce("objectBytes", total);
        return true;
      },
    });
  } catch (error) {
    throw error instanceof Failure ? error : new Failure("isWorkbook");
  }
}

function each(part: Uint8Array | undefined, name: string, record: (element: Element) => void): void {
  if (part) readXml(Buffer.from(part.buffer, part.byteOffset, part.length), { open() {}, records: [name], record });
}

function all(part: Uint8Array | undefined, name: string): Element[] {
  const found: Element[] = [];
  each(part, name, (element) => found.push(element));
  return found;
}

/** Without formulas and the pronunciation of Japanese, and with the characters that Excel spells as `_x000D_`. */
function wordsIn(element: Element): string {
  const text = textOf(element, ({ name }) => (name === "rPh" || name === "f" ? "" : undefined));
  return text.replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16))).trim();
}

/** "AB12" is in column 27, counted from 0. */
const columnOf = (address: string): number =>
  [...address.replace(/\d+$/, "")].reduce((column, letter) => 26 * column + Number.parseInt(letter, 36) - 9, 0) - 1;

function cellsOf(row: Element, strings: string[]): string[] {
  const cells: string[] = [];
  let column = -1;
  for (const cell of childrenOf(row, "c")) {
    const { r: address, t: type } = cell.attributes;
    const value = wordsIn(cell);
    column = address ? columnOf(address) : column + 1;
    if (value === "" || column > LAST_COLUMN) continue;
    cells[column] = type === "s" ? strings[Number(value)] : type === "b" ? String(value === "1") : value;
  }
  return Array.from(cells, (cell) => cell ?? "");
}

/** The values on each visible sheet of an .xlsx workbook that has any. */
export function readSheets(workbook: Buffer): Table[] {
  const parts = partsOf(workbook);
  if (!parts["xl/workbook.xml"]) throw new Failure("isWorkbook");
  const relationships = all(parts["xl/_rels/workbook.xml.rels"], "Relationship").map(({ attributes }) => attributes);
  const strings: string[] = [];
  each(parts["xl/sharedStrings.xml"], "si", (item) => strings.push(wordsIn(item)));
  return all(parts["xl/workbook.xml"], "sheet").flatMap(({ attributes }) => {
    const [, id] = Object.entries(attributes).find(([name]) => name.endsWith(":id")) ?? [];
    const target = relationships.find(({ Id }) => Id === id)?.Target ?? "";
    if (/hidden/i.test(attributes.state ?? "")) return [];
    const rows: Table["rows"] = [];
    let line = 0;
    each(parts[posix.resolve("/xl", target).slice(1)], "row", (row) => {
      const cells = cellsOf(row, strings);
      line = Number(row.attributes.r ?? line + 1);
      if (cells.some(Boolean)) rows.push({ line, cells });
    });
    return rows.length > 0 ? [{ sheet: attributes.name, rows }] : [];
  });
}
