import { type Box, heightOf, union, widthOf } from "../../../../shared/geometry.ts";
import { last } from "../../../support/lists.ts";
import { inReadingOrder } from "../arrange/order.ts";
import { ASCENT, DESCENT } from "../page.ts";
import { type Item, isText, type Picture, type Rule, type Side, type Table, type Text } from "./items.ts";
import { naturalWidthOf, withWordsWhole } from "./measures.ts";

export type Across = Pick<Box, "left" | "right">;

/** What follows one after another in Word. Its box is where it stood in the PDF. */
interface Placed extends Box {
  /** The room above it, in points. */
  gap: number;
  /** The column or cell that it lies in. */
  within: Across;
}

/** Texts that share a line are divided by tabs. */
export interface Line extends Placed {
  kind: "paragraph";
  texts: Text[];
}

export interface GridCell {
  nodes: Node[];
  column: number;
  rowSpan: number;
  columnSpan: number;
  borders: Side[];
  ground?: string;
}

export interface Grid extends Placed {
  kind: "grid";
  xs: number[];
  rows: { height: number; cells: GridCell[] }[];
  hasHeader: boolean;
  /** Set where it only holds things side by side. */
  isLayout: boolean;
}

export interface Columns extends Placed {
  kind: "columns";
  columns: (Across & { nodes: Node[] })[];
}

export type Node = Line | Grid | Columns | (Placed & Picture) | (Placed & Rule);

/** In points. */
export const CELL_MARGIN = 2;
const OVERLAP = 2;
const SHORTEST_COLUMNS = 70;

/** The box of a text's lines as Word stacks them, with the leading that it puts above and below the letters. */
function outerOf(item: Item): Box {
  if (item.kind !== "text") return item;
  const top = item.top - 0.8 * (item.pitch - (ASCENT + DESCENT) * item.size);
  return { left: item.left, right: item.right, top, bottom: top + item.lineCount * item.pitch };
}

/** Cuts a list wherever all that comes before ends where the rest begins. */
function cutInOrder(items: Item[], start: "top" | "left", end: "bottom" | "right"): Item[][] {
  const starts = items.map((item) => item[start]);
  for (let at = starts.length - 2; at >= 0; at--) starts[at] = Math.min(starts[at], starts[at + 1]);
  const parts: Item[][] = [];
  let reach = Number.NEGATIVE_INFINITY;
  for (const [index, item] of items.entries()) {
    if (reach <= starts[index] + OVERLAP) parts.push([]);
    last(parts).push(item);
    reach = Math.max(reach, item[end]);
  }
  return parts;
}

function gridOf(table: Table): Omit<Grid, keyof Placed> {
  const rows: Grid["rows"] = table.ys.slice(1).map((bottom, row) => ({ height: bottom - table.ys[row], cells: [] }));
  for (const cell of table.cells.toSorted((a, b) => a.column - b.column)) {
    const nodes = flowOf(cell.items, { left: cell.left + CELL_MARGIN, right: cell.right - CELL_MARGIN }, cell.top);
    rows[cell.row].cells.push({ ...cell, nodes });
  }
  return { kind: "grid", xs: table.xs, rows, hasHeader: table.hasHeader, isLayout: false };
}

function nodesOfItem(item: Item, within: Across): Node[] {
  const placed = { ...outerOf(item), gap: 0, within };
  if (item.kind === "text") return [{ ...placed, kind: "paragraph", texts: [withWordsWhole(item, widthOf(within))] }];
  if (item.kind === "table") return [{ ...placed, ...gridOf(item) }];
  if (item.kind === "rule" || item.labels.length === 0) return [{ ...item, ...placed }];
  const [first] = item.labels;
  const size = Math.min(8, first.size);
  const spans = item.labels.flatMap((label, index) => {
    const style = { ...label.spans[0].style, size, bold: false, ink: { opacity: 1 }, rule: undefined };
    const own = label.spans.map((span) => ({ ...span, style }));
    return [{ text: (index > 0 ? " · " : "") + (label.marker ? `${label.marker.text} ` : ""), style }, ...own];
  });
  const box = {
    ...within,
    left: Math.min(item.left, within.right - widthOf(within) / 2),
    top: item.bottom,
    bottom: item.bottom,
  };
  const key: Text = {
    ...first,
    ...box,
    spans,
    size,
    pitch: size,
    lineCount: 1,
    align: "left",
    firstIndent: 0,
    marker: undefined,
    structure: undefined,
    id: undefined,
    continues: undefined,
  };
  return [
    { ...item, ...placed },
    { ...placed, ...box, kind: "paragraph", texts: [key] },
  ];
}

/** Whether short texts still have room beside each other once they are translated. */
function fitsOneLine(parts: Item[][], within: Across): boolean {
  const texts = parts.flat().filter(isText);
  if (
    texts.length !== parts.length ||
    parts.some(({ length }) => length > 1) ||
    texts.slice(1).some(({ marker }) => marker)
  )
    return false;
  if (texts.some(({ isLeader }) => isLeader)) return true;
  const worded = texts.every(({ lineCount }) => lineCount === 1);
  return (
    worded &&
    texts.every(
      (text, at) => text.left + naturalWidthOf(text) < (texts[at + 1]?.left ?? within.right + 0.1 * widthOf(text)) + 1,
    )
  );
}

function sideBySide(parts: Item[][], within: Across, isPage: boolean): Node {
  const boxes = parts.map(union);
  const placed = { ...union(parts.flat().map(outerOf)), gap: 0, within };
  if (fitsOneLine(parts, within)) return { ...placed, kind: "paragraph", texts: parts.flat().filter(isText) };
  const isColumn = (part: Item[]): boolean => part.some((item) => isText(item) && item.isProse && item.lineCount > 2);
  const areAlike = Math.max(...boxes.map(widthOf)) < 1.5 * Math.min(...boxes.map(widthOf));
  if (isPage && areAlike && heightOf(placed) > SHORTEST_COLUMNS && parts.every(isColumn)) {
    const columns = boxes.map(({ left, right }, at) => ({
      left: at === 0 ? within.left : left,
      right: at === boxes.length - 1 ? within.right : right,
    }));
    return {
      ...placed,
      kind: "columns",
      columns: columns.map((column, at) => ({ ...column, nodes: flowOf(parts[at], column, placed.top) })),
    };
  }
  // What is set to the right gets the room on its left, prose keeps a gutter, and all else gets the room on its right.
  const edges = boxes.slice(1).map((box, at) => {
    const isSetRight = parts[at + 1].every((item) => isText(item) && item.align !== "left" && item.align !== "justify");
    const needsGutter = isSetRight || isColumn(parts[at]);
    return needsGutter ? (boxes[at].right + box.left) / 2 : Math.max(boxes[at].right, box.left - CELL_MARGIN);
  });
  const xs = [within.left - CELL_MARGIN, ...edges, Math.max(within.right, last(boxes).right) + CELL_MARGIN];
  const cells = parts.map((part, column) => {
    const nodes = flowOf(part, { left: xs[column] + CELL_MARGIN, right: xs[column + 1] - CELL_MARGIN }, placed.top);
    return { nodes, column, rowSpan: 1, columnSpan: 1, borders: [] };
  });
  return { ...placed, kind: "grid", xs, rows: [{ height: 0, cells }], hasHeader: false, isLayout: true };
}

function nodesOf(items: Item[], within: Across, isPage: boolean): Node[] {
  return cutInOrder(items, "top", "bottom").flatMap((band) => {
    if (band.length === 1) return nodesOfItem(band[0], within);
    const inOrder = cutInOrder(band, "left", "right");
    const parts =
      inOrder.length > 1
        ? inOrder
        : cutInOrder(
            band.toSorted((a, b) => a.left - b.left),
            "left",
            "right",
          );
    if (parts.length > 1) return [sideBySide(parts, within, isPage)];
    // They interlock. Without the first, the others may not.
    return [...nodesOfItem(band[0], within), ...nodesOf(band.slice(1), within, isPage)];
  });
}

/** Word joins tables that touch, so rows of one form are better one table. */
function withRowsJoined(nodes: Node[]): Node[] {
  const joined: Node[] = [];
  for (const node of nodes) {
    const before = joined.at(-1);
    const isLayout = (one: Node | undefined): one is Grid => one?.kind === "grid" && one.isLayout;
    if (
      isLayout(before) &&
      isLayout(node) &&
      before.xs.length === node.xs.length &&
      before.xs.every((x, at) => Math.abs(x - node.xs[at]) < 3)
    ) {
      for (const { nodes: own } of node.rows[0].cells) own[0].gap += node.gap;
      before.rows.push(...node.rows);
      before.bottom = node.bottom;
    } else joined.push(node);
  }
  return joined;
}

/** Puts items that stand anywhere in a region one after another. Only a page can have Word's own columns. */
export function flowOf(items: Item[], within: Across, top: number, isPage = false): Node[] {
  const nodes = nodesOf(
    inReadingOrder(items, (item) => isText(item) && item.isProse),
    within,
    isPage,
  );
  let reach = top;
  for (const node of nodes) {
    node.gap = Math.max(0, node.top - reach);
    reach = Math.max(reach, node.bottom);
  }
  return withRowsJoined(nodes);
}
