import { middleOf, widthOf } from "../../../../shared/geometry.ts";
import type { Alignment } from "../page.ts";
import type { Line } from "./flow.ts";
import { naturalWidthOf } from "./measures.ts";

export interface Indents {
  align: Alignment;
  /** In points from the edges of the column. A list's marker starts at `left`. */
  left: number;
  right: number;
}

/** Leaves a paragraph all the room that keeps it in its place, since its translation may be longer. */
export function indentsOf({ texts, within }: Line): Indents {
  const [text] = texts;
  const left = Math.max(0, text.left - within.left);
  const right = Math.max(0, within.right - text.right);
  const width = widthOf(within);
  if (texts.length > 1) return { align: "left", left, right: 0 };
  const isLoneLine = text.lineCount === 1 && !text.marker;
  const isCentred = Math.abs(middleOf(text) - middleOf(within)) < 0.015 * width + 1 && left > 2 * text.size;
  if (text.align === "centre" || (isLoneLine && isCentred && text.align === "left" && !text.isProse))
    return { align: "centre", left: Math.max(0, left - right), right: Math.max(0, right - left) };
  const overruns = isLoneLine && left + naturalWidthOf(text) > width;
  if (text.align === "right" || (overruns && left > widthOf(text) / 2))
    return { align: "right", left: 0, right: overruns && text.align !== "right" ? 0 : right };
  const isNarrow = text.lineCount > 2 && right > 0.2 * width;
  return { align: text.lineCount > 1 ? text.align : "left", left, right: isNarrow ? right / 2 : 0 };
}
