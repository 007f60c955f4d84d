import { type Box, widthOf } from "../../../../shared/geometry.ts";
import { ASCENT, type Block } from "../page.ts";
import type { Space } from "./room.ts";

export interface Site {
  block: Block;
  room: Space;
}

const spaceOf = (box: Box): Space => ({ span: () => box, narrowed: (span) => ({ ...span }), reach: () => box });

/** For text that only moves: its own box, with a little to spare for our face being wider than the source's. */
export function inOwnBox(block: Block): Site {
  const spare = 0.2 * block.lines[0].size + 0.1 * widthOf(block);
  const across = block.align === "right" ? { left: block.left - spare } : { right: block.right + spare };
  return { block, room: spaceOf({ ...block, ...across }) };
}

/** A block as if it stood in the box that a reviewer drew for it, and that box as all its room. */
export function inPlace(block: Block, place: Box): Site {
  const [first] = block.lines;
  const across = place.left - block.left;
  const down = place.top + ASCENT * first.size - first.baseline;
  const lines = block.lines.map((line) => ({ ...line, left: line.left + across, baseline: line.baseline + down }));
  return {
    block: { ...block, ...place, measure: place.right, lines },
    room: spaceOf(place),
  };
}
