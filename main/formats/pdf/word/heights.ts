import { heightOf, widthOf } from "../../../../shared/geometry.ts";
import { sum } from "../../../support/lists.ts";
import { CELL_MARGIN, type Grid, type Node } from "./flow.ts";
import { indentsOf } from "./indents.ts";
import { lineCountOf } from "./measures.ts";

/** How much the room between paragraphs, and the type, are reduced. */
export interface Squeeze {
  gaps: number;
  type: number;
}

/** From the mildest. Room goes before size. */
export const SQUEEZES: Squeeze[] = [
  { gaps: 1, type: 1 },
  { gaps: 0.8, type: 1 },
  { gaps: 0.6, type: 1 },
  { gaps: 0.45, type: 1 },
  { gaps: 0.45, type: 0.95 },
  { gaps: 0.45, type: 0.9 },
  { gaps: 0.4, type: 0.85 },
];

/** A table's empty room gives way less than the room between paragraphs, since it is there to be written in. */
export const leastHeightOf = (height: number, { gaps }: Squeeze): number => (height * (1 + gaps)) / 2;

function heightOfGrid({ rows }: Grid, squeeze: Squeeze): number {
  const heights = rows.map(({ height }) => leastHeightOf(height, squeeze));
  const cells = rows.flatMap((row, top) => row.cells.map((cell) => ({ ...cell, top })));
  for (const { nodes, top, rowSpan } of cells.sort((a, b) => a.rowSpan - b.rowSpan)) {
    const lacking = estimatedHeight(nodes, squeeze) + CELL_MARGIN / 2 - sum(heights.slice(top, top + rowSpan));
    heights[top + rowSpan - 1] += Math.max(0, lacking);
  }
  return sum(heights) + 0.5 * rows.length;
}

function heightOfNode(node: Node, squeeze: Squeeze): number {
  if (node.kind === "grid") return heightOfGrid(node, squeeze);
  if (node.kind === "columns") return Math.max(...node.columns.map(({ nodes }) => estimatedHeight(nodes, squeeze)));
  if (node.kind !== "paragraph") return (heightOf(node) + 2) * squeeze.type;
  const { left, right } = indentsOf(node);
  const [text] = node.texts;
  const width = widthOf(node.within) - left - right - (text.marker?.width ?? 0);
  const notes = node.texts.flatMap(({ spans }) => spans.flatMap(({ footnote = [] }) => footnote));
  const noteHeights = notes.map((note) => note.pitch * (0.5 + lineCountOf(note, widthOf(node.within))));
  return (
    (lineCountOf(text, width / squeeze.type) * Math.max(...node.texts.map(({ pitch }) => pitch)) + sum(noteHeights)) *
    squeeze.type
  );
}

/** About how much room Word will give these, in points. */
export function estimatedHeight(nodes: Node[], squeeze: Squeeze): number {
  return sum(nodes.map((node) => node.gap * squeeze.gaps + heightOfNode(node, squeeze)));
}
