import {
  type Box,
  chain,
  frame,
  grow,
  intersection,
  invert,
  type Matrix,
  type TurnedBox,
  transformBox,
} from "../../../../shared/geometry.ts";
import { LINE, reachOf } from "./line-image.ts";
import type { Raster } from "./raster.ts";
import type { InkMask } from "./sighting.ts";

type Size = Pick<Raster, "width" | "height">;

/** Sets `value` on every pixel of `marks` that falls on `box`, or on the ink that `ink` puts there. Returns the pixels' box. */
function stamp(
  marks: Uint8Array,
  size: Size,
  box: Box,
  toPixels: Matrix,
  value: number,
  ink?: Omit<InkMask, "toPage">,
): Box {
  const reach = intersection(transformBox(box, toPixels), { left: 0, top: 0, right: size.width, bottom: size.height });
  const whole = {
    left: Math.floor(reach.left),
    top: Math.floor(reach.top),
    right: Math.ceil(reach.right),
    bottom: Math.ceil(reach.bottom),
  };
  const [a, b, c, d, e, f] = invert(toPixels);
  const { left, top, right, bottom } = box;
  const { columns, bend } = ink ?? {};
  for (let row = whole.top; row < whole.bottom; row++) {
    let x = a * (whole.left + 0.5) + c * (row + 0.5) + e;
    let y = b * (whole.left + 0.5) + d * (row + 0.5) + f;
    for (let at = row * size.width + whole.left, end = at + whole.right - whole.left; at < end; at++, x += a, y += b) {
      if (x < left || x >= right || y < top || y >= bottom) continue;
      const level = bend ? y - bend[x | 0] : y;
      if (bend && (level < -2 || level > LINE.height + 2)) continue;
      if (!columns || (columns[x | 0] >>> (level < 0 ? 0 : level > 31 ? 31 : level | 0)) & 1) marks[at] = value;
    }
  }
  return whole;
}

/** Marks a line's ink, widened by `halo` pixels of the line image and `blur` of the raster. `fromPage` leads to the raster. */
export function stampInk(
  marks: Uint8Array,
  size: Size,
  mask: InkMask,
  fromPage: Matrix,
  value: number,
  halo = 0,
  blur = 0,
): Box {
  const toPixels = chain(mask.toPage, fromPage);
  const radius = Math.min(8, Math.round(halo + blur / Math.hypot(toPixels[0], toPixels[1])));
  const wide = new Uint32Array(mask.columns.length);
  for (let column = 0; column < wide.length; column++) {
    const bits = mask.columns[column];
    let tall = bits;
    for (let step = 0; bits && step < radius; step++) tall |= (tall << 1) | (tall >>> 1);
    for (let at = Math.max(0, column - radius); bits && at <= column + radius && at < wide.length; at++)
      wide[at] |= tall;
  }
  const box = grow({ left: 0, top: 0, right: wide.length, bottom: LINE.height }, 0, radius / 2 + reachOf(mask.bend));
  return stamp(marks, size, box, toPixels, value, { columns: wide, bend: mask.bend });
}

export function stampBox(marks: Uint8Array, size: Size, box: TurnedBox, fromPage: Matrix, value: number): void {
  stamp(marks, size, box, chain(frame(box.angle), fromPage), value);
}
