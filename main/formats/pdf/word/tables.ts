import {
  areaOf,
  type Box,
  centreOf,
  grow,
  heightOf,
  holds,
  overlapX,
  overlapY,
  union,
  widthOf,
} from "../../../../shared/geometry.ts";
import { last, range } from "../../../support/lists.ts";
import { CELL_MARGIN } from "./flow.ts";
import { type Cell, type Item, isText, type Side, type Table, type Text, textsIn, wordsOf } from "./items.ts";
import { edgesOf, isLevel, networksOf, ruleFinder, SLACK } from "./rulings.ts";

export interface Scenery {
  paper: Box;
  rules: Box[];
  groundOf(box: Box): string | undefined;
}

/** Word allows no more columns. */
const MOST_EDGES = 64;
/** In points. */
const SMALLEST = { width: 24, height: 8 };
/** A frame around more of the page than this is the page's border. */
const PAGE_BORDER = 0.45;
const SIDES: Side[] = ["top", "right", "bottom", "left"];

function edgeOf(box: Box, side: Side): Box {
  const at = box[side];
  return side === "top" || side === "bottom" ? { ...box, top: at, bottom: at } : { ...box, left: at, right: at };
}

/** `isOpen` says whether a cell goes on across its right or its lower edge. */
function cellsOf(xs: number[], ys: number[], isOpen: (edge: Box) => boolean): Omit<Cell, "items" | "borders">[] {
  const boxOf = (row: number, column: number, rows = 1, columns = 1): Box => ({
    left: xs[column],
    right: xs[column + columns],
    top: ys[row],
    bottom: ys[row + rows],
  });
  const taken = new Set<number>();
  const isFree = (row: number, column: number): boolean =>
    row < ys.length - 1 && column < xs.length - 1 && !taken.has(row * xs.length + column);
  return range(ys.length - 1).flatMap((row) =>
    range(xs.length - 1).flatMap((column) => {
      if (!isFree(row, column)) return [];
      let columnSpan = 1;
      let rowSpan = 1;
      while (isFree(row, column + columnSpan) && isOpen(edgeOf(boxOf(row, column + columnSpan), "left"))) columnSpan++;
      const goesOnIn = (below: number): boolean =>
        range(columnSpan).every((step) => {
          const box = boxOf(below, column + step);
          return (
            isFree(below, column + step) && isOpen(edgeOf(box, "top")) && (step === 0 || isOpen(edgeOf(box, "left")))
          );
        });
      while (goesOnIn(row + rowSpan)) rowSpan++;
      for (const down of range(rowSpan))
        for (const across of range(columnSpan)) taken.add((row + down) * xs.length + column + across);
      return [{ ...boxOf(row, column, rowSpan, columnSpan), row, column, rowSpan, columnSpan }];
    }),
  );
}

function tableOf(
  xs: number[],
  ys: number[],
  items: Item[],
  isOpen: (edge: Box) => boolean,
  isRuled: (edge: Box) => boolean,
  { groundOf }: Scenery,
): Table {
  const left = new Set(items);
  const cells = cellsOf(xs, ys, isOpen).map((cell) => ({
    ...cell,
    items: [...left].filter((item) => holds(cell, centreOf(item)) && left.delete(item)),
    borders: SIDES.filter((side) => isRuled(edgeOf(cell, side))),
    ground: groundOf(grow(cell, -1)),
  }));
  const firstRow = cells.filter(({ row }) => row === 0);
  const hasHeader =
    ys.length > 3 &&
    firstRow.every(({ rowSpan }) => rowSpan === 1) &&
    textsIn(firstRow.flatMap((cell) => cell.items)).some(({ structure }) => structure?.cell?.isHeader);
  return { kind: "table", left: xs[0], right: last(xs), top: ys[0], bottom: last(ys), xs, ys, cells, hasHeader };
}

const splitBy = (box: Box, items: Item[]): Record<"inside" | "outside", Item[]> => ({
  inside: items.filter((item) => holds(box, centreOf(item))),
  outside: items.filter((item) => !holds(box, centreOf(item))),
});

/** The rules of a network give a table its cells, also the empty and the merged ones. */
function withRuledTable(items: Item[], network: Box[], scenery: Scenery): Item[] {
  const whole = union(network);
  const level = network.filter(isLevel);
  const upright = network.filter((rule) => !isLevel(rule));
  if (level.length < 2 || upright.length < 1 || widthOf(whole) < SMALLEST.width || heightOf(whole) < SMALLEST.height)
    return items;
  const xs = edgesOf([whole.left, whole.right, ...upright.map((rule) => centreOf(rule)[0])], MOST_EDGES);
  const ys = edgesOf([whole.top, whole.bottom, ...level.map((rule) => centreOf(rule)[1])]);
  if (xs.length < 2 || ys.length < 2) return items;
  const { inside, outside } = splitBy({ left: xs[0], right: last(xs), top: ys[0], bottom: last(ys) }, items);
  const isRuled = ruleFinder(network);
  const table = tableOf(xs, ys, inside, (edge) => !isRuled(edge), isRuled, scenery);
  const isPageBorder = table.cells.length === 1 && areaOf(whole) > PAGE_BORDER * areaOf(scenery.paper);
  return isPageBorder ? items : [...outside, table];
}

/** The edges between a table's rows or columns, which lie just before each. Nothing if those do not follow each other. */
function edgesBefore(
  groups: Text[][],
  start: "left" | "top",
  end: "right" | "bottom",
  room: number,
): number[] | undefined {
  const boxes = groups.map(union);
  const edges = boxes.map(
    (box, at) => box[start] - Math.min(room, at > 0 ? Math.max(1, (box[start] - boxes[at - 1][end]) / 2) : room),
  );
  edges.push(union(boxes)[end] + room);
  return edges.every((edge, at) => at === 0 || edge > edges[at - 1] + SLACK) ? edges : undefined;
}

/** Makes a table of texts that the page's structure has put in rows and columns. */
function withAlignedTable(items: Item[], texts: Text[], scenery: Scenery): Item[] {
  const by = (place: "row" | "column"): Text[][] =>
    [...Map.groupBy(texts, ({ structure }) => structure?.cell?.[place] ?? 0)]
      .sort(([a], [b]) => a - b)
      .map(([, own]) => own);
  const rows = by("row");
  const columns = by("column");
  const isShared = (text: Text): boolean => rows.some((row) => row.length > 1 && row.includes(text));
  const own = columns.map((column) => (column.some(isShared) ? column.filter(isShared) : column));
  const ys = edgesBefore(rows, "top", "bottom", 3);
  const xs = edgesBefore(own, "left", "right", CELL_MARGIN);
  if (!xs || !ys || rows.length < 2 || columns.length < 2 || xs.length > MOST_EDGES) return items;
  const whole = grow(union(texts), CELL_MARGIN, 3);
  // A column that is set to the right, or centred, gets its room on the left.
  for (let at = 1; at < own.length; at++)
    if (own[at].every(({ align }) => align === "right" || align === "centre"))
      xs[at] = Math.min(xs[at], (union(own[at - 1]).right + xs[at]) / 2);
  const across = scenery.rules.filter(
    (rule) => isLevel(rule) && holds(whole, centreOf(rule)) && overlapX(rule, whole) > 0.8 * widthOf(rule),
  );
  xs[0] = Math.min(xs[0], whole.left);
  // The last column's translation may need the room beside it.
  const beside = items
    .filter((item) => item.left >= whole.right && overlapY(item, whole) > 0)
    .map(({ left }) => left - CELL_MARGIN);
  const isSetLeft =
    last(own).some(({ align }) => align === "left" || align === "justify") &&
    last(own).every((text) => /\p{L}{3}/u.test(wordsOf(text)));
  const room = isSetLeft ? Math.min(union(items).right, ...beside) : whole.right;
  xs[xs.length - 1] = Math.max(whole.right, room, union(across).right);
  const { inside, outside } = splitBy({ left: xs[0], right: last(xs), top: ys[0], bottom: last(ys) }, items);
  if (inside.some((item) => item.kind === "table" || (isText(item) && item.isLeader))) return items;
  const isCrossed = (edge: Box): boolean =>
    !isLevel(edge) &&
    inside.some((item) =>
      holds({ ...edge, left: item.left + SLACK, right: item.right - SLACK }, [edge.left, centreOf(item)[1]]),
    );
  const isRuled = ruleFinder(scenery.rules);
  return [...outside, tableOf(xs, ys, inside, isCrossed, (edge) => isLevel(edge) && isRuled(edge, 2 * SLACK), scenery)];
}

/** Puts the items that lie in tables into those. A table inside another's cell is made first. */
export function withTables(loose: Item[], scenery: Scenery): Item[] {
  const networks = networksOf(scenery.rules).sort((a, b) => areaOf(union(a)) - areaOf(union(b)));
  const ruled = networks.reduce<Item[]>((items, network) => withRuledTable(items, network, scenery), loose);
  const aligned = Map.groupBy(ruled.filter(isText), ({ structure }) => structure?.cell?.table);
  aligned.delete(undefined);
  return aligned.values().reduce<Item[]>(
    (items, texts) =>
      withAlignedTable(
        items,
        texts.filter((text) => items.includes(text)),
        scenery,
      ),
    ruled,
  );
}
