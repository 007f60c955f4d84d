import type { Box } from "../../shared/geometry.ts";
import type { Raster } from "./raster.ts";

/** Connected ink. Its box excludes `right` and `bottom`. */
export interface Blob extends Box {
  area: number;
  /** Row, first column and end column of each of its horizontal runs. */
  runs: number[];
}

export function blobOf(runs: number[]): Blob {
  const blob = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity, area: 0, runs };
  for (let at = 0; at < runs.length; at += 3) {
    blob.top = Math.min(blob.top, runs[at]);
    blob.bottom = Math.max(blob.bottom, runs[at] + 1);
    blob.left = Math.min(blob.left, runs[at + 1]);
    blob.right = Math.max(blob.right, runs[at + 2]);
    blob.area += runs[at + 2] - runs[at + 1];
  }
  return blob;
}

/** Joins the pixels above `threshold` that touch, corners included. */
export function findBlobs({ width, height, data }: Raster, threshold = 0): Blob[] {
  const [runs, parents]: number[][] = [[], []];
  const rootOf = (run: number): number => {
    let root = run;
    while (parents[root] !== root) root = parents[root] = parents[parents[root]];
    return root;
  };
  for (let y = 0, above = 0; y < height; y++) {
    const first = parents.length;
    for (let x = 0, row = y * width; x < width; x++) {
      if (data[row + x] <= threshold) continue;
      const [start, own] = [x, parents.length];
      while (x < width && data[row + x] > threshold) x++;
      runs.push(y, start, x);
      parents.push(own);
      while (above < first && runs[3 * above + 2] < start) above++;
      for (let other = above; other < first && runs[3 * other + 1] <= x; other++) parents[rootOf(own)] = rootOf(other);
    }
    above = first;
  }
  const groups: number[][] = [];
  const slots = new Int32Array(parents.length).fill(-1);
  for (let run = 0; run < parents.length; run++) {
    const root = rootOf(run);
    if (slots[root] < 0) slots[root] = groups.push([]) - 1;
    groups[slots[root]].push(runs[3 * run], runs[3 * run + 1], runs[3 * run + 2]);
  }
  return groups.map(blobOf);
}

export function paint({ width, data }: Raster, { runs }: Blob, value: number): void {
  for (let at = 0; at < runs.length; at += 3) data.fill(value, runs[at] * width + runs[at + 1], runs[at] * width + runs[at + 2]);
}
