import { ColumnBreak, ImageRun, type IParagraphOptions, Paragraph, Table, TableCell, TableRow } from "docx";
import { heightOf, widthOf } from "../../../../shared/geometry.ts";
import { last } from "../../../support/lists.ts";
import { CELL_MARGIN, type Columns, type Grid, type GridCell, type Node } from "./flow.ts";
import { leastHeightOf, type Squeeze } from "./heights.ts";
import type { Picture, Side } from "./items.ts";
import { type Around, type Paragraphs, twips } from "./paragraphs.ts";

export type Content = Paragraph | Table;

const LINE = { style: "single", size: 4, color: "000000" } as const;
const NO_LINE = { style: "nil" } as const;
const SIDES: Side[] = ["top", "left", "bottom", "right"];
const PIXELS_PER_POINT = 96 / 72;

/** An empty paragraph that takes just so many points. Word needs one after a table. */
export const spacer = (height: number, options: IParagraphOptions = {}): Paragraph =>
  new Paragraph({ ...options, spacing: { ...options.spacing, line: Math.max(20, twips(height)), lineRule: "exact" } });

export function imageOf(picture: Picture, scale: number, isBehindText = false): ImageRun {
  const { bytes: data, type } = picture;
  const transformation = {
    width: widthOf(picture) * scale * PIXELS_PER_POINT,
    height: heightOf(picture) * scale * PIXELS_PER_POINT,
  };
  const corner = { relative: "page", offset: 0 } as const;
  const floating = { horizontalPosition: corner, verticalPosition: corner, behindDocument: true };
  return new ImageRun({ type, data, transformation, ...(isBehindText && { floating }) });
}

/** Turns a flow into Word's paragraphs and tables. */
export class Body {
  readonly #paragraphs: Paragraphs;
  readonly #squeeze: Squeeze;
  readonly #rightToLeft: boolean;

  constructor(paragraphs: Paragraphs, squeeze: Squeeze, rightToLeft: boolean) {
    this.#paragraphs = paragraphs;
    this.#squeeze = squeeze;
    this.#rightToLeft = rightToLeft;
  }

  contentOf(nodes: Node[], around: Around): Content[] {
    const gapOf = (node: Node): number => node.gap * this.#squeeze.gaps;
    return nodes.flatMap((node, index): Content[] => {
      if (node.kind === "columns") return this.#columnsOf(node, around);
      const next = nodes[index + 1];
      if (node.kind === "grid") {
        // A table has no room of its own above it, and gets that from the paragraph before.
        const needsSpacer = index === 0 ? gapOf(node) > 3 : nodes[index - 1].kind === "grid";
        return [...(needsSpacer ? [spacer(gapOf(node))] : []), this.#tableOf(node, around)];
      }
      const spacing = { before: twips(gapOf(node)), after: next?.kind === "grid" ? twips(gapOf(next)) : 0 };
      if (node.kind === "paragraph") return [this.#paragraphs.of(node, around, { spacing })];
      const { within } = node;
      const left = Math.max(0, node.left - within.left);
      const bidirectional = this.#rightToLeft || undefined;
      if (node.kind === "rule") {
        const indent = { left: twips(left), right: twips(Math.max(0, within.right - node.right)) };
        return [spacer(1, { spacing, indent, bidirectional, border: { bottom: { ...LINE, color: "808080" } } })];
      }
      const scale = Math.min(this.#squeeze.type, widthOf(within) / widthOf(node));
      const indent = { left: twips(Math.max(0, Math.min(left, widthOf(within) - scale * widthOf(node) - 1))) };
      return [new Paragraph({ spacing, indent, bidirectional, run: { size: 2 }, children: [imageOf(node, scale)] })];
    });
  }

  /** Running text finds its own way into the next column. Anything else ends its column. */
  #columnsOf({ columns }: Columns, around: Around): Content[] {
    return columns.flatMap(({ nodes }, at) => {
      const end = nodes.at(-1);
      const runsOn =
        !end || at === columns.length - 1 || end.kind === "rule" || (end.kind === "paragraph" && end.texts[0].isProse);
      return [...this.contentOf(nodes, around), ...(runsOn ? [] : [spacer(1, { children: [new ColumnBreak()] })])];
    });
  }

  #cellOf(
    { nodes, column, columnSpan, rowSpan, borders, ground }: GridCell,
    { xs }: Grid,
    height: number,
    around: Around,
  ): TableCell {
    const content = this.contentOf(nodes, { ...around, ground: ground ?? around.ground });
    const filler = nodes.length === 0 && height > 15 ? new Paragraph({}) : spacer(1);
    return new TableCell({
      children: nodes.length === 0 || last(nodes).kind === "grid" ? [...content, filler] : content,
      width: { size: twips(xs[column + columnSpan] - xs[column]), type: "dxa" },
      ...(columnSpan > 1 && { columnSpan }),
      ...(rowSpan > 1 && { rowSpan }),
      ...(ground && { shading: { type: "clear", fill: ground } }),
      ...(borders.length > 0 && {
        borders: Object.fromEntries(SIDES.map((side) => [side, borders.includes(side) ? LINE : NO_LINE])),
      }),
    });
  }

  #tableOf(grid: Grid, around: Around): Table {
    const { xs, within } = grid;
    const rows = grid.rows.map(({ height, cells }, index) => {
      const least = leastHeightOf(height, this.#squeeze);
      return new TableRow({
        ...(least > 0 && { height: { value: twips(least), rule: "atLeast" } }),
        ...(index === 0 && grid.hasHeader && { tableHeader: true }),
        children: cells.map((cell) => this.#cellOf(cell, grid, least, around)),
      });
    });
    return new Table({
      rows,
      layout: "fixed",
      columnWidths: xs.slice(1).map((x, at) => twips(x - xs[at])),
      width: { size: twips(last(xs) - xs[0]), type: "dxa" },
      indent: { size: twips(xs[0] - within.left), type: "dxa" },
      margins: { left: twips(CELL_MARGIN), right: twips(CELL_MARGIN) },
      borders: Object.fromEntries([...SIDES, "insideHorizontal", "insideVertical"].map((side) => [side, NO_LINE])),
      ...(this.#rightToLeft && { visuallyRightToLeft: true }),
    });
  }
}
