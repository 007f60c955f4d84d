import { middleOf, widthOf } from "../../../../shared/geometry.ts";
import { last, range, splitWhere } from "../../../support/lists.ts";
import { IDEOGRAPHIC, UNSPACED } from "../../../support/scripts.ts";
import type { Line, Run } from "../page.ts";
import { ABSENT, COLUMN_TRAITS, traitsOf } from "./cues.ts";
import { firstWord, leadingMarker } from "./markers.ts";
import type { Neighbours } from "./neighbours.ts";

/** The width of what would have had to fit on the line above. */
export function firstWordWidth(line: Line): number {
  const [first] = line.runs;
  const unbroken = first.fixed ? splitWhere(line.runs, (run) => !run.fixed)[0] : firstWord(line);
  const width = Math.max(...unbroken.map(({ right }) => right)) - line.left;
  // Without spaces, that is a character with its punctuation, or a short Thai word.
  if (!UNSPACED.test(first.text)) return width;
  return Math.min(width, (IDEOGRAPHIC.test(first.text) ? 2 : 4) * line.size);
}

/** How much room a paragraph's last line had to spare after the next word, by each edge that it might have wrapped at. */
function spareRoom(paragraph: Line[], line: Line, neighbours: Neighbours): number[] {
  const { textRight, scenery } = neighbours;
  const above = last(paragraph);
  const { size } = above;
  const column = neighbours.column(above);
  const isFlushLeft =
    Math.min(Math.abs(middleOf(above) - middleOf(line)), Math.abs(above.right - line.right)) > 0.2 * size;
  const left = isFlushLeft ? above.left : Math.min(...column.map((other) => other.left));
  const rights = column.map(({ right }) => right).sort((a, b) => b - a);
  const ruled = scenery.rulesAround({ ...above, bottom: line.bottom }, 6 * size);
  const own = Math.max(line.right, ...paragraph.slice(-8).map(({ right }) => right));
  const cell = Math.min(scenery.walls(above).right, ruled.right);
  const traits = column.map(traitsOf);
  const needed = left + widthOf(above) + firstWordWidth(line);
  return [
    ...[rights[0], rights[1], own, cell, neighbours.wallOf(above), textRight].map((edge) => (edge - needed) / size),
    ...ruled.gaps.map((gap) => gap / size),
    (rights[0] - above.right) / size,
    column.length,
    ...[0.3, 3].map((ems) => rights.filter((right) => Math.abs(right - above.right) < ems * size).length),
    ...range(COLUMN_TRAITS).map((at) => traits.reduce((total, own) => total + own[at], 0) / column.length),
  ];
}

/** What the model knows of a paragraph so far and the line under it, in ems. */
export function wrapFeatures(paragraph: Line[], line: Line, neighbours: Neighbours): number[] {
  const { size } = line;
  const above = last(paragraph);
  const before = neighbours.above.get(above);
  const after = neighbours.below.get(line);
  const leading = (line.baseline - above.baseline) / size;
  const differs = (look: (run: Run) => unknown): number => Number(look(last(above.runs)) !== look(line.runs[0]));
  return [
    leading,
    leading - neighbours.usualLeading,
    before ? leading - (above.baseline - before.baseline) / size : -ABSENT,
    after ? leading - (after.baseline - line.baseline) / size : -ABSENT,
    (line.left - above.left) / size,
    Math.abs(line.left - above.runs[leadingMarker(above)?.runs.length ?? 0].left) / size,
    before ? (above.left - before.left) / size : ABSENT,
    after ? (after.left - line.left) / size : ABSENT,
    Math.abs(middleOf(line) - middleOf(above)) / size,
    (line.right - above.right) / size,
    Math.abs(line.size / above.size - 1),
    paragraph.length,
    Number(!!(leadingMarker(paragraph[0]) ?? neighbours.markerOf(paragraph[0]))),
    ...spareRoom(paragraph, line, neighbours),
    ...[above, line].flatMap((one) => [...traitsOf(one), ...neighbours.beside(one)]),
    ...traitsOf(after ?? line).slice(0, COLUMN_TRAITS),
    ...neighbours.beside(paragraph[0]).slice(-2),
    ...[-1, -2].map((at) => Math.min(...[above, line].map((one) => neighbours.beside(one).at(at) ?? 0))),
    ...neighbours.drawnBetween(above, line),
    differs(({ style }) => style.bold),
    differs(({ style }) => `${style.italic} ${style.family} ${!!style.rule}`),
    differs(({ style, seen }) => (seen || style.anchors ? "" : `${style.ink.fill?.values}`)),
  ];
}
