import type { Architecture } from "./model-config.ts";

/** Two sums at once run nearly twice as fast, since neither waits for the other. */
function dot(query: Float32Array, start: number, keys: Float32Array, from: number, size: number): number {
  let even = 0;
  let odd = 0;
  for (let at = 0; at < size; at += 2) {
    even += query[start + at] * keys[from + at];
    odd += query[start + at + 1] * keys[from + at + 1];
  }
  return even + odd;
}

/** Scores this far below the best add nothing that matters. */
const NEGLIGIBLE = 9;

/** How much a step attends to each source piece, in the mean of the heads that align best. */
export function attentionOf(config: Architecture, query: Float32Array, keys: Float32Array): Float32Array {
  const { d_kv: size, alignment } = config;
  const width = query.length;
  const mean = new Float32Array(keys.length / width);
  const weights = new Array<number>(mean.length);
  for (const head of alignment.heads) {
    let top = Number.NEGATIVE_INFINITY;
    let total = 0;
    for (let key = 0; key < mean.length; key++) {
      weights[key] = dot(query, head * size, keys, key * width + head * size, size);
      top = Math.max(top, weights[key]);
    }
    for (let key = 0; key < mean.length; key++) {
      weights[key] = weights[key] > top - NEGLIGIBLE ? Math.exp(weights[key] - top) : 0;
      total += weights[key];
    }
    for (let key = 0; key < mean.length; key++) mean[key] += weights[key] / (total * alignment.heads.length);
  }
  return mean;
}
