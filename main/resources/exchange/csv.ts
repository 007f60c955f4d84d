import { CsvError, type Options, parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { Failure } from "../../../shared/errors.ts";
import { sum } from "../../support/lists.ts";

export interface Table {
  separator: string;
  /** Trimmed cells. Empty rows are left out. */
  rows: string[][];
}

/** What a spreadsheet would run, behind any apostrophes of the text's own. */
const FORMULA = /^'*\s*[=+\-@＝＋－＠]/;
const SEPARATORS = ["\t", ";", ","];
const UNEVEN_ROWS = { relax_column_count: true, skip_empty_lines: true };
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

function split(text: string, delimiter: string, options: Options = {}): string[][] | CsvError {
  try {
    const rows: string[][] = parse(text, { delimiter, record_delimiter: "\n", ...UNEVEN_ROWS, ...options });
    return rows.filter((row) => row.some((cell) => cell.trim()));
  } catch (error) {
    if (error instanceof CsvError) return error;
    throw error;
  }
}

/** Spreadsheets quote by the rules. People put spaces around quotes, and OmegaT's tab-separated files have no quoting. */
function rowsOf(text: string, separator: string, to?: number): string[][] | CsvError {
  const strict = split(text, separator, { to });
  if (!(strict instanceof CsvError)) return strict;
  return split(text, separator, separator === "\t" ? { to, quote: false } : { to, relax_quotes: true, ltrim: true });
}

/** The share of rows that a separator splits. One with a space after it is more likely punctuation. */
function fitness(text: string, separator: string): number {
  const rows = rowsOf(text, separator, SAMPLE_ROWS);
  if (rows instanceof CsvError) return text.includes(separator) ? Number.MIN_VALUE : 0;
  const entries = rows.filter(([first]) => !first.startsWith("# "));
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
  const rows = rowsOf(body, separator);
  if (rows instanceof CsvError) throw new Failure("unclosedQuote");
  return { separator, rows: rows.map((row) => row.map((cell) => unguarded(cell.trim()))) };
}
