import { type Box, heightOf, union } from "../../../../shared/geometry.ts";
import { best, last, splitWhere } from "../../../support/lists.ts";

/** In rows. */
const LONGEST_BAND = 60;

/** Cuts at every gap that runs right through the items. */
function cut<T extends Box>(items: T[], low: "left" | "top"): { parts: T[][]; gaps: number[] } {
  const high = low === "left" ? "right" : "bottom";
  const sorted = items.toSorted((a, b) => a[low] - b[low]);
  const gaps: number[] = [];
  let reach = sorted[0][high];
  const parts = splitWhere(sorted, (item) => {
    const gap = item[low] - reach;
    reach = Math.max(reach, item[high]);
    return gap > 0 && gaps.push(gap) > 0;
  });
  return { parts, gaps };
}

/** A heading under columns that end level starts something new, though it lies under the first. */
function withoutTail<T extends Box>([first, ...others]: T[][], isProse: (item: T) => boolean): T[][] {
  const { bottom } = union(others.flat());
  const head = first.filter(({ top }) => top < bottom);
  const tail = first.filter(({ top }) => top >= bottom);
  const heading = best(tail, ({ top }) => -top);
  if (!heading || isProse(heading) || head.length === 0) return [first, ...others];
  const end = union(head).bottom;
  const line = heightOf(heading);
  const startsAnew = Math.abs(end - bottom) < 3 * line && heading.top - Math.max(end, bottom) > 0.7 * line;
  return startsAnew ? [head, ...others, tail] : [first, ...others];
}

/** The cells of a table's row, as opposed to a marker and its text, stand well apart. */
function cellsIn(row: Box[]): number {
  return 1 + cut(row, "left").gaps.filter((gap) => gap > 2 * heightOf(row[0])).length;
}

/** Reading order: columns of prose one after another, and otherwise row by row. */
export function inReadingOrder<T extends Box>(items: T[], isProse: (item: T) => boolean, depth = 0): T[] {
  if (items.length < 2 || depth > 24) return items;
  const deeper = (parts: T[][]): T[] => parts.flatMap((part) => inReadingOrder(part, isProse, depth + 1));
  const proseColumns = (group: T[]): T[][] => {
    // A column of markers or line numbers goes with the prose to its right.
    const { parts } = cut(group, "left");
    const columns = splitWhere(parts, (_, before) => before.flat().some(isProse)).map((column) => column.flat());
    return columns.filter((column) => column.some(isProse)).length > 1 ? columns : [];
  };
  const columns = proseColumns(items);
  if (columns.length > 0) return deeper(withoutTail(columns, isProse));
  const { parts: rows, gaps } = cut(items, "top");
  if (rows.length > 1) {
    // Paragraph gaps of two columns can meet by chance, so rows that are columns together stay together.
    const bandEnd = (first: number): number => {
      const isApart = (columns: number): boolean =>
        gaps[first] > 30 || (!rows[first].some(isProse) && cellsIn(rows[first]) > columns);
      let end = first + 1;
      // One column may begin with a table, and show its prose only further down.
      for (let next = end + 1; next <= Math.min(rows.length, first + LONGEST_BAND); next++) {
        const group = rows.slice(first, next).flat();
        const columns = proseColumns(group).length;
        if (columns > 0 && !isApart(columns)) end = next;
        else if (columns > 0 || end > first + 1 || !group.some(isProse) || cut(group, "left").gaps.length === 0) break;
      }
      return end;
    };
    const bands: T[][][] = [];
    for (let first = 0; first < rows.length; first += last(bands).length) bands.push(rows.slice(first, bandEnd(first)));
    return deeper(bands.length > 1 ? bands.map((band) => band.flat()) : rows);
  }
  const { parts } = cut(items, "left");
  if (parts.length > 1) return deeper(parts);
  const [[first, ...rest]] = rows;
  return deeper([[first], rest]);
}
