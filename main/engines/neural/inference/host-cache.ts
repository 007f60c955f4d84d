import { range, remember } from "../../../support/lists.ts";
import { type Block, Blocks } from "./blocks.ts";
import type { Feeds } from "./decoding.ts";
import type { Architecture } from "./model-config.ts";
import { floats } from "./runtime.ts";

/** One path of a search. */
export interface CachedRow {
  source: Block[];
  /** The source's, in pieces. */
  length: number;
  past: Block[];
  steps: number;
}

/** The keys and values of all rows that are under way on the CPU. */
export class HostCache {
  readonly #heads: number;
  readonly #source: Blocks;
  readonly #past: Blocks;
  readonly #biases = new Map<number, Float32Array>();

  constructor(config: Architecture) {
    this.#heads = config.num_heads;
    this.#source = new Blocks("source", config);
    this.#past = new Blocks("past", config);
  }

  /** Takes a source from the encoder's outputs, where it begins at the token `first`. */
  add(encoded: Feeds, first: number, length: number): CachedRow {
    const source: Block[] = [];
    for (let position = 0; position < length; position++)
      this.#source.write(source, position, encoded, first + position);
    return { source, length, past: [], steps: 0 };
  }

  /** Appends a token of the decoder's outputs. */
  advance(row: CachedRow, outputs: Feeds, token: number): void {
    this.#past.write(row.past, row.steps++, outputs, token);
  }

  duplicate({ source, length, past, steps }: CachedRow): CachedRow {
    return {
      source: source.map((block) => this.#source.duplicate(block)),
      past: past.map((block) => this.#past.duplicate(block)),
      length,
      steps,
    };
  }

  free({ source, past }: CachedRow): void {
    for (const block of source) this.#source.free(block);
    for (const block of past) this.#past.free(block);
  }

  /** A step's inputs. Each row has its bias, [heads, steps so far + 1]. */
  inputs(rows: CachedRow[], biases: Float32Array[]): Feeds {
    const heads = this.#heads;
    const { count, length } = this.#past;
    const earlier = new Float32Array(count * heads * length);
    const newest = new Float32Array(rows.length * heads);
    for (const [row, { past, steps }] of rows.entries()) {
      const bias = biases[row];
      for (const [at, { index }] of past.entries())
        earlier.set(this.#biasOfBlock(steps - at * length, bias), index * heads * length);
      for (let head = 0; head < heads; head++) newest[row * heads + head] = bias[(head + 1) * (steps + 1) - 1];
    }
    const feeds = {
      positions: floats(earlier, [count, heads, 1, length]),
      newest_position: floats(newest, [rows.length, heads, 1, 1]),
    };
    this.#source.addInputs(
      feeds,
      rows.map(({ source }) => source),
    );
    this.#past.addInputs(
      feeds,
      rows.map(({ past }) => past),
    );
    return feeds;
  }

  /** A bias depends on the distance alone, so all blocks that begin as far back share theirs. */
  #biasOfBlock(distance: number, bias: Float32Array): Float32Array {
    const { length } = this.#past;
    const span = bias.length / this.#heads;
    return remember(this.#biases, distance, () => {
      const ofBlock = new Float32Array(this.#heads * length);
      for (const head of range(this.#heads)) {
        const start = (head + 1) * span - 1 - distance;
        ofBlock.set(bias.subarray(start, start + Math.min(distance, length)), head * length);
      }
      return ofBlock;
    });
  }
}
