import { type Box, widthOf } from "../../../../shared/geometry.ts";
import { range, sum } from "../../../support/lists.ts";
import type { Raster } from "./raster.ts";

interface Level {
  width: number;
  height: number;
  values: Float32Array;
  /** How much of each pixel is known, from 0 to 1. */
  known: Float32Array;
}

/** Fills unknown pixels from ever coarser averages of the known ones, which carries tints and gradients across a hole. */
function fill({ width, height, values, known }: Level): void {
  if (width * height <= 1 || known.every((share) => share >= 1)) return;
  const halfWidth = (width + 1) >> 1;
  const halfHeight = (height + 1) >> 1;
  const coarse = {
    width: halfWidth,
    height: halfHeight,
    values: new Float32Array(halfWidth * halfHeight),
    known: new Float32Array(halfWidth * halfHeight),
  };
  for (let y = 0; y < height; y++) {
    for (let x = 0, to = (y >> 1) * halfWidth; x < width; x++) {
      coarse.values[to + (x >> 1)] += values[y * width + x] * known[y * width + x];
      coarse.known[to + (x >> 1)] += known[y * width + x];
    }
  }
  for (let at = 0; at < coarse.known.length; at++) {
    coarse.values[at] /= coarse.known[at] || 1;
    coarse.known[at] = Math.min(1, coarse.known[at] / 3);
  }
  fill(coarse);
  for (let y = 0; y < height; y++) {
    const near = (y >> 1) * halfWidth;
    const far = Math.min(halfHeight - 1, Math.max(0, (y >> 1) + (y & 1 ? 1 : -1))) * halfWidth;
    for (let x = 0, at = y * width; x < width; x++, at++) {
      if (known[at] >= 1) continue;
      const own = x >> 1;
      const side = Math.min(halfWidth - 1, Math.max(0, own + (x & 1 ? 1 : -1)));
      const smooth =
        (9 * coarse.values[near + own] +
          3 * (coarse.values[near + side] + coarse.values[far + own]) +
          coarse.values[far + side]) /
        16;
      values[at] = known[at] * values[at] + (1 - known[at]) * smooth;
    }
  }
}

/** Marks ink that stays, and so must neither be filled nor be taken for paper. Each other mark is the hole of one line. */
export const KEPT = 255;

/** Paper grain is no stronger than this; more is an edge. */
const STRONGEST_GRAIN = 24;
/** This many rows of a box are enough to tell its paper. */
const SAMPLED_ROWS = 40;

/** The rows of a box, each as its first pixel in the raster. */
const rowsOf = ({ left, top, bottom }: Box, stride: number): number[] =>
  range(bottom - top).map((row) => (top + row) * stride + left);

/** Fills one hole within a box from what surrounds it, grain included. `marks` has a value for each pixel of the raster. */
export function inpaint({ width: stride, channels, data }: Raster, marks: Uint8Array, hole: number, box: Box): void {
  const rows = rowsOf(box, stride);
  const width = widthOf(box);
  const shade = channels >> 1;
  const counts = new Uint32Array(256);
  const examples = new Uint32Array(256);
  for (const start of rows.filter((_, row) => row % Math.ceil(rows.length / SAMPLED_ROWS) === 0)) {
    for (let pixel = start; pixel < start + width; pixel++) {
      // Only what lies beside the hole tells its paper: a band of another colour may pass just above.
      if (marks[pixel] || (marks[pixel - 1] !== hole && marks[pixel + 1] !== hole)) continue;
      counts[data[pixel * channels + shade]]++;
      examples[data[pixel * channels + shade]] = pixel;
    }
  }
  const total = sum(counts);
  const paper = counts.indexOf(Math.max(...counts));
  if (total === 0) return;
  if (counts[paper] > 0.85 * total) {
    for (let channel = 0; channel < channels; channel++) {
      const value = data[examples[paper] * channels + channel];
      for (const start of rows)
        for (let pixel = start; pixel < start + width; pixel++)
          if (marks[pixel] === hole) data[pixel * channels + channel] = value;
    }
    return;
  }
  // On plain paper, whatever differs much from it is a neighbour's ink.
  const plain = sum(counts.subarray(Math.max(0, paper - STRONGEST_GRAIN), paper + STRONGEST_GRAIN)) > 0.8 * total;
  const known = new Float32Array(width * rows.length);
  const grains: number[] = [];
  for (const [row, start] of rows.entries()) {
    for (let pixel = start, at = row * width; pixel < start + width; pixel++, at++) {
      const value = data[pixel * channels + shade];
      if (marks[pixel] || (plain && Math.abs(value - paper) > 1.5 * STRONGEST_GRAIN)) continue;
      known[at] = 1;
      if (at % 13 > 0 || pixel + 3 >= start + width || marks[pixel + 3]) continue;
      const step = value - data[(pixel + 3) * channels + shade];
      if (Math.abs(step) < STRONGEST_GRAIN) grains.push(step / Math.SQRT2);
    }
  }
  if (grains.length === 0) grains.push(0);
  const values = new Float32Array(known.length);
  const clamped = new Uint8ClampedArray(data.buffer, data.byteOffset, data.length);
  for (let channel = 0; channel < channels; channel++) {
    for (const [row, start] of rows.entries())
      for (let x = 0; x < width; x++) values[row * width + x] = data[(start + x) * channels + channel];
    fill({ width, height: rows.length, values, known });
    for (const [row, start] of rows.entries()) {
      for (let pixel = start, at = row * width; pixel < start + width; pixel++, at++) {
        if (marks[pixel] === hole)
          clamped[pixel * channels + channel] =
            values[at] + grains[(Math.imul(pixel ^ (pixel >>> 7), 0x9e3779b1) >>> 8) % grains.length];
      }
    }
  }
}
