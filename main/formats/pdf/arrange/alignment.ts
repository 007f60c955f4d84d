import { type Box, grow, middleOf, overlapX, union, widthOf } from "../../../../shared/geometry.ts";
import { Grid } from "../../../support/grid.ts";
import { last } from "../../../support/lists.ts";
import { type Alignment, type Block, type Line, textOf } from "../page.ts";
import { isProse } from "./cues.ts";
import type { Scenery } from "./scenery.ts";

function agree(lines: Line[], edge: (line: Line) => number, ems: number): boolean {
  const edges = lines.map(edge);
  return Math.max(...edges) - Math.min(...edges) < ems * lines[0].size * (lines[0].runs[0].seen ? 3 : 1);
}

function ofParagraph(block: Block, others: Block[]): Alignment {
  const { lines } = block;
  const { size } = block.lines[0];
  const wrapped = lines.slice(0, -1);
  // Two lines with an indent can line up at the middle or the right by chance.
  const indented =
    lines.length === 2 && Math.abs(lines[0].left - lines[1].left) < 3 * size && widthOf(last(lines)) > 12 * size;
  const isColumn = others.some(
    (other) => other !== block && other.lines.length > 2 && Math.abs(last(other.lines).left - block.left) < 0.1 * size,
  );
  const spread = (edge: (line: Line) => number): number => Math.max(...lines.map(edge)) - Math.min(...lines.map(edge));
  // Centred lines of nearly one length agree at their left too, but less well.
  const isRaggedLeft =
    !agree(lines, (line) => line.left, 0.25) || spread(({ left }) => left) > 0.15 * size + 2 * spread(middleOf);
  if (isRaggedLeft && !(indented && isColumn)) {
    if (agree(lines, middleOf, 0.15)) return "centre";
    const hangs = indented || (lines.length > 2 && agree(lines.slice(1), (line) => line.left, 0.1));
    if (!hangs && agree(lines, (line) => line.right, 0.1) && lines.length < 6) return "right";
  }
  const edge = Math.max(...wrapped.map((line) => line.right));
  const atEdge = (line: Line): boolean => Math.abs(line.right - edge) < (line.runs[0].seen ? 0.45 : 0.3) * size;
  const justified = (some: Line[]): boolean => some.filter(atEdge).length > 0.74 * some.length;
  const column = others
    .filter((other) => Math.abs(other.right - edge) < 3 * size)
    .flatMap((other) => other.lines.slice(0, -1));
  return justified(wrapped) && (wrapped.length > 2 || (column.length >= 3 && justified(column))) ? "justify" : "left";
}

/** A lone line shows its alignment only by its neighbours and by what encloses it. */
function ofLine(
  block: Block,
  others: Block[],
  { text, columns }: { text: Box; columns: Line[] },
  scenery: Scenery,
): Alignment {
  const [line] = block.lines;
  const { size } = line;
  const near = others.filter((other) => other !== block && other.role !== "marker");
  const stacked = near
    .flatMap((other) => other.lines)
    .filter(
      (other) =>
        overlapX(other, line) > 0 &&
        Math.abs(other.baseline - line.baseline) < 9 * size &&
        Math.abs(widthOf(other) - widthOf(line)) > 0.4 * size,
    );
  const votes = (edge: (other: Line) => number): number =>
    stacked.filter((other) => agree([line, other], edge, 0.1)).length;
  const left = votes((other) => other.left);
  const centre = votes(middleOf);
  const right = votes((other) => other.right);
  const walls = scenery.walls(line);
  const before = line.left - walls.left;
  const after = walls.right - line.right;
  const enclosed = widthOf(walls) < 0.95 * widthOf(scenery.page);
  if (block.role === "furniture" && line.left > middleOf(scenery.page) && text.right - line.right < size)
    return "right";
  const isNumber = (other: Block): boolean =>
    /^\d+$/.test(textOf(other.lines[0].runs)) && Math.abs(other.lines[0].baseline - line.baseline) < 0.2 * size;
  const numbered = near.some(
    (other) => other.right < line.left && other.right > line.left - 1.6 * size && isNumber(other),
  );
  const rim = scenery.walls(line, scenery.clutter.near(grow(line, 4 * size, 0)));
  const isInBubble =
    rim.left > walls.left && rim.right < walls.right && Math.abs(middleOf(rim) - middleOf(line)) < 0.5 * size;
  // The longest entry of a column that is flush left has little room on either side.
  const isCentredInCell = enclosed && Math.abs(before - after) < 0.35 * size && before > size && left <= centre + 1;
  if (!block.marker && (isInBubble || isCentredInCell)) return "centre";
  if (block.marker || numbered || (left > 0 && left >= Math.max(centre, right))) return "left";
  if (Math.abs(before - after) < Math.max(1, 0.25 * size) && before > 0.3 * size) return "centre";
  if (
    centre > Math.max(right, 0.15 * stacked.length) ||
    (!enclosed && Math.abs(middleOf(line) - middleOf(text)) < 0.4 * size && line.left > text.left + size)
  )
    return "centre";
  const figure = /^[^\p{L}]*\d[^\p{L}]*$/u.test(textOf(line.runs));
  if (!figure && columns.some((other) => agree([line, other], ({ left }) => left, 0.05))) return "left";
  if (right > 0 && (figure || widthOf(line) < 25 * size) && line.left > text.left + size) return "right";
  if (enclosed && after < size && before > after + size) return "right";
  const atMargin =
    text.right - line.right < 0.2 * size && scenery.page.right - line.right < text.left - scenery.page.left + 2 * size;
  return atMargin && line.left > text.left && line.left > middleOf(scenery.page) ? "right" : "left";
}

/** Works out how each block of one angle is aligned. */
export function alignBlocks(blocks: Block[], scenery: Scenery): void {
  const grid = new Grid(64, blocks);
  const text = union(blocks);
  const columns = blocks.filter(isProse).map(({ lines }) => last(lines));
  for (const block of blocks) {
    const { size } = block.lines[0];
    // A marker that grows does so away from its text.
    block.align =
      block.role === "marker"
        ? "right"
        : block.lines.length > 1
          ? ofParagraph(block, grid.near({ ...block, top: text.top, bottom: text.bottom }))
          : ofLine(block, grid.near(grow(block, 2 * size, 9 * size)), { text, columns }, scenery);
    // Justified lines show their own measure, whatever the text above and below them has.
    if (block.align === "justify") block.measure = block.right;
  }
}
