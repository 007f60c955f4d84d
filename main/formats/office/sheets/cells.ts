import { MAX_COLS, MAX_ROWS, parseA1Range, type RangeA1 } from "@borgar/fx/xlsx";
import { remember } from "../../../support/lists.ts";

/** Counted from 0, with both ends included. */
export interface Area {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

export const WHOLE_SHEET: Area = { top: 0, left: 0, bottom: MAX_ROWS, right: MAX_COLS };

/** `reach` is the area that shares the formula, over which its relative references move. */
export function areaOf({ top, left, bottom, right, $bottom, $right }: RangeA1, reach?: Area): Area {
  const rows = reach && !$bottom ? reach.bottom - reach.top : 0;
  const columns = reach && !$right ? reach.right - reach.left : 0;
  return { top: top ?? 0, left: left ?? 0, bottom: (bottom ?? MAX_ROWS) + rows, right: (right ?? MAX_COLS) + columns };
}

/** From a list of ranges such as "A1:B4 D7". */
export function areasIn(references: string | undefined): Area[] {
  return (references?.split(" ") ?? []).flatMap((reference) => {
    const range = parseA1Range(reference);
    return range ? [areaOf(range)] : [];
  });
}

export function around(areas: Area[]): Area | undefined {
  return areas.reduce<Area | undefined>(
    (all = areas[0], { top, left, bottom, right }) => ({
      top: Math.min(all.top, top),
      left: Math.min(all.left, left),
      bottom: Math.max(all.bottom, bottom),
      right: Math.max(all.right, right),
    }),
    undefined,
  );
}

interface Column<Cell> {
  rows: number[];
  cells: Cell[];
  /** For each purpose, where to go on from a cell that has been taken for it. */
  skips: Map<unknown, Int32Array>;
}

function firstFrom(rows: number[], row: number): number {
  let low = 0;
  for (let high = rows.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (rows[middle] < row) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Some cells of a sheet, found by area. They are added row by row. */
export class Cells<Cell> {
  readonly #columns = new Map<number, Column<Cell>>();

  add(row: number, column: number, cell: Cell): void {
    const { rows, cells } = remember(
      this.#columns,
      column,
      (): Column<Cell> => ({ rows: [], cells: [], skips: new Map() }),
    );
    rows.push(row);
    cells.push(cell);
  }

  #within({ left, right }: Area): Column<Cell>[] {
    if (left === right) return [this.#columns.get(left) ?? []].flat();
    return [...this.#columns].flatMap(([at, column]) => (at >= left && at <= right ? [column] : []));
  }

  hasAnyIn(area: Area): boolean {
    return this.#within(area).some(({ rows }) => rows[firstFrom(rows, area.top)] <= area.bottom);
  }

  /** Gives each cell once for a purpose, so that thousands of formulas over one range cost no more than one. */
  take(area: Area, purpose: unknown): Cell[] {
    const taken: Cell[] = [];
    for (const { rows, cells, skips } of this.#within(area)) {
      const skip = remember(skips, purpose, () => new Int32Array(rows.length));
      const passed: number[] = [];
      let at = firstFrom(rows, area.top);
      for (; rows[at] <= area.bottom; at = skip[at] || at + 1) {
        if (!skip[at]) taken.push(cells[at]);
        passed.push(at);
      }
      for (const one of passed) skip[one] = at;
    }
    return taken;
  }
}
