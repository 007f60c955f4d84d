import { type Box, grow, middleOf, overlapX, overlapY, union, widthOf } from "../../../../shared/geometry.ts";
import { Grid } from "../../../support/grid.ts";
import { best, commonest, last } from "../../../support/lists.ts";
import type { Block, Line } from "../page.ts";
import { ABSENT, hasLetters, traitsOf } from "./cues.ts";
import type { BlockQuestion, Judge } from "./judge.ts";
import { isFurniture } from "./roles.ts";
import type { Scenery } from "./scenery.ts";

const EDGES = [(box: Box): number => box.left, middleOf, (box: Box): number => box.right];
const LONGEST_HEADING = 4;

/** What the models know of a block's shape and place. `text` is the box around all of its page's text. */
function blockFeatures(block: Block, grid: Grid<Line>, text: Box, scenery: Scenery): number[] {
  const { lines, right, top, bottom } = block;
  const [{ size }] = lines;
  const spread = (some: Line[], edge: (box: Box) => number): number =>
    some.length > 1 ? Math.max(...some.map(edge)) - Math.min(...some.map(edge)) : ABSENT * size;
  const stacked = grid.near(grow(block, 0, 10 * size)).filter((other) => !lines.includes(other));
  const level = grid.near(grow(block, 30 * size, -0.2 * size)).filter((other) => overlapX(other, block) < 0);
  const { above = [], below = [] } = Object.groupBy(stacked, (other) => (other.top < top ? "above" : "below"));
  const nearest = [above, below].map((some) => best(some, (other) => overlapY(other, block)));
  const offsetsFrom = (box?: Box): number[] =>
    EDGES.map((edge) => (box ? Math.abs(edge(box) - edge(block)) : ABSENT * size));
  const walls = scenery.walls(block, scenery.clutter.near(grow(block, 4 * size, 0)));
  const room = scenery.walls(block, level);
  const distances = [
    ...EDGES.flatMap((edge) => [lines, lines.slice(1), lines.slice(0, -1)].map((some) => spread(some, edge))),
    lines[0].left - last(lines).left,
    right - last(lines).right,
    ...nearest.map((other) => (other ? -overlapY(other, block) : ABSENT * size)),
    ...[...nearest, walls, room, text, scenery.page].flatMap(offsetsFrom),
    ...scenery.rulesAround(block, 8 * size).gaps,
    top - text.top,
    text.bottom - bottom,
    Math.abs(scenery.page.right - right - (text.left - scenery.page.left)),
  ];
  const unlike = stacked.filter((other) => Math.abs(widthOf(other) - widthOf(lines[0])) > 0.4 * size);
  const votes = (others: Line[], ems: number): number[] =>
    EDGES.flatMap((edge) => {
      const { length } = others.filter((other) => Math.abs(edge(other) - edge(lines[0])) < ems * size);
      return [length, others.length > 0 ? length / others.length : ABSENT];
    });
  return [
    ...distances.map((distance) => distance / size),
    ...votes(stacked, 0.3),
    ...votes(unlike, 0.12),
    ...votes(lines.slice(1, -1), 0.3),
    ...nearest.flatMap((other) => (other ? [other.size / size, Number(other.runs[0].style.bold)] : [0, 0])),
    lines.length,
    level.length,
    widthOf(walls) / widthOf(scenery.page),
    Number(!!block.marker),
    Number(!!lines[0].runs[0].style.rule),
    ...traitsOf(lines[0]),
  ];
}

/** Works out how each block of one angle is aligned, and which are running heads, headings and cells. */
export function judgeBlocks(blocks: Block[], scenery: Scenery, judge: Judge): void {
  // A marker that grows does so away from its text.
  for (const block of blocks) if (block.role === "marker") block.align = "right";
  const judged = blocks.filter(({ role }) => role !== "marker" && role !== "leader");
  const all = judged.flatMap(({ lines }) => lines);
  const grid = new Grid(64, all);
  const text = union(blocks);
  const usualSize = all.length > 0 ? commonest(all, ({ size }) => size, widthOf) : 0;
  for (const block of judged) {
    const { lines } = block;
    const features = [...blockFeatures(block, grid, text, scenery), lines[0].size / usualSize];
    const is = (question: BlockQuestion): boolean => judge(question, features, lines[0]);
    block.align = (["centre", "right"] as const).find(is) ?? (lines.length > 1 && is("justify") ? "justify" : "left");
    // Justified lines show their own measure, whatever the text above and below them has.
    if (block.align === "justify") block.measure = block.right;
    const mayBeHeading = lines.length <= LONGEST_HEADING && hasLetters(lines[0]);
    if (lines[0].size < 1.25 * usualSize && isFurniture(block, text, scenery.page)) block.role = "furniture";
    else if (mayBeHeading && is("heading")) block.structure = { role: "heading", context: {} };
    else if (is("cell")) block.structure = { role: "cell", context: {} };
  }
}
