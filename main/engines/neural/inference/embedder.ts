import { range, remember } from "../../../support/lists.ts";
import { positionTableOf, type Stack } from "./graphs/layout.ts";
import { type Architecture, embeddingScaleOf, isT5 } from "./model-config.ts";
import type { Weights } from "./weights.ts";

/** T5's bucketed relative-position bias, [heads, queries, keys], for the last `queries` of `keys` positions. */
function positionBias(
  config: Architecture,
  table: Float32Array,
  stack: Stack,
  queries: number,
  keys: number,
): Float32Array {
  const buckets = config.relative_attention_num_buckets / (stack === "encoder" ? 2 : 1);
  const exact = buckets / 2;
  const bucketAt = range(keys).map((distance) => {
    const far = Math.log(distance / exact) / Math.log(config.relative_attention_max_distance / exact);
    return distance < exact ? distance : Math.min(buckets - 1, exact + Math.floor(far * exact + 1e-6));
  });
  const bias = new Float32Array(config.num_heads * queries * keys);
  for (let head = 0, at = 0; head < config.num_heads; head++) {
    for (let query = keys - queries; query < keys; query++) {
      for (let key = 0; key < keys; key++) {
        const bucket = key > query ? buckets + bucketAt[key - query] : bucketAt[query - key];
        bias[at++] = table[bucket * config.num_heads + head];
      }
    }
  }
  return bias;
}

/** Sines, then cosines. M2M100 counts from 2, as fairseq did, and spaces its wavelengths a little differently. */
function sinusoid({ family, d_model }: Architecture, position: number): Float32Array {
  const half = d_model / 2;
  const [place, spread] = family === "marian" ? [position, half] : [position + 2, half - 1];
  return Float32Array.from({ length: d_model }, (_, at) =>
    (at < half ? Math.sin : Math.cos)(place * 10_000 ** (-(at % half) / spread)),
  );
}

/** Turns pieces and their positions into the graphs' inputs. T5 takes positions as a bias, the others as an addend. */
export class Embedder {
  readonly #config: Architecture;
  readonly #rowOf: (piece: number) => Float32Array;
  readonly #tables: Record<Stack, Float32Array> | undefined;
  readonly #stepBiases = new Map<number, Float32Array>();
  readonly #waves = new Map<number, Float32Array>();

  constructor(config: Architecture, weights: Weights) {
    const table = (stack: Stack): Float32Array => weights.get(`${positionTableOf(stack)}.weight`).values;
    this.#config = config;
    this.#rowOf = weights.rows("shared.weight");
    this.#tables = isT5(config) ? { encoder: table("encoder"), decoder: table("decoder") } : undefined;
  }

  get width(): number {
    return this.#config.d_model;
  }

  /** What a position adds to an embedding. */
  addend(position: number): Float32Array {
    return remember(this.#waves, position, () =>
      this.#tables ? new Float32Array(this.width) : sinusoid(this.#config, position),
    );
  }

  /** The rows of a decoder's step. */
  embed(pieces: number[], position: number): Float32Array {
    const embeddings = new Float32Array(pieces.length * this.width);
    for (const [row, piece] of pieces.entries()) this.write(piece, position, embeddings, row * this.width);
    return embeddings;
  }

  write(piece: number, position: number, into: Float32Array, offset: number): void {
    into.set(this.#rowOf(piece), offset);
    if (this.#tables) return;
    const wave = this.addend(position);
    const scale = embeddingScaleOf(this.#config);
    for (let at = 0; at < wave.length; at++) into[offset + at] = into[offset + at] * scale + wave[at];
  }

  /** [heads, queries, length]: every position asks in the encoder, and only the last in the decoder. */
  bias(stack: Stack, length: number): Float32Array {
    const queries = stack === "encoder" ? length : 1;
    if (!this.#tables) return new Float32Array(this.#config.num_heads * queries * length);
    const table = this.#tables[stack];
    if (stack === "encoder") return positionBias(this.#config, table, stack, queries, length);
    return remember(this.#stepBiases, length, () => positionBias(this.#config, table, stack, queries, length));
  }
}
