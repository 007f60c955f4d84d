import { range } from "../../../support/lists.ts";
import type { Scores } from "./candidates.ts";
import type { Architecture } from "./model-config.ts";
import type { Tensor } from "./runtime.ts";

export const MASKED = -1e9;

/** Gives how much a row attended to each source piece at one step, in the mean of the heads that align best. */
export type Attended = () => Float32Array;

/** A stride notes the piece, its log probability and the query of each step. */
export const noteLengthOf = ({ num_heads, d_kv }: Architecture): number => 2 + num_heads * d_kv;

export type Feeds = Record<string, Tensor>;

/** Keys, then values, for each decoder layer. */
export function cacheNames(config: Architecture, cache: "source" | "past" | "present"): string[] {
  return range(config.num_decoder_layers).flatMap((layer) => [`${cache}_keys_${layer}`, `${cache}_values_${layer}`]);
}

/** On the CPU, caches lie in blocks of this many positions. Smaller ones would mean less padding, but more products. */
export const BLOCK = { source: 32, past: 16 };

export type CacheKind = keyof typeof BLOCK;

/** Queries have 7 bits around this level, so that no pair of products saturates on processors without VNNI. */
export const QUERY_ZERO = 64;

/** What a row asks of the output layer. */
export interface Need {
  /** How many groups of pieces it wants all logits of. */
  groups: number;
  /** The tag of the target language, where only the likeliest piece matters. */
  tag?: number;
}

/** One batch's part in a step of the decoder. */
export interface Step {
  /** [rows, width] */
  embeddings: Float32Array;
  /** The bias, [heads, steps so far + 1]. */
  positions: Float32Array;
  needs: Need[];
}

/** What a step found for one row. The numbers may be freed in the next turn of the event loop. */
export interface Stepped {
  scores: Scores;
  state: Float32Array;
  decoded: Float32Array;
  /** This one lasts. */
  attended: Attended;
}

/** What a batch has attended to so far. It starts with one row per source. */
export interface Cache {
  /** How many source pieces the encoder should be given at once. */
  readonly encoderSpan: number;
  /** The encoder's outputs that it takes. */
  readonly encoded: string[];
  /** Takes them for the next rows. */
  add(encoded: Feeds, lengths: number[]): void;
  /** Takes the keys and values of the first steps from the forced decoder, instead of running them. */
  skip(present: Feeds): void;
  step(step: Step): Promise<Stepped[]>;
  /** Row i continues from what was row `rows[i]`. */
  keep(rows: number[]): Promise<void>;
  finish(): void;
}

/** Additive attention mask, [rows, length]. */
export function paddingMask(lengths: number[], length: number): Float32Array {
  const mask = new Float32Array(lengths.length * length);
  for (const [row, used] of lengths.entries()) mask.fill(MASKED, row * length + used, (row + 1) * length);
  return mask;
}
