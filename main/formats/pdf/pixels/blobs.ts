import type { Box } from "../../../../shared/geometry.ts";
import type { Raster } from "./raster.ts";

/** Connected ink. Its box excludes `right` and `bottom`. */
export interface Blob extends Box {
  area: number;
  /** Row, first column and end column of each of its horizontal runs. */
  runs: Int32Array;
}

/** The runs must be in order of their rows. */
export function blobOf(runs: Int32Array): Blob {
  let left = runs[1];
  let right = runs[2];
  let area = 0;
  for (let at = 0; at < runs.length; at += 3) {
    if (runs[at + 1] < left) left = runs[at + 1];
    if (runs[at + 2] > right) right = runs[at + 2];
    area += runs[at + 2] - runs[at + 1];
  }
  return { left, top: runs[0], right, bottom: runs[runs.length - 3] + 1, area, runs };
}

/** Row, first column and end column of every stretch of pixels above `threshold`. */
function runsOf({ width, height, data }: Raster, threshold: number): Int32Array {
  let runs = new Int32Array(3 << 12);
  let length = 0;
  const words = new DataView(data.buffer, data.byteOffset, data.length);
  // Four pixels without any of these bits are all paper.
  const highBits = ~(((1 << Math.log2(threshold + 1)) - 1) * 0x01010101);
  for (let y = 0; y < height; y++) {
    const row = y * width;
    const end = row + width;
    for (let at = row; at < end; at++) {
      while (at + 4 < end && (words.getInt32(at) & highBits) === 0) at += 4;
      if (data[at] <= threshold) continue;
      if (length === runs.length) {
        const larger = new Int32Array(4 * length);
        larger.set(runs);
        runs = larger;
      }
      runs[length++] = y;
      runs[length++] = at - row;
      while (at < end && data[at] > threshold) at++;
      runs[length++] = at - row;
    }
  }
  return runs.subarray(0, length);
}

function rootOf(parents: Int32Array, run: number): number {
  let root = run;
  while (parents[root] !== root) root = parents[root] = parents[parents[root]];
  return root;
}

/** Joins the pixels above `threshold` that touch, corners included. */
export function findBlobs(raster: Raster, threshold = 0): Blob[] {
  const runs = runsOf(raster, threshold);
  const parents = new Int32Array(runs.length / 3);
  for (let run = 0, above = 0; run < parents.length; run++) {
    const y = runs[3 * run];
    parents[run] = run;
    while (runs[3 * above] < y - 1 || (runs[3 * above] < y && runs[3 * above + 2] < runs[3 * run + 1])) above++;
    for (let other = above; runs[3 * other] < y && runs[3 * other + 1] <= runs[3 * run + 2]; other++) {
      parents[rootOf(parents, run)] = rootOf(parents, other);
    }
  }
  // All blobs' runs share one buffer, sorted by blob.
  const ends = new Int32Array(parents.length + 1);
  for (let run = 0; run < parents.length; run++) {
    parents[run] = rootOf(parents, run);
    ends[parents[run] + 1] += 3;
  }
  for (let root = 0; root < parents.length; root++) ends[root + 1] += ends[root];
  const sorted = new Int32Array(runs.length);
  for (let at = 0; at < runs.length; at++) sorted[ends[parents[(at / 3) | 0]]++] = runs[at];
  const blobs: Blob[] = [];
  for (let root = 0; root < parents.length; root++) {
    if (parents[root] === root) blobs.push(blobOf(sorted.subarray(root === 0 ? 0 : ends[root - 1], ends[root])));
  }
  return blobs;
}

export function paint({ width, data }: Raster, { runs }: Blob, value: number): void {
  for (let at = 0; at < runs.length; at += 3)
    data.fill(value, runs[at] * width + runs[at + 1], runs[at] * width + runs[at + 2]);
}

export function moved({ runs }: Blob, right: number, down: number): Blob {
  return blobOf(runs.map((value, at) => value + (at % 3 === 0 ? down : right)));
}
