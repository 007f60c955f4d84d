import { widthOf } from "../../../../shared/geometry.ts";
import { last, range } from "../../../support/lists.ts";
import { isProse } from "../arrange/cues.ts";
import type { Block } from "../page.ts";
import type { Way } from "./setting.ts";

const FLOOR = { scale: 0.7, points: 6 };
/** Narrow letters can still be read, which text printed over other text cannot. */
const NARROWINGS = [0.92, 0.84, 0.76, 0.68];
const SHRINK_STEP = 0.025;

export const floorOf = (block: Block): number => Math.min(1, Math.max(FLOOR.scale, FLOOR.points / block.lines[0].size));

/** The fitting order: the block's own place, free room, tighter leading, smaller type, narrower letters. */
export function* waysFor(block: Block, largest: number, loosest: number): Generator<Way> {
  const floor = floorOf(block);
  const single = block.lines.length === 1 && !block.place;
  const start = Math.max(largest, floor);
  // A heading or a label reads better a little smaller than broken in two.
  if (single)
    for (const step of range(widthOf(block) < 12 * block.lines[0].size ? 9 : 4))
      yield { scale: Math.max(floor, start - step * SHRINK_STEP), wide: true, tightness: 0, mostLines: 1 };
  // A title's or a cell's few lines show little of its width, so it grows sideways before it takes another line.
  const isShort =
    !single &&
    !block.place &&
    block.align !== "justify" &&
    loosest === 0 &&
    (block.lines.length < 3 || !isProse(block));
  for (const wide of isShort ? [false, true] : [])
    yield { scale: start, wide, tightness: 0, mostLines: block.lines.length };
  for (let scale = start; ; scale = Math.max(floor, scale - SHRINK_STEP)) {
    for (const tightness of (scale === start ? [0, 0.5, 1] : [0.5, 1]).filter((one) => one >= loosest)) {
      if (!single) yield { scale, wide: false, tightness };
      if (single || (tightness === 1 && block.align !== "justify")) yield { scale, wide: true, tightness };
    }
    if (scale === floor) break;
  }
  for (const narrowing of NARROWINGS) yield { scale: floor, wide: true, tightness: 1, narrowing };
  yield { scale: floor, wide: true, tightness: 1, narrowing: last(NARROWINGS), desperate: true };
}
