import { chain, type Matrix, scaling, translation } from "../../../../shared/geometry.ts";
import type { LineImage } from "../../../engines/neural/inference/reader.ts";
import { clamp, quantile, range } from "../../../support/lists.ts";
import { levelAt, type Raster, warp } from "./raster.ts";
import { baselineAt, type TextLine } from "./text-lines.ts";

/** The reader's geometry, in its pixels. It takes font sizes from 18 to 28, and its time goes by the width. */
export const LINE = { height: 32, baseline: 22, size: 19.5, margin: 6 };

export interface Crop extends LineImage {
  /** From the line image to the raster in which the line was found. */
  toFound: Matrix;
  /** Where the line was straightened: by how many rows each column was raised. */
  bend?: Float32Array;
  /** How much darker than its paper the line's ink is, from 0 to 1. */
  depth: number;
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

/** Resamples a line, raising each column by its `bend`. */
export function straightened(
  source: Raster,
  toSource: Matrix,
  { width, height }: Pick<Raster, "width" | "height">,
  outside: number,
  bend?: Float32Array,
): Uint8Array {
  if (!bend) return warp(source, toSource, width, height, outside).data;
  const reach = reachOf(bend) + 1;
  const { data } = warp(source, chain(translation(0, -reach), toSource), width, height + 2 * reach, outside);
  return Uint8Array.from({ length: width * height }, (_, at) => {
    const down = reach + bend[at % width];
    const from = at + Math.floor(down) * width;
    return data[from] + (down % 1) * (data[from + width] - data[from]);
  });
}

/** In columns. Light can change along a line and print can fade, so both are measured stretch by stretch. */
const STRETCH = 96;
/** A stretch's ink counts as at least this share as dark as the line's darkest, or a blank's noise would be blown up. */
const MOST_FADED = 0.3;

/** From grey levels to paper at 0 and ink at 1. */
function inkLevels(data: Uint8Array, width: number): Pick<Crop, "ink" | "depth"> {
  const count = Math.max(1, Math.round(width / STRETCH));
  const counts = new Uint32Array(256);
  const stretches = range(count).map((index) => {
    counts.fill(0);
    const end = Math.min(width, ((index + 1.25) * width) / count);
    for (let row = 4; row < LINE.height - 4; row++)
      for (let x = Math.max(0, Math.floor(((index - 0.25) * width) / count)); x < end; x += 2)
        counts[data[row * width + x]]++;
    const paper = Math.max(24, levelAt(counts, 0.7));
    return { paper, depth: 1 - levelAt(counts, 0.012) / paper };
  });
  const depth = Math.max(...stretches.map((stretch) => stretch.depth));
  const least = Math.max(0.15, MOST_FADED * depth);
  const papers = new Float32Array(width);
  const gains = new Float32Array(width);
  for (let x = 0; x < width; x++) {
    const place = clamp((x * count) / width - 0.5, 0, count - 1);
    const before = stretches[Math.floor(place)];
    const after = stretches[Math.ceil(place)];
    papers[x] = before.paper + (place % 1) * (after.paper - before.paper);
    gains[x] = 1 / (papers[x] * Math.max(least, before.depth + (place % 1) * (after.depth - before.depth)));
  }
  const ink = new Float32Array(data.length);
  for (let row = 0, at = 0; row < LINE.height; row++)
    for (let x = 0; x < width; x++, at++)
      if (data[at] < papers[x]) ink[at] = Math.min(1, (papers[x] - data[at]) * gains[x]);
  return { ink, depth };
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
  const data = straightened(source, chain(toFound, toSource), { width, height: LINE.height }, light ? 0 : 255, bend);
  if (light) for (let at = 0; at < data.length; at++) data[at] = 255 - data[at];
  const { ink, depth } = inkLevels(data, width);
  const floor = groundLevel(ink, width);
  if (floor > FAINTEST_GROUND)
    for (let at = 0; at < ink.length; at++) ink[at] = Math.max(0, (ink[at] - floor) / (1 - floor));
  return { width, ink, toFound, bend, depth };
}
