import { type Box, middleOf, overlapX, overlapY, union } from "../../../../shared/geometry.ts";
import { best, last, splitWhere } from "../../../support/lists.ts";
import { isProse } from "../arrange/cues.ts";
import type { Block } from "../page.ts";

/** The blocks of one cell. */
export type Cell = Block[];
/** Its rows, each with an entry for every column, which is empty where the row has nothing. */
export type Table = Cell[][];

/** In ems: the widest gap between two rows of one table. */
const ROW_GAP = 3.5;
/** Rows in which it is looked for a row's columns. */
const LOOKBACK = 3;
/** In lines. Longer paragraphs side by side are a page's columns. */
const LONGEST_CELL = 6;

const sizeOf = (block: Block): number => block.lines[0].size;

/** Groups boxes that lie above one another, from the left. */
function stacks<T extends Box>(boxes: T[]): T[][] {
  const sorted = boxes.toSorted((a, b) => a.left - b.left);
  let reach = sorted[0].right;
  return splitWhere(sorted, (box) => {
    const isApart = box.left >= reach;
    reach = Math.max(reach, box.right);
    return isApart;
  });
}

/** Reading order goes through a table row by row, so a row is a stretch of blocks that lie level. */
function rowsOf(blocks: Block[]): Cell[][] {
  const bands: { box: Box; blocks: Block[] }[] = [];
  for (const block of blocks) {
    const band = { box: block as Box, blocks: [block] };
    const isLevel = ({ box }: { box: Box }): boolean => overlapY(box, band.box) > 0.3 * sizeOf(block);
    while (bands.length > 0 && isLevel(last(bands))) {
      const [before] = bands.splice(-1);
      band.blocks = [...before.blocks, ...band.blocks];
      band.box = union([before.box, band.box]);
    }
    bands.push(band);
  }
  return bands.flatMap((band) => {
    const cells = stacks(band.blocks).map((cell) => cell.sort((a, b) => a.top - b.top));
    const columns = cells.filter(
      (cell) => cell.some(isProse) && cell.flatMap(({ lines }) => lines).length > LONGEST_CELL,
    );
    if (columns.length < 2) return [cells];
    return cells.flatMap(rowsOf);
  });
}

function linesUp(a: Cell, b: Cell): boolean {
  const [one, other] = [a, b].map(union);
  const near = (edge: (box: Box) => number): boolean => Math.abs(edge(one) - edge(other)) < 0.6 * sizeOf(a[0]);
  return near(({ left }) => left) || near(({ right }) => right) || near(middleOf);
}

function continuesTable(row: Cell[], table: Cell[][]): boolean {
  const gap = union(row.flat()).top - union(last(table).flat()).bottom;
  const size = sizeOf(row[0][0]);
  if (gap < -0.5 * size || gap > ROW_GAP * size || table[0].length < 2) return false;
  const earlier = table.slice(-LOOKBACK).filter(({ length }) => length > 1);
  const under = (cell: Cell, cells: Cell[]): Cell[] => cells.filter((other) => overlapX(union(other), union(cell)) > 0);
  if (row.length === 1) return earlier.some((cells) => under(row[0], cells).length === 1) && gap < size;
  const aligned = row.filter((cell) => earlier.some((cells) => cells.some((other) => linesUp(cell, other))));
  const isOneToOne = row.length === last(table).length && row.every((cell) => under(cell, last(table)).length === 1);
  return aligned.length > Math.max(1, row.length / 2) || isOneToOne;
}

function inColumns(rows: Cell[][]): Table {
  const most = Math.max(...rows.map(({ length }) => length));
  const columns = stacks(rows.filter(({ length }) => length === most).flatMap((row) => row.map(union))).map(union);
  // A column may be empty in all of the fullest rows.
  for (const box of rows.flat().map(union))
    if (columns.every((column) => overlapX(column, box) <= 0)) columns.push(box);
  columns.sort((a, b) => a.left - b.left);
  return rows.map((row) => {
    const placed = Map.groupBy(row, (cell) => best(columns, (column) => overlapX(column, union(cell))));
    return columns.map((column) => placed.get(column)?.flat() ?? []);
  });
}

/** Finds the tables, with or without rules, among blocks in reading order. A lone row of cells is one too. */
export function findTables(blocks: Block[]): Table[] {
  return splitWhere(rowsOf(blocks), (row, table) => !continuesTable(row, table))
    .map((rows) => rows.slice(0, rows.findLastIndex(({ length }) => length > 1) + 1))
    .filter((rows) => rows.length > 0)
    .map(inColumns);
}
