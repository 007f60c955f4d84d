import { type Cache, cacheNames, type Feeds } from "./decoding.ts";
import type { Architecture } from "./model-config.ts";
import { floats, type InferenceSession, integers } from "./runtime.ts";

/** The GPU's cache: keys and values are device buffers that pass from one run to the next. */
export class DeviceCache implements Cache {
  readonly encoderSpan = Number.POSITIVE_INFINITY;
  readonly #session: InferenceSession;
  readonly #picker: InferenceSession;
  readonly #config: Architecture;
  #held: Feeds = {};

  constructor(session: InferenceSession, picker: InferenceSession, config: Architecture) {
    this.#session = session;
    this.#picker = picker;
    this.#config = config;
  }

  start(rows: number, longest: number): number {
    const dims = [rows, this.#config.num_heads, 0, this.#config.d_kv];
    for (const name of cacheNames(this.#config, "past")) this.#held[name] = floats(new Float32Array(0), dims);
    return longest;
  }

  add(_firstRow: number, encoded: Feeds): void {
    for (const name of cacheNames(this.#config, "source")) this.#held[name] = encoded[name];
  }

  async step(inputs: Feeds, bias: Float32Array): Promise<Feeds> {
    const heads = this.#config.num_heads;
    const positions = floats(bias, [1, heads, 1, bias.length / heads]);
    const outputs = await this.#session.run({ ...inputs, ...this.#held, positions });
    const present = cacheNames(this.#config, "present");
    for (const [index, name] of cacheNames(this.#config, "past").entries()) {
      this.#held[name].dispose();
      this.#held[name] = outputs[present[index]];
    }
    return outputs;
  }

  async keep(rows: number[]): Promise<void> {
    for (const [name, cache] of Object.entries(this.#held)) {
      if (cache.dims[0] === rows.length && rows.every((from, to) => from === to)) continue;
      this.#held[name] = (await this.#picker.run({ cache, rows: integers(rows) })).picked;
      cache.dispose();
    }
  }

  finish(): void {
    for (const cache of Object.values(this.#held)) cache.dispose();
    this.#held = {};
  }
}
