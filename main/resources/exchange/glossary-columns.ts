import { Failure } from "../../../shared/errors.ts";
import type { TagPair } from "../../../shared/resources.ts";
import { countWords } from "../../language/writing.ts";
import { range } from "../../support/lists.ts";
import type { Row, Table } from "./csv.ts";
import { type Heading, headingReader, holdsTerms } from "./headings.ts";
import { baseLanguage, Sides } from "./language-tags.ts";

/** Which columns hold what, the best first. */
export interface Columns {
  sources: number[];
  targets: number[];
  notes: number[];
}

/** A table's entries, and how to read them. Without a header there are no headings. */
export interface Layout extends Columns {
  headings: Heading[];
  entries: Row[];
}

/** A header is looked for among this many filled rows. */
const HEAD_ROWS = 12;
const MOST_COLUMNS = 500;

const filled = ({ cells }: Row): number => cells.filter(Boolean).length;
const isComment = ({ cells }: Row): boolean => cells[0].startsWith("# ");

/**
 * Nothing, where the row is not a header. An entry such as "Deutsch, German" or "Quelle, source" says the same
 * thing twice, and so is none. Only the row where the table begins can be a header that does not fit.
 */
function namedColumns(headings: Heading[], pair: TagPair, begins: boolean): Columns | undefined {
  const having = (test: (heading: Heading) => unknown) => range(headings.length).filter((at) => test(headings[at]));
  const unnamed = (...roles: Heading["role"][]) =>
    roles.flatMap((wanted) => having(({ language, role }) => !language && role === wanted));
  const languages = having(({ language, role }) => language && holdsTerms(role));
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

/** Numbers, dates and codes such as T-001. Where they could be one of only two columns, they must all have one shape. */
function holdsCodes(cells: string[], isSpare: boolean): boolean {
  if (cells.every((cell) => /^[\d.]+$/.test(cell))) return true;
  if (!cells.every((cell) => /^\S*\d\S*$/.test(cell))) return false;
  return isSpare || (cells.length > 1 && new Set(cells.map((cell) => cell.replace(/\d+/g, "0"))).size === 1);
}

/** Without a header: source, target and note, leaving out columns that are empty or only identify the rows. */
function plainColumns(rows: Row[], pair: TagPair): Columns {
  const width = rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  const cellsIn = (column: number): string[] => rows.map(({ cells }) => cells[column]).filter(Boolean);
  const used = range(width).filter((column) => cellsIn(column).length > 0);
  const columns = used.filter((column) => !holdsCodes(cellsIn(column), used.length > 2));
  if (columns.length < 2) throw new Failure("noTermColumns");
  if (columns.length > 3) throw new Failure("unnamedColumns", { count: columns.length, ...pair });
  return { sources: [columns[0]], targets: [columns[1]], notes: columns.slice(2) };
}

/** A sentence that its commas have cut into cells, or one that has none. */
function isProse({ cells }: Row): boolean {
  const texts = cells.filter(Boolean);
  const words = countWords(texts.slice(0, 2).join(" "));
  const endsSentence = /[.!?]$/.test(texts.at(-1) ?? "");
  return words >= (texts.length === 1 ? 4 : endsSentence ? 5 : 9);
}

export function layoutOf({ rows, separator }: Table, pair: TagPair): Layout {
  if (rows.some((row) => filled(row) > MOST_COLUMNS)) throw new Failure("tooManyColumns", { most: MOST_COLUMNS });
  const readHeading = headingReader(pair);
  const wide = rows.filter((row) => filled(row) > 1);
  const start = wide.findIndex((row) => !isComment(row));
  for (const [index, header] of wide.slice(0, Math.max(0, start) + HEAD_ROWS).entries()) {
    const headings = header.cells.map((cell) => readHeading(cell.replace(/^#\s*/, "")));
    const columns = namedColumns(headings, pair, index === start);
    if (!columns) continue;
    const isEntry = (row: Row): boolean =>
      row.line > header.line && row.cells.join() !== header.cells.join() && !(filled(row) === 1 && isComment(row));
    return { ...columns, headings, entries: rows.filter(isEntry) };
  }
  const prose = rows.filter((row) => !isComment(row) && isProse(row));
  if (2 * prose.length > rows.length) throw new Failure("glossaryIsProse", { line: prose[0].line, ...pair });
  // OmegaT's files have tabs, no header, and comments anywhere. In other tables "# of pages" may be a term.
  const entries = rows.filter(({ cells, line }) =>
    separator === "\t" ? !cells[0].startsWith("#") : line >= wide[start]?.line,
  );
  return {
    ...plainColumns(
      entries.filter((row) => filled(row) > 1),
      pair,
    ),
    headings: [],
    entries,
  };
}
