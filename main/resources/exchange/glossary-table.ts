import { Failure } from "../../../shared/errors.ts";
import type { TagPair, Term } from "../../../shared/resources.ts";
import { range } from "../../support/lists.ts";
import type { Table } from "./csv.ts";
import { type Heading, headingReader } from "./headings.ts";
import { baseLanguage, Sides } from "./language-tags.ts";
import { oneLine } from "./xml.ts";

/** Which columns hold what, the best first. */
interface Columns {
  sources: number[];
  targets: number[];
  notes: number[];
}

/** A header is looked for among this many filled rows. */
const HEAD_ROWS = 12;
const MOST_COLUMNS = 500;

function filled(row: string[]): number {
  return row.filter(Boolean).length;
}

/**
 * Nothing, where the row is not a header. An entry such as "Deutsch, German" or "Quelle, source" says the same
 * thing twice, and so is none. Only the row where the table begins can be a header that does not fit.
 */
function namedColumns(headings: Heading[], pair: TagPair, begins: boolean): Columns | undefined {
  const having = (test: (heading: Heading) => unknown) => range(headings.length).filter((at) => test(headings[at]));
  const unnamed = (...roles: Heading["role"][]) =>
    roles.flatMap((wanted) => having(({ language, role }) => !language && role === wanted));
  const languages = having(({ language, role }) => language && role !== "note" && role !== "other");
  const tagOf = (column: number): string => headings[column].language ?? "";
  const sides = new Sides(pair);
  const sources = sides.pick("from", languages, tagOf);
  const targets = sides.pick("to", languages, tagOf);
  const notes = having(({ role }) => role === "note");
  if (sources.length > 0 && targets.length > 0) return { sources, targets, notes };

  const count = new Set(languages.map((column) => baseLanguage(tagOf(column)))).size;
  const spare = unnamed("source", "term", "target");
  if (begins && count === 1 && spare.length === 1) {
    if (sources.length > 0) return { sources, targets: spare, notes };
    if (targets.length > 0) return { sources: spare, targets, notes };
  }
  const [source] = unnamed("source", "term");
  const [target] = unnamed("target");
  if (source !== undefined && target !== undefined) return { sources: [source], targets: [target], notes };
  const halfNamed = languages.length === 1 && [...sources, ...targets].some((column) => headings[column].bare);
  if (begins && (count > 1 || halfNamed)) throw sides.nothingFound("columns headed");
  return undefined;
}

/** Without a header: source, target and note, leaving out columns that are empty or only count the rows. */
function plainColumns(rows: string[][], pair: TagPair): Columns {
  const worded = new Set<number>();
  for (const row of rows) {
    for (const [column, cell] of row.entries()) if (/[^\d.]/.test(cell)) worded.add(column);
  }
  const columns = [...worded].sort((a, b) => a - b);
  if (columns.length < 2) {
    throw new Failure("noTermColumns");
  }
  if (columns.length > 3) {
    throw new Failure("unnamedColumns", { count: columns.length, from: pair.from, to: pair.to });
  }
  return { sources: [columns[0]], targets: [columns[1]], notes: columns.slice(2) };
}

function termsIn(rows: string[][], { sources, targets, notes }: Columns): Term[] {
  return rows.flatMap((row) => {
    const cells = (columns: number[]): string[] => columns.map((column) => row[column]).filter(Boolean);
    const [target] = cells(targets);
    const note = cells(notes).join("\n");
    if (!target) return [];
    return cells(sources).map((source) => ({
      source: oneLine(source),
      target: oneLine(target),
      ...(note && { note }),
    }));
  });
}

export function termsOfTable({ rows, separator }: Table, pair: TagPair): Term[] {
  if (rows.some((row) => filled(row) > MOST_COLUMNS)) throw new Failure("tooManyColumns", { most: MOST_COLUMNS });
  const readHeading = headingReader(pair);
  const table = rows.filter((row) => filled(row) > 1);
  const start = table.findIndex(([first]) => !first.startsWith("# "));
  for (const [index, row] of table.slice(0, Math.max(0, start) + HEAD_ROWS).entries()) {
    const headings = row.map((cell) => readHeading(cell.replace(/^#\s*/, "")));
    const columns = namedColumns(headings, pair, index === start);
    if (!columns) continue;
    const entries = table.slice(index + 1).filter((other) => other.join() !== row.join());
    return termsIn(entries, columns);
  }
  // OmegaT's files have tabs, no header, and comments anywhere. In other tables "# of pages" may be a term.
  const entries = separator === "\t" ? table.filter(([first]) => !first.startsWith("#")) : table.slice(start);
  return termsIn(entries, plainColumns(entries, pair));
}
