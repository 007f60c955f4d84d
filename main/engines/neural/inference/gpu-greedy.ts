import { range } from "../../../support/lists.ts";
import { type Attended, type Feeds, noteLengthOf } from "./decoding.ts";
import type { DeviceCache } from "./device-cache.ts";
import type { Embedder } from "./embedder.ts";
import type { Architecture } from "./model-config.ts";
import { dataOf, floats, type InferenceSession, integers } from "./runtime.ts";
import type { Prediction, Stepper } from "./search.ts";

/** A row that ends early in a stride is computed to its end for nothing. */
const STRIDE = 6;

export interface StrideGraphs {
  /** Runs the graph that chooses each piece and looks up its embedding on the device. */
  cache: DeviceCache;
  /** A picker whose output comes to the host. */
  fetcher: InferenceSession;
}

/** Greedy decoding on a GPU: runs several steps ahead of the search, and reads them back at once. */
export class GpuGreedy implements Stepper<Attended> {
  readonly #graphs: StrideGraphs;
  readonly #embedder: Embedder;
  readonly #mostSteps: number;
  readonly #noteLength: number;
  /** The device's row for each of the search's. */
  #rows: number[];
  #ahead: Prediction<Attended>[][] = [];
  #steps = 0;

  constructor(graphs: StrideGraphs, embedder: Embedder, config: Architecture, rows: number, mostSteps: number) {
    this.#mostSteps = mostSteps;
    this.#noteLength = noteLengthOf(config);
    this.#graphs = graphs;
    this.#embedder = embedder;
    this.#rows = range(rows);
  }

  async step(pieces: number[]): Promise<Prediction<Attended>[]> {
    if (this.#ahead.length === 0) this.#ahead = await this.#stride(pieces);
    const predictions = this.#ahead.shift() as Prediction<Attended>[];
    return this.#rows.map((row) => predictions[row]);
  }

  async keep(rows: number[]): Promise<void> {
    this.#rows = rows.map((row) => this.#rows[row]);
  }

  async #stride(pieces: number[]): Promise<Prediction<Attended>[][]> {
    const { cache, fetcher } = this.#graphs;
    const embedder = this.#embedder;
    const count = pieces.length;
    await cache.keep(this.#rows);
    this.#rows = range(count);
    let carried: Feeds = {
      embeddings: floats(embedder.embed(pieces, this.#steps), [count, embedder.width]),
      earlier_notes: floats(new Float32Array(0), [count, 1, 0, this.#noteLength]),
    };
    const steps = Math.min(STRIDE, this.#mostSteps - this.#steps);
    for (const _ of range(steps)) {
      const addend = floats(embedder.addend(++this.#steps), [embedder.width]);
      const outputs = await cache.run({ ...carried, addend }, embedder.bias("decoder", this.#steps));
      for (const tensor of Object.values(carried)) tensor.dispose();
      carried = { embeddings: outputs.next, earlier_notes: outputs.notes };
    }
    const notes = dataOf((await fetcher.run({ cache: carried.earlier_notes, rows: integers(this.#rows) })).picked);
    for (const tensor of Object.values(carried)) tensor.dispose();
    return range(steps).map((step) =>
      this.#rows.map((row) => {
        const start = (row * steps + step) * this.#noteLength;
        const [piece, logProbability] = notes.subarray(start);
        if (!Number.isFinite(logProbability)) throw new Error("the model gave no numbers");
        return {
          candidates: [{ piece, logProbability }],
          note: cache.attended(row, notes.subarray(start + 2, start + this.#noteLength)),
        };
      }),
    );
  }
}
