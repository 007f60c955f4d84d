import { sum } from "../../../support/lists.ts";
import type { Feeds } from "./decoding.ts";
import type { Architecture } from "./model-config.ts";
import { dataOf } from "./runtime.ts";

/** Each source's keys, [pieces, width], from the encoder's outputs. */
export function alignmentKeysOf({ alignment_keys: keys }: Feeds, lengths: number[]): Float32Array[] {
  const span = keys.size / lengths.length;
  return lengths.map((length, row) => dataOf(keys).subarray(row * span, row * span + length * keys.dims[1]));
}

/** How much a step attends to each source piece, in the mean of the heads that align best. */
export function attentionOf(config: Architecture, query: Float32Array, keys: Float32Array): Float32Array {
  const { d_kv: size, alignment } = config;
  const width = query.length;
  const mean = new Float32Array(keys.length / width);
  const weights = new Float32Array(mean.length);
  for (const head of alignment.heads) {
    for (let key = 0; key < weights.length; key++) {
      let score = 0;
      for (let at = head * size, from = key * width + at; at < (head + 1) * size; at++, from++)
        score += query[at] * keys[from];
      weights[key] = score;
    }
    const top = Math.max(...weights);
    for (let key = 0; key < weights.length; key++) weights[key] = Math.exp(weights[key] - top);
    const total = sum(weights) * alignment.heads.length;
    for (let key = 0; key < weights.length; key++) mean[key] += weights[key] / total;
  }
  return mean;
}
