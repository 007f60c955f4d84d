import { apply, type Box, grow, type Matrix, widthOf } from "../../../../shared/geometry.ts";
import { range } from "../../../support/lists.ts";
import type { Track } from "./rivals.ts";
import { baselineAt, type TextLine } from "./text-lines.ts";

/** The boxes in which a line's ink lies: one, or several along a curve. */
export function coverOf(line: TextLine): Box[] {
  const count = line.bend ? Math.ceil(widthOf(line) / (4 * line.size)) : 1;
  return range(count).map((piece) => {
    const [left, right] = [piece, piece + 1].map((edge) => line.left + (edge * widthOf(line)) / count);
    const sag = line.bend?.((left + right) / 2) ?? 0;
    return grow({ left, right, top: line.top + sag, bottom: line.bottom + sag }, 0.15 * line.size);
  });
}

export function trackIn(line: TextLine, toPage: Matrix): Track {
  const count = Math.ceil((2 * widthOf(line)) / line.size);
  return range(count).map((step) => {
    const x = line.left + ((step + 0.5) * widthOf(line)) / count;
    return apply(toPage, x, baselineAt(line, x) + (line.bend?.(x) ?? 0) - 0.28 * line.size);
  });
}
