import {
  type Box,
  chain,
  frame,
  grow,
  heightOf,
  IDENTITY,
  invert,
  type Matrix,
  transformBox,
  translation,
  union,
  widthOf,
} from "../../../../shared/geometry.ts";
import { findFlattenedLines } from "./bend.ts";
import { type Blob, findBlobs, paint } from "./blobs.ts";
import type { Ink } from "./ink.ts";
import { levelSize } from "./letter-size.ts";
import { blank, warp } from "./raster.ts";
import { isFrame, liftRules, sidesOf, withoutWaveringRules } from "./rules.ts";
import type { TextLine } from "./text-lines.ts";

/** The lines that show when the ink is turned by one angle. */
export interface Turn {
  degrees: number;
  lines: TextLine[];
  pictures: Blob[];
  rules: Box[];
  toInk: Matrix;
}

/** Finds the lines that some of the ink's blobs form at an angle. `size` is that of their typical letter. */
export function turnOf({ contrast, threshold, blobs: all }: Ink, blobs: Blob[], degrees: number, size: number): Turn {
  let ink = blobs === all ? { ...contrast, data: contrast.data.slice() } : blank(contrast.width, contrast.height);
  if (blobs !== all) for (const blob of blobs) paint(ink, blob, Math.min(255, 2 * threshold));
  let toInk = IDENTITY;
  if (degrees !== 0) {
    const rotation = chain(frame(degrees), frame(0));
    const box = grow(transformBox(union(blobs), rotation), 4);
    toInk = chain(translation(Math.floor(box.left), Math.floor(box.top)), invert(rotation));
    ink = warp(ink, toInk, Math.ceil(widthOf(box)), Math.ceil(heightOf(box)), 0);
  }
  const turned = degrees === 0 ? blobs : findBlobs(ink, threshold);
  const height = levelSize(turned, size);
  const rules = liftRules(ink, threshold, height);
  const letters: Blob[] = [];
  for (const blob of rules.length === 0 ? turned : findBlobs(ink, threshold)) {
    const parts = isFrame(blob, height) ? { rules: sidesOf(blob), rest: [] } : withoutWaveringRules(blob, height);
    rules.push(...parts.rules);
    for (const part of parts.rest) letters.push(part);
  }
  return { ...findFlattenedLines(letters, height), degrees, rules, toInk };
}
