import { once } from "../../../support/lists.ts";
import { type Feeds, MASKED, paddingMask } from "./decoding.ts";
import type { Embedder } from "./embedder.ts";
import { openGraph } from "./graph-cache.ts";
import type { Architecture } from "./model-config.ts";
import { type Backend, floats, type InferenceSession, release } from "./runtime.ts";

/** Runs the decoder over given pieces all at once, which costs a fraction of choosing them one by one. */
export class ForcedDecoder {
  readonly #config: Architecture;
  readonly #embedder: Embedder;
  readonly #session: () => Promise<InferenceSession>;

  constructor(model: string, backend: Backend, config: Architecture, embedder: Embedder) {
    this.#config = config;
    this.#embedder = embedder;
    this.#session = once(() => openGraph(model, "forced", backend));
  }

  /**
   * `inputs` begin with the start piece. The output `states` is [rows × steps, width], where `steps` is the length
   * of the longest input. All `outputs` together also hold the keys and values, as a step gives them.
   */
  async run(encoded: Feeds, sourceLengths: number[], inputs: number[][], outputs?: string[]): Promise<Feeds> {
    const { d_model: width, num_heads: heads } = this.#config;
    const rows = inputs.length;
    const steps = Math.max(...inputs.map(({ length }) => length));
    const length = Math.max(...sourceLengths);
    const embeddings = new Float32Array(rows * steps * width);
    for (const [row, pieces] of inputs.entries()) {
      for (const [step, piece] of pieces.entries())
        this.#embedder.write(piece, step, embeddings, (row * steps + step) * width);
    }
    const padding = paddingMask(
      sourceLengths.flatMap((used) => Array<number>(steps).fill(used)),
      length,
    );
    const feeds: Feeds = {
      embeddings: floats(embeddings, [rows, steps, width]),
      positions: floats(this.#causalBias(steps), [1, heads, steps, steps]),
      padding: floats(padding, [rows, 1, steps, length]),
    };
    const session = await this.#session();
    const results = await session.run({ ...feeds, source: encoded.source }, outputs ?? session.outputNames);
    release(...Object.values(feeds));
    return results;
  }

  /** [heads, steps, steps]. The bias depends on the distance alone, so every step's row ends like the last one's. */
  #causalBias(steps: number): Float32Array {
    const last = this.#embedder.bias("decoder", steps);
    const bias = new Float32Array(last.length * steps).fill(MASKED);
    for (let head = 0; head < this.#config.num_heads; head++) {
      const end = (head + 1) * steps;
      for (let step = 0; step < steps; step++)
        bias.set(last.subarray(end - step - 1, end), (head * steps + step) * steps);
    }
    return bias;
  }
}
