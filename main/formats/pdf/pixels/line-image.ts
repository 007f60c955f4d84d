import { chain, type Matrix, scaling, translation } from "../../../../shared/geometry.ts";
import type { LineImage } from "../../../engines/neural/inference/reader.ts";
import { quantile } from "../../../support/lists.ts";
import { histogramOf, levelAt, type Raster, warp } from "./raster.ts";
import { baselineAt, type TextLine } from "./text-lines.ts";

/** The reader's geometry, in its pixels. It takes font sizes from 18 to 28, and its time goes by the width. */
export const LINE = { height: 32, baseline: 22, size: 19.5, margin: 6 };

export interface Crop extends LineImage {
  /** From the line image to the raster in which the line was found. */
  toFound: Matrix;
  /** Where the line was straightened: by how many rows each column was raised. */
  bend?: Float32Array;
}

/** In whole rows, either way. */
export const reachOf = (bend?: Float32Array): number =>
  Math.ceil(bend?.reduce((most, rows) => Math.max(most, Math.abs(rows)), 0) ?? 0);

/** The reader has learnt to look past a ground this dark, and would lose thin strokes with one darker than the second. */
const FAINTEST_GROUND = 0.12;
const DARKEST_GROUND = 0.5;

/** How dark a picture behind the line gets: in patches wider than a stroke, above and below the small letters. */
function groundLevel(ink: Float32Array, width: number): number {
  const patches: number[] = [];
  for (const top of [3, 6, 23, 26]) {
    for (let at = top * width; at < (top + 1) * width; at += 4) {
      const below = at + 3 * width;
      patches.push(Math.min(ink[at], ink[at + 3], ink[below], ink[below + 3], ink[at + width + 1]));
    }
  }
  return Math.min(DARKEST_GROUND, 1.2 * quantile(patches, 0.95));
}

function straightened(
  source: Raster,
  toSource: Matrix,
  width: number,
  outside: number,
  bend?: Float32Array,
): Uint8Array {
  if (!bend) return warp(source, toSource, width, LINE.height, outside).data;
  const reach = reachOf(bend) + 1;
  const { data } = warp(source, chain(translation(0, -reach), toSource), width, LINE.height + 2 * reach, outside);
  return Uint8Array.from({ length: width * LINE.height }, (_, at) => {
    const down = reach + bend[at % width];
    const from = at + Math.floor(down) * width;
    return data[from] + (down % 1) * (data[from + width] - data[from]);
  });
}

/** Cuts a line out of the source with paper at 0 and ink at 1. `toSource` leads there from where the line was found. */
export function cropLine(source: Raster, toSource: Matrix, line: TextLine, light: boolean): Crop {
  const scale = line.size / LINE.size;
  const width = 4 * Math.ceil(((line.right - line.left) / scale + 2 * LINE.margin) / 4);
  const toFound = chain(translation(-LINE.margin, -LINE.baseline), scaling(scale), [
    1,
    line.slope,
    -line.slope,
    1,
    line.left,
    baselineAt(line, line.left),
  ]);
  const sag = line.bend;
  const bend =
    sag && Float32Array.from({ length: width }, (_, x) => sag(line.left + (x - LINE.margin) * scale) / scale);
  const data = straightened(source, chain(toFound, toSource), width, light ? 0 : 255, bend);
  if (light) for (let at = 0; at < data.length; at++) data[at] = 255 - data[at];
  // Light can change along a line, so paper is measured stretch by stretch.
  const ink = new Float32Array(data.length);
  const stretches = Math.max(1, Math.round(width / 192));
  const papers = Array.from({ length: stretches }, (_, index) => {
    const counts = new Uint32Array(256);
    for (let row = 4; row < LINE.height - 4; row++) {
      for (let x = Math.floor((index * width) / stretches); x < ((index + 1) * width) / stretches; x += 2)
        counts[data[row * width + x]]++;
    }
    return Math.max(24, levelAt(counts, 0.7));
  });
  const darkest = Math.min(
    0.8,
    levelAt(histogramOf(data.subarray(6 * width, LINE.baseline * width)), 0.02) / Math.max(...papers),
  );
  for (let x = 0; x < width; x++) {
    const place = Math.min(stretches - 1, Math.max(0, (x * stretches) / width - 0.5));
    const paper = papers[Math.floor(place)] + (place % 1) * (papers[Math.ceil(place)] - papers[Math.floor(place)]);
    const gain = 1 / (paper * (1 - darkest));
    for (let at = x; at < data.length; at += width)
      if (data[at] < paper) ink[at] = Math.min(1, (paper - data[at]) * gain);
  }
  const floor = groundLevel(ink, width);
  if (floor > FAINTEST_GROUND)
    for (let at = 0; at < ink.length; at++) ink[at] = Math.max(0, (ink[at] - floor) / (1 - floor));
  return { width, ink, toFound, bend };
}
