import { union, widthOf } from "../../../../shared/geometry.ts";
import { last, range } from "../../../support/lists.ts";
import type { Block } from "../page.ts";
import type { Setting } from "./setting.ts";
import type { TypeCase } from "./type-case.ts";
import { pieceOf } from "./words.ts";

/** The block that a leader's dots run on from. A line to write on has none, and keeps its length. */
export function titleOf(leader: Block, blocks: Block[]): Block | undefined {
  const [dots] = leader.lines;
  const leadsTo = ({ lines, angle }: Block): boolean =>
    angle === leader.angle &&
    Math.abs(last(lines).baseline - dots.baseline) < 0.4 * dots.size &&
    Math.abs(dots.left - last(lines).right - dots.size) < 1.2 * dots.size;
  return dots.runs[0].text.startsWith("_") ? undefined : blocks.find(leadsTo);
}

/** Draws a leader anew from the end of its translated title, on the pitch of the original. */
export function leaderAfter(title: Setting, block: Block, typeCase: TypeCase): Setting {
  const [{ runs, baseline, size, top, bottom }] = block.lines;
  const dot = pieceOf(".", runs[0].style, typeCase.sortFor(runs[0].style));
  const count = runs.map(({ text }) => text.replaceAll("…", "...")).join("").length;
  const pitch = Math.max(dot.width, (widthOf(block) - dot.width) / (count - 1));
  const start =
    Math.max(
      title.block.left,
      ...title.lines
        .flat()
        .filter((placed) => Math.abs(placed.baseline - baseline) < size)
        .map(({ right }) => right),
    ) +
    0.3 * size;
  const dots = range(Math.max(0, Math.floor((block.right - dot.width - start) / pitch) + 1)).map(
    (index) => block.right - index * pitch,
  );
  const line = dots.reverse().map((right) => ({ piece: dot, left: right - dot.width, right, baseline, top, bottom }));
  return { block, scale: 1, lines: [line], box: union([block, ...line]), flags: [] };
}
