import { range } from "../../../support/lists.ts";
import type { Architecture } from "./model-config.ts";
import type { Tensor } from "./runtime.ts";

/** The step graph returns the highest logit of each group of this many pieces, and only the best groups whole. */
export const PIECE_GROUP = 128;

export const MASKED = -1e9;

/** What a row asked of the source at one step, from which its alignment is worked out. */
export type Query = Float32Array | undefined;

/** A stride notes the piece, its log probability and the query of each step. */
export const noteLengthOf = ({ num_heads, d_kv }: Architecture): number => 2 + num_heads * d_kv;

export type Feeds = Record<string, Tensor>;

/** Keys, then values, for each decoder layer. */
export function cacheNames(config: Architecture, cache: "source" | "past" | "present"): string[] {
  return range(config.num_decoder_layers).flatMap((layer) => [`${cache}_keys_${layer}`, `${cache}_values_${layer}`]);
}

/** What a batch has attended to so far. It starts with one row per source. */
export interface Cache {
  /** How many source pieces the encoder should be given at once. */
  readonly encoderSpan: number;
  /** Takes the length of the longest source, and returns the one that all are padded to. */
  start(rows: number, longest: number): number;
  /** Takes the encoder's outputs for consecutive rows. */
  add(firstRow: number, encoded: Feeds): void;
  /** Takes the keys and values of the first steps from the forced decoder, instead of running them. */
  skip?(present: Feeds): void;
  /** Runs one decoder step on the cache and the given inputs. `positions` is the bias, [heads, steps so far + 1]. */
  step(feeds: Feeds, positions: Float32Array): Promise<Feeds>;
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
