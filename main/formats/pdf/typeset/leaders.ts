import { union, widthOf } from "../../../../shared/geometry.ts";
import { last, range } from "../../../support/lists.ts";
import type { Block } from "../page.ts";
import type { Setting } from "./setting.ts";
import type { TypeCase } from "./type-case.ts";
import { pieceOf } from "./words.ts";

/** The share of a line to write on that a longer label has to leave. */
const KEPT = 0.6;

const isWritingLine = ({ lines }: Block): boolean => lines[0].runs[0].text.startsWith("_");

/** What its title may not take of a leader. */
export const keptOf = (leader: Block): Block[] =>
  isWritingLine(leader) ? [{ ...leader, left: leader.right - KEPT * widthOf(leader) }] : [];

/** The block that a leader's dots or a line to write on run on from. */
export function titleOf(leader: Block, blocks: Block[]): Block | undefined {
  const [dots] = leader.lines;
  const leadsTo = ({ lines, angle }: Block): boolean =>
    angle === leader.angle &&
    Math.abs(last(lines).baseline - dots.baseline) < 0.4 * dots.size &&
    Math.abs(dots.left - last(lines).right - dots.size) < 1.2 * dots.size;
  return blocks.find(leadsTo);
}

/** Draws a leader anew from the end of its translated title, on the pitch of the original. A line to write on only gets shorter. */
export function leaderAfter(title: Setting, block: Block, typeCase: TypeCase): Setting[] {
  const [{ runs, baseline, size, top, bottom }] = block.lines;
  const dot = pieceOf(isWritingLine(block) ? "_" : ".", runs[0].style, typeCase.sortFor(runs[0].style));
  const count = runs.map(({ text }) => text.replaceAll("…", "...")).join("").length;
  const pitch = isWritingLine(block) ? dot.width : Math.max(dot.width, (widthOf(block) - dot.width) / (count - 1));
  const start =
    Math.max(
      title.block.left,
      ...title.lines
        .flat()
        .filter((placed) => Math.abs(placed.baseline - baseline) < size)
        .map(({ right }) => right),
    ) +
    0.3 * size;
  if (isWritingLine(block) && start < block.left + 0.3 * size) return [];
  const dots = range(Math.max(0, Math.floor((block.right - dot.width - start) / pitch) + 1)).map(
    (index) => block.right - index * pitch,
  );
  const line = dots.reverse().map((right) => ({ piece: dot, left: right - dot.width, right, baseline, top, bottom }));
  return [{ block, scale: 1, lines: [line], box: union([block, ...line]), flags: [] }];
}
