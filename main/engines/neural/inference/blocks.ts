import { range } from "../../../support/lists.ts";
import { BLOCK, type CacheKind, type Feeds, QUERY_ZERO } from "./decoding.ts";
import type { Architecture } from "./model-config.ts";
import { bytes, dataOf, floats, integers } from "./runtime.ts";

/** Some positions of one row's cache. Its index changes as others are freed. */
export interface Block {
  index: number;
}

/** Each is [blocks, heads, ...]. A key or a value is its 8-bit levels times its step. */
interface Layer {
  /** The runtime has a quick product of one row with a matrix, for which keys must lie across: [size, positions]. */
  keys: Int8Array;
  values: Int8Array;
  /** What the queries' zero adds to the product with each key. */
  offsets: Float32Array;
  key_steps: Float32Array;
  value_steps: Float32Array;
}

/** As an offset and as a key's step at once, this puts an unused position's score far below all others. */
const FAR = 1e15;
/** The runtime sums this many blocks at a time. A remainder would round otherwise, and so tie a result to its batch. */
const KERNEL_SPAN = 4;
/** Pages that are never touched cost nothing, so it starts generously. */
const FIRST_POSITIONS = 8192;

/** One kind of cache for all rows on the CPU, without gaps, in plain buffers that the step's graph reads where they lie. */
export class Blocks {
  readonly length: number;
  readonly #kind: CacheKind;
  readonly #heads: number;
  readonly #size: number;
  readonly #blocks: Block[] = [];
  #layers: Layer[];
  #capacity: number;

  constructor(kind: CacheKind, { num_heads, d_kv, num_decoder_layers }: Architecture) {
    this.length = BLOCK[kind];
    this.#kind = kind;
    this.#heads = num_heads;
    this.#size = d_kv;
    this.#capacity = FIRST_POSITIONS / this.length;
    this.#layers = range(num_decoder_layers).map(() => this.#newLayer());
    // The first block stays empty, and stands in for those that a short row lacks.
    this.add();
  }

  get count(): number {
    return this.#blocks.length;
  }

  add(): Block {
    if (this.count === this.#capacity) this.#grow();
    const block = { index: this.count };
    const span = this.#heads * this.length;
    const start = block.index * span;
    this.#blocks.push(block);
    for (const { offsets, key_steps, value_steps } of this.#layers) {
      offsets.fill(FAR, start, start + span);
      key_steps.fill(FAR, start, start + span);
      value_steps.fill(0, start, start + span);
    }
    return block;
  }

  duplicate({ index }: Block): Block {
    const block = this.add();
    this.#copy(index, block.index);
    return block;
  }

  free({ index }: Block): void {
    const moved = this.#blocks.pop() as Block;
    if (moved.index === index) return;
    this.#copy(moved.index, index);
    this.#blocks[index] = Object.assign(moved, { index });
  }

  /** Puts a token of a graph's `levels` and `steps` at a position of a row, which gets another block if it needs one. */
  write(row: Block[], position: number, outputs: Feeds, token: number): void {
    const heads = this.#heads;
    const size = this.#size;
    const { length } = this;
    if (position === row.length * length) row.push(this.add());
    const { index } = row[Math.floor(position / length)];
    const levels = outputs.levels.data as Int8Array;
    const steps = dataOf(outputs.steps);
    let key = token * this.#layers.length * 2 * heads;
    for (const { keys, values, offsets, key_steps, value_steps } of this.#layers) {
      for (let head = index * heads; head < (index + 1) * heads; head++, key++) {
        const place = head * length + (position % length);
        const across = head * size * length + (position % length);
        let total = 0;
        for (let at = 0; at < size; at++) {
          const level = levels[key * size + at];
          total += level;
          keys[across + at * length] = level;
          values[place * size + at] = levels[(key + heads) * size + at];
        }
        offsets[place] = QUERY_ZERO * total;
        key_steps[place] = steps[key];
        value_steps[place] = steps[key + heads];
      }
      key += heads;
    }
  }

  /** With the cache, the graph is told which row each block belongs to, and which blocks each row has. */
  addInputs(feeds: Feeds, rows: Block[][]): void {
    const { count, length } = this;
    const heads = this.#heads;
    const most = KERNEL_SPAN * Math.ceil(Math.max(1, ...rows.map((blocks) => blocks.length)) / KERNEL_SPAN);
    const owners = new Int32Array(count);
    const table = new Int32Array(rows.length * most);
    for (const [row, blocks] of rows.entries()) {
      for (const [at, { index }] of blocks.entries()) {
        owners[index] = row;
        table[row * most + at] = index;
      }
    }
    feeds[`${this.#kind}_owners`] = integers(owners);
    feeds[`${this.#kind}_table`] = integers(table, [rows.length, most]);
    const positions = count * heads * length;
    for (const [layer, { keys, values, ...factors }] of this.#layers.entries()) {
      const named = (part: string): string => `${this.#kind}_${part}_${layer}`;
      feeds[named("keys")] = bytes(keys.subarray(0, positions * this.#size), [count, heads, this.#size, length]);
      feeds[named("values")] = bytes(values.subarray(0, positions * this.#size), [count, heads, length, this.#size]);
      for (const [part, numbers] of Object.entries(factors))
        feeds[named(part)] = floats(numbers.subarray(0, positions), [count, heads, 1, length]);
    }
  }

  #copy(from: number, to: number): void {
    for (const numbers of this.#layers.flatMap(Object.values) as Int8Array[]) {
      const span = numbers.length / this.#capacity;
      numbers.copyWithin(to * span, from * span, (from + 1) * span);
    }
  }

  #newLayer(): Layer {
    const positions = this.#capacity * this.#heads * this.length;
    return {
      keys: new Int8Array(positions * this.#size),
      values: new Int8Array(positions * this.#size),
      offsets: new Float32Array(positions),
      key_steps: new Float32Array(positions),
      value_steps: new Float32Array(positions),
    };
  }

  #grow(): void {
    this.#capacity *= 2;
    this.#layers = this.#layers.map((smaller) => {
      const layer = this.#newLayer();
      for (const part of Object.keys(layer) as (keyof Layer)[]) {
        layer[part].set(smaller[part]);
        (smaller[part].buffer as ArrayBuffer).transfer(0);
      }
      return layer;
    });
  }
}
