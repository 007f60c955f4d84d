import { range } from "../../../support/lists.ts";
import { type Cache, cacheNames, type Feeds, MASKED } from "./decoding.ts";
import type { Architecture } from "./model-config.ts";
import { dataOf, floats, type InferenceSession, release, type Tensor } from "./runtime.ts";

/** A [rows, heads, room, size] buffer that outlives its batch, since fresh pages cost more than the arithmetic on them. */
class Store {
  #data = new Float32Array(0);
  #room = 0;
  readonly #heads: number;
  readonly #size: number;

  constructor(heads: number, size: number) {
    this.#heads = heads;
    this.#size = size;
  }

  get #rowLength(): number {
    return this.#heads * this.#room * this.#size;
  }

  reset(rows: number, room: number): void {
    this.#room = room;
    this.#grow(rows);
  }

  tensor(rows: number): Tensor {
    return floats(this.#data.subarray(0, rows * this.#rowLength), [rows, this.#heads, this.#room, this.#size]);
  }

  widen(rows: number, room: number): void {
    const before = this.#room * this.#size;
    this.#room = room;
    this.#grow(rows);
    for (let head = rows * this.#heads - 1; head > 0; head--) {
      this.#data.copyWithin(head * room * this.#size, head * before, (head + 1) * before);
    }
  }

  /** Writes `used` positions of some rows. What lies past them is stale but finite, and gets masked. */
  write(firstRow: number, values: Float32Array, used: number, position = 0): void {
    const span = used * this.#size;
    for (let head = 0; head * span < values.length; head++) {
      const to = ((firstRow * this.#heads + head) * this.#room + position) * this.#size;
      this.#data.set(values.subarray(head * span, (head + 1) * span), to);
    }
  }

  move(moves: [to: number, from: number][], used: number): void {
    this.#grow(Math.max(0, ...moves.map(([to]) => to + 1)));
    const stride = this.#room * this.#size;
    const span = used * this.#size;
    const overwritten = new Set(moves.map(([to]) => to));
    const heads = (row: number): Float32Array[] =>
      range(this.#heads).map((head) => {
        const start = row * this.#rowLength + head * stride;
        return overwritten.has(row) ? this.#data.slice(start, start + span) : this.#data.subarray(start, start + span);
      });
    const contents = moves.map(([, from]) => heads(from));
    for (const [index, [to]] of moves.entries()) {
      for (const [head, values] of contents[index].entries())
        this.#data.set(values, to * this.#rowLength + head * stride);
    }
  }

  /** Pages that are never touched cost nothing, so it grows generously. */
  #grow(rows: number): void {
    const smaller = this.#data;
    if (smaller.length >= rows * this.#rowLength) return;
    this.#data = new Float32Array(2 * rows * this.#rowLength);
    this.#data.set(smaller);
    smaller.buffer.transfer(0);
  }
}

/** Attention reads all of the room and widening copies all of it, so it grows by a few positions at a time. */
const ROOM_STEP = 8;
/** The runtime sums this many positions at a time. A remainder would round otherwise, and so tie a result to its batch. */
const KERNEL_SPAN = 4;

/** The CPU's cache: plain buffers that the step graph reads where they lie. */
export class HostCache implements Cache {
  /** Few enough pieces for the encoder's activations to stay in the processor's caches. */
  readonly encoderSpan = 256;
  readonly #session: InferenceSession;
  readonly #config: Architecture;
  readonly #names: Record<"source" | "past" | "present", string[]>;
  readonly #source: Store[];
  readonly #past: Store[];
  #sourceOfRow: number[] = [];
  #length = 0;
  #room = 0;
  #steps = 0;

  constructor(session: InferenceSession, config: Architecture) {
    this.#session = session;
    this.#config = config;
    const [source, past, present] = (["source", "past", "present"] as const).map((cache) => cacheNames(config, cache));
    this.#names = { source, past, present };
    this.#source = source.map(() => new Store(config.num_heads, config.d_kv));
    this.#past = past.map(() => new Store(config.num_heads, config.d_kv));
  }

  start(rows: number, longest: number): number {
    this.#room = ROOM_STEP;
    this.#steps = 0;
    this.#sourceOfRow = range(rows);
    this.#length = KERNEL_SPAN * Math.ceil(longest / KERNEL_SPAN);
    for (const store of this.#source) store.reset(rows, this.#length);
    for (const store of this.#past) store.reset(rows, this.#room);
    return this.#length;
  }

  add(firstRow: number, encoded: Feeds): void {
    for (const [index, name] of this.#names.source.entries()) {
      this.#source[index].write(firstRow, dataOf(encoded[name]), encoded[name].dims[2]);
      release(encoded[name]);
    }
  }

  skip(present: Feeds): void {
    for (const [index, name] of this.#names.present.entries()) {
      const [rows, , steps] = present[name].dims;
      this.#steps = steps;
      this.#room = ROOM_STEP * Math.ceil(steps / ROOM_STEP);
      this.#past[index].reset(rows, this.#room);
      this.#past[index].write(0, dataOf(present[name]), steps);
      release(present[name]);
    }
  }

  async step(inputs: Feeds, positions: Float32Array): Promise<Feeds> {
    const rows = this.#sourceOfRow.length;
    const steps = this.#steps++;
    const heads = this.#config.num_heads;
    if (steps === this.#room) {
      this.#room += ROOM_STEP;
      for (const store of this.#past) store.widen(rows, this.#room);
    }
    const bias = new Float32Array(heads * (this.#room + 1)).fill(MASKED);
    for (let head = 0; head < heads; head++) {
      const own = positions.subarray(head * (steps + 1), (head + 1) * (steps + 1));
      bias.set(own.subarray(0, steps), head * (this.#room + 1));
      bias[head * (this.#room + 1) + this.#room] = own[steps];
    }
    const feeds: Feeds = { ...inputs, positions: floats(bias, [1, heads, 1, this.#room + 1]) };
    for (const [index, name] of this.#names.past.entries()) {
      feeds[name] = this.#past[index].tensor(rows);
      feeds[this.#names.source[index]] = this.#source[index].tensor(rows);
    }
    const outputs = await this.#session.run(feeds);
    for (const [index, name] of this.#names.present.entries()) {
      this.#past[index].write(0, dataOf(outputs[name]), 1, steps);
      release(outputs[name]);
    }
    return outputs;
  }

  async keep(rows: number[]): Promise<void> {
    const moves = rows.flatMap((from, to): [number, number][] => (from === to ? [] : [[to, from]]));
    const newSources = moves.filter(([to, from]) => this.#sourceOfRow[to] !== this.#sourceOfRow[from]);
    for (const store of this.#past) store.move(moves, this.#steps);
    for (const store of this.#source) store.move(newSources, this.#length);
    this.#sourceOfRow = rows.map((row) => this.#sourceOfRow[row]);
  }

  finish(): void {
    this.#sourceOfRow = [];
  }
}
