import { grow, widthOf } from "../../../../shared/geometry.ts";
import { Grid } from "../../../support/grid.ts";
import { best, last } from "../../../support/lists.ts";
import { MARKER_REACH } from "../arrange/markers.ts";
import { type Block, textOf } from "../page.ts";

const isNumber = ({ lines }: Block): boolean =>
  lines.length === 1 && /^(?:[\p{Nd}.]+|[ivxlc]+|[IVXLC]+)$/u.test(textOf(lines[0].runs));

/** Groups the blocks of one angle that belong side by side: a marker and its text; a title, its leader and its page number. */
export function rowsOf(blocks: Block[]): Block[][] {
  const grid = new Grid(64, blocks);
  const nextTo = (block: Block, ems: number): Block | undefined => {
    const { baseline, size, right } = last(block.lines);
    const isLevel = (other: Block): boolean =>
      other.lines[0].left >= right - 1 && Math.abs(other.lines[0].baseline - baseline) < 0.6 * size;
    return best(grid.near(grow(block, ems * size, 0)).filter(isLevel), (other) => -other.lines[0].left);
  };
  const numberAfter = (block: Block, ems: number): Block | undefined =>
    [nextTo(block, ems)].find((one) => one && isNumber(one));
  const pageEdges = blocks.flatMap((block) => (block.role === "leader" && numberAfter(block, 4)?.right) || []);
  const inContents = (block: Block | undefined): boolean =>
    !!block && pageEdges.some((edge) => Math.abs(edge - block.right) < 1);
  const follower = (block: Block): Block | undefined => {
    if (block.role === "marker") return nextTo(block, MARKER_REACH);
    if (block.role === "leader") return numberAfter(block, 4);
    const next = nextTo(block, 2.2);
    if (next?.role === "leader" && !next.lines[0].runs[0].text.startsWith("_")) return next;
    // A section's number has no full stop to make it a marker.
    if (isNumber(block)) return next && !isNumber(next) && widthOf(block) < 2 * block.lines[0].size ? next : undefined;
    const far = pageEdges.length > 0 ? numberAfter(block, 80) : undefined;
    return inContents(far) ? far : undefined;
  };
  const followers = new Map<Block, Block>();
  const led = new Set<Block>();
  for (const block of blocks) {
    const next = follower(block);
    if (!next || led.has(next)) continue;
    followers.set(block, next);
    led.add(next);
  }
  const rowFrom = (block: Block | undefined): Block[] => (block ? [block, ...rowFrom(followers.get(block))] : []);
  return blocks.filter((block) => !led.has(block)).map(rowFrom);
}
