import { alignmentKeysOf, attentionOf } from "./alignment.ts";
import { type Attended, type Cache, cacheNames, type Feeds, paddingMask, type Step, type Stepped } from "./decoding.ts";
import type { Architecture } from "./model-config.ts";
import type { OutputLayer } from "./output-layer.ts";
import { floats, type InferenceSession, integers, rowOf } from "./runtime.ts";

export interface DeviceGraphs {
  decoder: InferenceSession;
  picker: InferenceSession;
  outputLayer: OutputLayer;
}

/** One batch's cache in float. Keys and values pass from one run to the next, on WebGPU without leaving the device. */
export class DeviceCache implements Cache {
  readonly encoderSpan = Number.POSITIVE_INFINITY;
  readonly encoded: string[];
  readonly #graphs: DeviceGraphs;
  readonly #config: Architecture;
  #held: Feeds = {};
  #lengths: number[] = [];
  #keys: Float32Array[] = [];
  #longest = 0;

  constructor(graphs: DeviceGraphs, config: Architecture) {
    this.encoded = [...cacheNames(config, "source"), "alignment_keys"];
    this.#graphs = graphs;
    this.#config = config;
  }

  add(encoded: Feeds, lengths: number[]): void {
    const dims = [lengths.length, this.#config.num_heads, 0, this.#config.d_kv];
    for (const name of cacheNames(this.#config, "past")) this.#held[name] = floats(new Float32Array(0), dims);
    for (const name of cacheNames(this.#config, "source")) this.#held[name] = encoded[name];
    this.#keys = alignmentKeysOf(encoded, lengths);
    this.#lengths = lengths;
    this.#longest = Math.max(...lengths);
  }

  skip(outputs: Feeds): void {
    const present = cacheNames(this.#config, "present");
    for (const [index, name] of cacheNames(this.#config, "past").entries()) {
      this.#held[name].dispose();
      this.#held[name] = outputs[present[index]];
    }
  }

  /** Runs the decoder once. `bias` is [heads, steps so far + 1]. */
  async run(inputs: Feeds, bias: Float32Array): Promise<Feeds> {
    const heads = this.#config.num_heads;
    const outputs = await this.#graphs.decoder.run({
      ...inputs,
      ...this.#held,
      positions: floats(bias, [1, heads, 1, bias.length / heads]),
      padding: floats(paddingMask(this.#lengths, this.#longest), [this.#lengths.length, 1, 1, this.#longest]),
    });
    this.skip(outputs);
    return outputs;
  }

  async step({ embeddings, positions, needs }: Step): Promise<Stepped[]> {
    const outputs = await this.run({ embeddings: floats(embeddings, [needs.length, this.#config.d_model]) }, positions);
    return this.#graphs.outputLayer.complete(
      outputs,
      needs,
      needs.map((_, row) => this.attended(row, rowOf(outputs.alignment, row))),
    );
  }

  /** The device gives only the query, so the attention is worked out here if it is wanted. */
  attended(row: number, query: Float32Array): Attended {
    const keys = this.#keys[row];
    return () => attentionOf(this.#config, query, keys);
  }

  async keep(rows: number[]): Promise<void> {
    this.#keys = rows.map((row) => this.#keys[row]);
    this.#lengths = rows.map((row) => this.#lengths[row]);
    for (const [name, cache] of Object.entries(this.#held)) {
      if (cache.dims[0] === rows.length && rows.every((from, to) => from === to)) continue;
      this.#held[name] = (await this.#graphs.picker.run({ cache, rows: integers(rows) })).picked;
      cache.dispose();
    }
  }

  finish(): void {
    for (const cache of Object.values(this.#held)) cache.dispose();
    this.#held = {};
  }
}
