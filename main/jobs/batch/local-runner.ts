import { totalmem } from "node:os";
import { DEFAULT_TIMEOUT, type Patience } from "../../../shared/batch.ts";
import type { ModelOptions } from "../../../shared/options.ts";
import type { EngineChoice } from "../../engines/engine.ts";
import { patience } from "../../engines/llm/chat.ts";
import { isLlm } from "../../engines/llm/chat-models.ts";
import { localLlms } from "../../engines/models/installed.ts";
import { chooseDevice } from "../../engines/neural/workers/device.ts";
import { CORES, WORKERS } from "../../support/cores.ts";
import { best, clamp, range } from "../../support/lists.ts";
import type { Job, OnProgress, Results, Runner } from "./job.ts";
import { AT_ONCE, interrupted, Lane, type Task } from "./lane.ts";

/** In megabytes, for one engine: what it usually stays under, and what the largest file allowed may need. */
const MEMORY = { usual: 2048, most: 8192 };

/** Does jobs in engine processes on this machine: one for every two cores, as far as memory and work go. */
export class LocalRunner implements Runner {
  readonly capacity: number;
  readonly #lanes: Lane[];
  readonly #waiting: Task[] = [];
  #closed = false;
  #change = Promise.withResolvers<void>();

  static async start(
    options: Patience & EngineChoice & Pick<ModelOptions, "quality">,
    mostEngines = Infinity,
  ): Promise<LocalRunner> {
    const { model, quality, timeout = DEFAULT_TIMEOUT } = options;
    const usesLlm = model === undefined ? quality !== "fast" && localLlms().length > 0 : isLlm(model);
    // A language model is loaded once and has its hands full with one file. It also has a time-out of its own.
    if (usesLlm) return new LocalRunner({ ...options, timeout: timeout + patience() / 1000 }, 1, 1);
    // Engines on one GPU would only wait for each other.
    return new LocalRunner(options, (await chooseDevice(options.device)) === "gpu" ? 1 : mostEngines);
  }

  constructor({ timeout = DEFAULT_TIMEOUT, maxMemory }: Patience, mostEngines: number, mostFiles = AT_ONCE.files) {
    const memory = (0.75 * Math.min(totalmem(), process.constrainedMemory() || Infinity)) / 2 ** 20;
    const count = Math.max(1, Math.floor(Math.min(CORES.all / WORKERS.usual, memory / MEMORY.usual, mostEngines)));
    const setup = {
      cores: Math.floor(CORES.all / count),
      timeout,
      mostFiles,
      maxMemory: maxMemory ?? Math.round(clamp(memory / Math.min(count, 2), MEMORY.usual, MEMORY.most)),
    };
    this.#lanes = range(count).map(() => new Lane(setup, () => this.#dispatch()));
    this.capacity = count * (mostFiles + 2);
  }

  /** Waits until a further job would start at once. */
  async room(): Promise<void> {
    while (this.#waiting.length > 0 || !this.#lanes.some((lane) => lane.admits(0))) await this.#change.promise;
  }

  run<J extends Job>(job: J, onProgress: OnProgress): Promise<Results[J["kind"]]> {
    return new Promise((resolve, reject) => {
      if (this.#closed) throw interrupted();
      this.#waiting.push({ job, onProgress, resolve, reject });
      this.#dispatch();
    });
  }

  async close(): Promise<void> {
    this.#closed = true;
    for (const { reject } of this.#waiting.splice(0)) reject(interrupted());
    await Promise.all(this.#lanes.map((lane) => lane.close()));
  }

  #dispatch(): void {
    this.#change.resolve();
    this.#change = Promise.withResolvers();
    while (this.#waiting.length > 0) {
      const open = this.#lanes.filter((lane) => lane.admits(this.#waiting[0].job.bytes));
      const lane = best(open, ({ load }) => -load);
      if (!lane) return;
      lane.start(this.#waiting.shift() as Task);
    }
  }
}
