import type { Box } from "../../shared/geometry.ts";

/** Boxes that together cover just the ones of a mask. */
export function boxesOf(mask: Uint8Array, width: number, height: number): Box[] {
  const boxes: Box[] = [];
  const open = new Map<number, Box>();
  for (let y = 0; y < height; y++) {
    const row = mask.subarray(y * width, (y + 1) * width);
    for (let left = row.indexOf(1); left >= 0; ) {
      const gap = row.indexOf(0, left);
      const right = gap < 0 ? width : gap;
      const above = open.get(left);
      if (above?.right === right && above.bottom === y) above.bottom++;
      else open.set(left, boxes[boxes.push({ left, right, top: y, bottom: y + 1 }) - 1]);
      left = row.indexOf(1, right);
    }
  }
  return boxes;
}
