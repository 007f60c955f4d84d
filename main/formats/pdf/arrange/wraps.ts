import { middleOf, widthOf } from "../../../../shared/geometry.ts";
import { last, splitWhere, sum } from "../../../support/lists.ts";
import { IDEOGRAPHIC, UNSPACED } from "../../../support/scripts.ts";
import type { Line, Run } from "../page.ts";
import {
  ABSENT,
  endingOf,
  isFigure,
  isSeen,
  openingOf,
  proseOf,
  SENTENCE_CLOSED,
  spaceWidthOf,
  wordCount,
} from "./cues.ts";
import { firstWord, leadingMarker } from "./markers.ts";
import type { Neighbours } from "./neighbours.ts";

/** Starts like the field of a form. */
const LABELLED = /^\p{Lu}[\p{L}.-]*(?: [\p{L}\d.-]+){0,3} ?:/u;
const LOOKAHEAD = 5;

/** The width of what would have had to fit on the line above. */
export function firstWordWidth(line: Line): number {
  const [first] = line.runs;
  const unbroken = first.fixed ? splitWhere(line.runs, (run) => !run.fixed)[0] : firstWord(line);
  const width = Math.max(...unbroken.map(({ right }) => right)) - line.left;
  // Without spaces, that is a character with its punctuation, or a short Thai word.
  if (!UNSPACED.test(first.text)) return width;
  return Math.min(width, (IDEOGRAPHIC.test(first.text) ? 2 : 4) * line.size);
}

/** A list or an address has no full stop at its end, while a wrapped sentence has. */
export function linesToFullStop(first: Line, neighbours: Neighbours): number {
  let line: Line | undefined = first;
  for (let count = 0; line && count < LOOKAHEAD; count++, line = neighbours.below(line))
    if (/\S\S[.!?。](?: |\W*$)/u.test(proseOf(line))) return count;
  return ABSENT;
}

function shareOf({ runs }: Line, has: (run: Run) => boolean): number {
  const words = runs.filter(({ text, fixed }) => !fixed && /\p{L}/u.test(text));
  return sum(words.filter(has).map(widthOf)) / (sum(words.map(widthOf)) || 1);
}

export const cellEdge = (line: Line, { scenery }: Neighbours): number =>
  Math.min(scenery.walls(line).right, scenery.rowEnd(line, 6 * line.size));

/** How much room the upper line had to spare after the next word, by each edge that it might have wrapped at. */
function spareRoom(above: Line, line: Line, neighbours: Neighbours): number[] {
  const { textRight } = neighbours;
  const column = neighbours.column(above);
  const isFlushLeft =
    Math.abs(middleOf(above) - middleOf(line)) > 0.2 * above.size &&
    Math.abs(above.right - line.right) > 0.2 * above.size;
  const left = isFlushLeft ? above.left : Math.min(...column.map((other) => other.left));
  const rights = column.map(({ right }) => right).sort((a, b) => b - a);
  const cell = cellEdge(above, neighbours);
  const edges = [rights[0], rights[1], Math.max(above.right, line.right), cell, neighbours.wallOf(above), textRight];
  const peers = (ems: number): number =>
    rights.filter((right) => Math.abs(right - above.right) < ems * above.size).length;
  return [
    ...edges.map((edge) => (edge - left - widthOf(above) - firstWordWidth(line)) / above.size),
    (rights[0] - above.right) / above.size,
    column.length,
    peers(0.15),
    peers(3),
    ...[/^\p{Ll}/u, /^\p{Lu}/u, SENTENCE_CLOSED, LABELLED].map(
      (pattern) => column.filter((other) => pattern.test(proseOf(other))).length / column.length,
    ),
  ];
}

/** What the model knows of two lines, one under the other, in ems. */
export function wrapFeatures(above: Line, line: Line, neighbours: Neighbours): number[] {
  const { size } = line;
  const before = neighbours.above(above);
  const after = neighbours.below(line);
  const leading = (line.baseline - above.baseline) / size;
  const marker = leadingMarker(above);
  const differs = (look: (run: Run) => unknown): number => Number(look(last(above.runs)) !== look(line.runs[0]));
  return [
    leading,
    leading - neighbours.usualLeading,
    before ? leading - (above.baseline - before.baseline) / size : -ABSENT,
    after ? leading - (after.baseline - line.baseline) / size : -ABSENT,
    (line.left - above.left) / size,
    Math.abs(line.left - above.runs[marker?.runs.length ?? 0].left) / size,
    before ? (above.left - before.left) / size : ABSENT,
    after ? (after.left - line.left) / size : ABSENT,
    Math.abs(middleOf(line) - middleOf(above)) / size,
    (line.right - above.right) / size,
    Math.abs(line.size / above.size - 1),
    ...spareRoom(above, line, neighbours),
    ...[above, line].flatMap((one) => [
      widthOf(one) / size,
      wordCount(one),
      spaceWidthOf(one),
      Number(isFigure(one)),
      Number(LABELLED.test(proseOf(one))),
      Number(!!leadingMarker(one)),
      shareOf(one, ({ style }) => style.bold),
      shareOf(one, ({ style }) => style.italic),
      shareOf(one, ({ text }) => /^\p{Lu}{2}/u.test(text)),
      ...endingOf(one),
      ...openingOf(one),
      ...neighbours.beside(one, widthOf(above) > 20 * size),
    ]),
    before ? Number(SENTENCE_CLOSED.test(proseOf(before))) : ABSENT,
    linesToFullStop(line, neighbours),
    differs(({ style }) => style.bold),
    differs(({ style }) => `${style.italic} ${style.family} ${!!style.rule}`),
    differs(({ style, seen }) => (seen || style.anchors ? "" : `${style.ink.fill?.values}`)),
    Number(neighbours.areRuledIn(above, line)),
    Number(isSeen(line)),
  ];
}
