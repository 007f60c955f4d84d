import { CsvError, type Options, parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { Failure } from "../../../shared/errors.ts";
import { sum } from "../../support/lists.ts";

export interface Row {
  /** Where it begins, counted from 1. */
  line: number;
  /** Trimmed. */
  cells: string[];
}

/** Empty rows are left out. */
export interface Table {
  rows: Row[];
  separator?: string;
  /** Its name, in a workbook. */
  sheet?: string;
}

/** What a spreadsheet would run, behind any apostrophes of the text's own. */
const FORMULA = /^'*\s*[=+\-@＝＋－＠]/;
const SEPARATORS = ["\t", ";", ","];
const SAMPLE_ROWS = 200;

/** UTF-8 with the mark that Excel needs. Text that could be taken for a formula gets a leading apostrophe. */
export function toCsv(rows: (string | number)[][]): string {
  return stringify(rows, {
    bom: true,
    record_delimiter: "windows",
    quoted_match: /[;\t\r\n]/,
    cast: { string: (text) => (FORMULA.test(text) ? `'${text}` : text) },
  });
}

function unguarded(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}

/** The rows that could be read, and whether a cell broke the rules of quoting after them. */
function split(text: string, delimiter: string, options: Options = {}): { rows: Row[]; brokenLine?: number } {
  const rows: Row[] = [];
  let line = 1;
  const take = (cells: string[]): undefined => {
    if (cells.some((cell) => cell.trim())) rows.push({ line, cells });
    line += cells.join("").split("\n").length;
  };
  try {
    parse(text, { delimiter, record_delimiter: "\n", relax_column_count: true, on_record: take, ...options });
    return { rows };
  } catch (error) {
    if (error instanceof CsvError) return { rows, brokenLine: line };
    throw error;
  }
}

/** Spreadsheets quote by the rules. People put spaces around quotes, and OmegaT's tab-separated files have no quoting. */
function rowsOf(text: string, separator: string, to?: number): ReturnType<typeof split> {
  const strict = split(text, separator, { to });
  if (!strict.brokenLine) return strict;
  return split(text, separator, separator === "\t" ? { to, quote: false } : { to, relax_quotes: true, ltrim: true });
}

/** Whether a stray quote, closed by a later one or by an inch mark, has made one cell of what were rows. */
function swallowsRows({ cells }: Row, separator: string): boolean {
  // A note may have several lines, but there a separator is punctuation, with a space after it.
  const isRow = (line: string): boolean =>
    line.includes(separator) && line.split(separator, 2).every((cell) => /^\S.*\p{L}/u.test(cell));
  return cells.some((cell, column) => {
    const lines = cell.split("\n");
    if (lines.length === 1) return false;
    if (column < 2) return lines.slice(column).some((line) => line.includes(separator));
    return lines.slice(1).every((line) => isRow(line) || line === "") && cell.includes(separator);
  });
}

/** The share of rows that a separator splits. One with a space after it is more likely punctuation. */
function fitness(text: string, separator: string): number {
  const { rows, brokenLine } = rowsOf(text, separator, SAMPLE_ROWS);
  if (brokenLine) return text.includes(separator) ? Number.MIN_VALUE : 0;
  const entries = rows.map(({ cells }) => cells).filter(([first]) => !first.startsWith("# "));
  const weight = (row: string[]): number =>
    row.length < 2 ? 0 : separator !== "\t" && row.slice(1).every((cell) => cell.startsWith(" ")) ? 0.6 : 1;
  return sum(entries.map(weight)) / Math.max(1, entries.length);
}

function separatorOf(text: string): string {
  const [first, second] = SEPARATORS.map((separator) => ({ separator, fit: fitness(text, separator) })).sort(
    (a, b) => b.fit - a.fit,
  );
  if (first.fit > 0 && first.fit === second.fit && first.separator !== "\t") {
    throw new Failure("unclearSeparator");
  }
  return first.separator;
}

export function readTable(content: string): Table {
  const text = content.replace(/\r\n?/g, "\n");
  const declared = /^"?sep=(.)"?[,;\t ]*\n/i.exec(text);
  const body = declared ? text.slice(declared[0].length - 1) : text;
  const separator = declared?.[1] ?? separatorOf(body);
  const { rows, brokenLine } = rowsOf(body, separator);
  // Spreadsheets end rows with CR LF, and the lines within a cell with LF alone.
  const endsAreMarked =
    rows.length > 1 && content.split("\r\n").filter((row) => /[^\s,;]/.test(row)).length === rows.length;
  const line = rows.find((row) => !endsAreMarked && swallowsRows(row, separator))?.line ?? brokenLine;
  if (line) throw new Failure("strayQuote", { line });
  return { separator, rows: rows.map((row) => ({ ...row, cells: row.cells.map((cell) => unguarded(cell.trim())) })) };
}
