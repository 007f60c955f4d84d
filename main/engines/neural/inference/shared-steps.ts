import { setImmediate as nextTurn } from "node:timers/promises";
import { range } from "../../../support/lists.ts";
import type { Cache, Feeds, Step, Stepped } from "./decoding.ts";
import { type CachedRow, HostCache } from "./host-cache.ts";
import type { Architecture } from "./model-config.ts";
import type { OutputLayer } from "./output-layer.ts";
import { floats, type InferenceSession, release, rowOf, type Tensor } from "./runtime.ts";

interface Waiting extends Step, PromiseWithResolvers<Stepped[]> {
  rows(): CachedRow[];
}

/**
 * Steps all batches on the CPU as one. Reading the weights takes as long for one row as for fifty, so new sentences
 * join as soon as they are encoded, and fill the places of those that have ended.
 */
export class SharedSteps {
  readonly #session: InferenceSession;
  readonly #outputLayer: OutputLayer;
  readonly #cache: HostCache;
  #waiting: Waiting[] = [];
  #isStepping = false;

  constructor(session: InferenceSession, outputLayer: OutputLayer, config: Architecture) {
    this.#session = session;
    this.#outputLayer = outputLayer;
    this.#cache = new HostCache(config);
  }

  /** Once a batch has begun to step, it must ask for its next step, or finish, in the turn in which it is answered. */
  begin(): Cache {
    const cache = this.#cache;
    let rows: CachedRow[] = [];
    // A step that is under way reads the cache, so newcomers wait for the next.
    const admissions: (() => void)[] = [];
    const admitted = (): CachedRow[] => {
      for (const admit of admissions.splice(0)) admit();
      return rows;
    };
    const keep = (kept: number[]): void => {
      const unused = new Set(rows);
      rows = kept.map((at) => (unused.delete(rows[at]) ? rows[at] : cache.duplicate(rows[at])));
      for (const row of unused) cache.free(row);
    };
    return {
      // Few enough pieces for the encoder's activations to stay in the processor's caches.
      encoderSpan: 256,
      encoded: ["levels", "steps"],
      add: (encoded, lengths) =>
        admissions.push(() => {
          const longest = Math.max(...lengths);
          rows.push(...lengths.map((length, at) => cache.add(encoded, at * longest, length)));
          release(encoded.levels, encoded.steps);
        }),
      skip: (outputs) =>
        admissions.push(() => {
          for (const token of range(outputs.states.dims[0])) cache.advance(rows[0], outputs, token);
        }),
      step: (step) => this.#join({ ...step, rows: admitted, ...Promise.withResolvers() }),
      keep: async (kept) => keep(kept),
      finish: () => keep([]),
    };
  }

  #join(waiting: Waiting): Promise<Stepped[]> {
    this.#waiting.push(waiting);
    if (!this.#isStepping) void this.#stepAll();
    return waiting.promise;
  }

  async #stepAll(): Promise<void> {
    this.#isStepping = true;
    await nextTurn();
    while (this.#waiting.length > 0) {
      const batches = this.#waiting.splice(0);
      const used: Tensor[] = [];
      try {
        const stepped = await this.#step(batches, used);
        for (const { needs, resolve } of batches) resolve(stepped.splice(0, needs.length));
      } catch (error) {
        for (const { reject } of batches) reject(error);
      }
      await nextTurn();
      release(...used);
    }
    this.#isStepping = false;
  }

  async #step(batches: Waiting[], used: Tensor[]): Promise<Stepped[]> {
    const rows = batches.flatMap((batch) => batch.rows());
    const { width } = this.#outputLayer;
    const embeddings = new Float32Array(rows.length * width);
    let filled = 0;
    for (const batch of batches) {
      embeddings.set(batch.embeddings, filled);
      filled += batch.embeddings.length;
    }
    const positions = batches.flatMap((batch) => batch.needs.map(() => batch.positions));
    const feeds: Feeds = this.#cache.inputs(rows, positions);
    feeds.embeddings = floats(embeddings, [rows.length, width]);
    const outputs = await this.#session.run(feeds);
    used.push(feeds.embeddings, feeds.positions, ...Object.values(outputs));
    for (const [token, row] of rows.entries()) this.#cache.advance(row, outputs, token);
    const attended = rows.map(({ length }, row) => {
      const shares = rowOf(outputs.alignment, row).slice(0, length);
      return () => shares;
    });
    return this.#outputLayer.complete(
      outputs,
      batches.flatMap(({ needs }) => needs),
      attended,
      used,
    );
  }
}
