import type { Box } from "../../shared/geometry.ts";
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
  const [halfWidth, halfHeight] = [(width + 1) >> 1, (height + 1) >> 1];
  const coarse = { width: halfWidth, height: halfHeight, values: new Float32Array(halfWidth * halfHeight), known: new Float32Array(halfWidth * halfHeight) };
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
      const smooth = (9 * coarse.values[near + own] + 3 * (coarse.values[near + side] + coarse.values[far + own]) + coarse.values[far + side]) / 16;
      values[at] = known[at] * values[at] + (1 - known[at]) * smooth;
    }
  }
}

export const HOLE = 1;
/** Ink that stays, and so must neither be filled nor be taken for paper. */
export const KEPT = 2;

/** Paper grain is no stronger than this; more is an edge. */
const STRONGEST_GRAIN = 24;

/** Fills the holes within a box from what surrounds them, grain included. `marks` has a value for each pixel of the raster. */
export function inpaint({ width: stride, channels, data }: Raster, marks: Uint8Array, { left, top, right, bottom }: Box): void {
  const [width, height] = [right - left, bottom - top];
  const [known, grains]: [Float32Array, number[]] = [new Float32Array(width * height), []];
  const counts = new Uint32Array(256);
  const shade = (pixel: number): number => data[pixel * channels + (channels >> 1)];
  for (let y = top; y < bottom; y++) {
    for (let pixel = y * stride + left; pixel < y * stride + right; pixel++) if (!marks[pixel]) counts[shade(pixel)]++;
  }
  const total = counts.reduce((a, b) => a + b);
  if (total === 0) return;
  const paper = counts.indexOf(Math.max(...counts));
  const plain = counts.subarray(Math.max(0, paper - STRONGEST_GRAIN), paper + STRONGEST_GRAIN).reduce((a, b) => a + b) > 0.8 * total;
  let sample = 0;
  for (let y = top, at = 0; y < bottom; y++) {
    for (let x = left, pixel = y * stride + left; x < right; x++, pixel++, at++) {
      // On plain paper, whatever differs much from it is a neighbour's ink.
      if (marks[pixel] || (plain && Math.abs(shade(pixel) - paper) > 1.5 * STRONGEST_GRAIN)) continue;
      known[at] = 1;
      if (shade(pixel) === paper) sample = pixel;
      if (at % 7 > 0 || x + 3 >= right || marks[pixel + 3]) continue;
      const step = shade(pixel) - shade(pixel + 3);
      if (Math.abs(step) < STRONGEST_GRAIN) grains.push(step / Math.SQRT2);
    }
  }
  const flat = counts[paper] > 0.85 * total;
  for (let channel = 0; channel < channels; channel++) {
    const values = new Float32Array(flat ? 0 : width * height);
    if (!flat) {
      for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) values[y * width + x] = data[((top + y) * stride + left + x) * channels + channel];
      fill({ width, height, values, known });
    }
    for (let y = top, at = 0; y < bottom; y++) {
      for (let pixel = y * stride + left; pixel < y * stride + right; pixel++, at++) {
        if (marks[pixel] !== HOLE) continue;
        const grain = flat ? 0 : (grains[(Math.imul(pixel ^ (pixel >>> 7), 0x9e3779b1) >>> 8) % grains.length] ?? 0);
        data[pixel * channels + channel] = flat ? data[sample * channels + channel] : Math.min(255, Math.max(0, values[at] + grain + 0.5));
      }
    }
  }
}
