import type { SkippedRow, TagPair, Term } from "../../../shared/resources.ts";
import { countWords } from "../../language/writing.ts";
import { range } from "../../support/lists.ts";
import { checkTargetColumn, isReversed } from "./column-languages.ts";
import type { Row, Table } from "./csv.ts";
import { type Layout, layoutOf } from "./glossary-columns.ts";
import { holdsTerms } from "./headings.ts";
import { baseLanguage } from "./language-tags.ts";
import { BARRED, isNothing, listed, NO, readTermCell, UNTRANSLATABLE, YES } from "./term-cells.ts";

/** The terms that one row gives, or why it gives none. */
export interface Entry extends Omit<SkippedRow, "cause"> {
  terms: Term[];
  cause?: SkippedRow["cause"];
}

export interface TableReading {
  entries: Entry[];
  reversed: boolean;
  hasHeader?: boolean;
}

/** The longest names of laws and authorities have about this many words. */
const MOST_WORDS = 16;
/** A note counts as a status only if it is this and no more: "obsolete" may be said of either term. */
const ORDER = /^(?:forbidden|nonterm|do not (?:use|translate)|dnt|verboten|interdit)$/i;
/** A status is a few words, or a list of such. */
const STATUS_WORDS = 3;

/** A sentence, or a definition in the place of a translation. A compound may take several words to translate. */
function isRunningText(source: string, target: string): boolean {
  const [own, translated] = [source, target].map(countWords);
  return Math.max(own, translated) > MOST_WORDS || (translated > 2 * own + 4 && target.length > 2 * source.length);
}

/** The columns that may say something about a target column's term. memoQ repeats its fields after each term. */
function describing(target: number, { headings, sources, targets, notes }: Layout): number[] {
  if (headings.length === 0) return notes;
  const isTerm = (column: number): boolean =>
    [...sources, ...targets].includes(column) || (!!headings[column].language && holdsTerms(headings[column].role));
  const columns = range(headings.length);
  return columns.filter((column) => {
    const { language, text } = headings[column];
    if (isTerm(column)) return false;
    if (language) return baseLanguage(language) === baseLanguage(headings[target].language ?? language);
    const isPerTerm =
      text === "term info" || headings.some((other, at) => at !== column && text && other.text === text);
    return !isPerTerm || columns.findLast((before) => before < column && isTerm(before)) === target;
  });
}

/** Reads the rows of one layout. */
function rowReader(layout: Layout, separator: Table["separator"]): (row: Row) => Entry {
  const { headings, sources, targets, notes } = layout;
  const fields = new Map(targets.map((column) => [column, describing(column, layout)]));
  const roleOf = (column: number) => headings[column]?.role;
  const isMemoQ = headings.some(({ text }) => text === "term info");

  return ({ cells, line }) => {
    const at = (column: number): string => cells[column] ?? "";
    // memoQ marks a term's stem with these.
    const termAt = (column: number): string => (isMemoQ ? at(column).replace(/[|*]/g, "") : at(column));
    const isMarked = (column: number, role: string, status: RegExp): boolean =>
      (fields.get(column) ?? []).some((field) => {
        if (roleOf(field) === role) return YES.test(at(field)) || status.test(at(field));
        if (notes.includes(field)) return status.test(at(field)) && ORDER.test(at(field));
        return at(field)
          .split(";")
          .some((flag) => status.test(flag) && countWords(flag) <= STATUS_WORDS);
      });
    const skip = (cause: Entry["cause"]): Entry => ({ line, terms: [], cause });

    const isOverlong = headings.length > 0 && cells.slice(headings.length).some(Boolean);
    if (isOverlong && separator === "," && /\d,\d/.test(cells.join())) return skip("skippedDecimalComma");
    const [firstSource = "", firstTarget = ""] = [sources, targets].map((columns) => columns.map(termAt).find(Boolean));
    const own = sources.map((column) => readTermCell(termAt(column), firstTarget));
    const given = targets.map((column) => ({
      ...readTermCell(termAt(column), firstSource),
      language: headings[column]?.language,
      isBarred: isMarked(column, "forbidden", BARRED),
    }));
    const best = given.find(({ terms, isBarred }) => terms.length > 0 && !isBarred);
    const allowed = given.filter(({ language, isBarred }) => !isBarred && best && language === best.language);
    const avoided = (fields.get(targets[0]) ?? []).filter((field) => roleOf(field) === "forbidden").map(at);
    const forbidden = [
      ...given.flatMap((cell) => [...cell.forbidden, ...(cell.isBarred ? cell.terms : [])]),
      ...avoided.filter((cell) => ![YES, NO, BARRED].some((flag) => flag.test(cell))).flatMap(listed),
    ];
    const staysAsItIs = UNTRANSLATABLE.test(firstTarget) || isMarked(targets[0], "untranslatable", UNTRANSLATABLE);
    const remarks = [...[...own, ...allowed].map(({ remark }) => remark ?? ""), ...notes.map(at)];
    const note = remarks.filter((remark) => !isNothing(remark)).join("\n");

    const sourceTerms = own.flatMap(({ terms }) => terms);
    if (sourceTerms.length === 0) return skip("skippedNoSource");
    const found = sourceTerms.flatMap((source): Term[] => [
      ...(staysAsItIs ? [source] : allowed.flatMap(({ terms }) => terms)).map((target) => ({ source, target })),
      ...forbidden.map((target) => ({ source, target, forbidden: true })),
    ]);
    const terms = found.filter(({ source, target }) => !isRunningText(source, target));
    if (terms.length === 0) return skip(found.length > 0 ? "skippedSentence" : "skippedNoTarget");
    return { line, terms: terms.map((term) => ({ ...term, ...(note && { note }) })) };
  };
}

export async function entriesOf(table: Table, pair: TagPair): Promise<TableReading> {
  const stated = layoutOf(table, pair);
  const { entries, headings, sources, targets } = stated;
  const isNamed = [sources[0], targets[0]].some((column) => headings[column]?.language);
  const reversed = await isReversed(entries, [sources[0], targets[0]], pair, isNamed);
  const layout = reversed ? { ...stated, sources: targets, targets: sources } : stated;
  if (!isNamed) await checkTargetColumn(entries, layout.targets[0], pair);
  return { entries: entries.map(rowReader(layout, table.separator)), reversed, hasHeader: headings.length > 0 };
}
