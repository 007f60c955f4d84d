import { setTimeout as sleep } from "node:timers/promises";
import { Piscina } from "piscina";
import { builtFile } from "../../../support/folders.ts";
import { best, once, range } from "../../../support/lists.ts";
import type { Tasks } from "./tasks.ts";
import type { WorkerSetup } from "./worker.ts";

/** In source pieces. Up to this load, one thread does the work about as quickly as two, since it is mostly reading weights. */
export const LIGHT_LOAD = 1500;
/** How long closing waits for a thread that is at work. */
const CLOSING_MS = 30_000;

interface Thread {
  pool(): Piscina;
  isStarted: boolean;
  load: number;
}

/** A model's threads. Each takes any number of tasks at once, and starts only when the others have enough to do. */
export class Threads {
  readonly #threads: Thread[];

  constructor(workerData: WorkerSetup, count: number, idleTimeout: number) {
    const pool = (): Piscina =>
      new Piscina({
        filename: builtFile("worker.js"),
        workerData,
        minThreads: 0,
        maxThreads: 1,
        idleTimeout,
        atomics: "disabled",
        concurrentTasksPerWorker: Number.MAX_SAFE_INTEGER,
        // A task's failure reaches its caller. The pool reports only answers that come in after it was closed.
      }).on("error", () => undefined);
    this.#threads = range(count).map(() => ({ pool: once(pool), isStarted: false, load: 0 }));
  }

  run<Name extends keyof Tasks>(name: Name, input: Parameters<Tasks[Name]>[0], load: number): ReturnType<Tasks[Name]> {
    const light = this.#threads.find((thread) => thread.load + load <= LIGHT_LOAD);
    return this.#runOn(light ?? (best(this.#threads, (thread) => -thread.load) as Thread), name, input, load) as never;
  }

  /** An error will recur where it can be reported. */
  warmUp(count: number): void {
    for (const thread of this.#threads.slice(0, count))
      this.#runOn(thread, "warmUp", undefined, 0).catch(() => undefined);
  }

  /** Ending a thread while it is inside the runtime, or still loading it, aborts the whole process. */
  async close(): Promise<void> {
    const latest = performance.now() + CLOSING_MS;
    for (const pool of this.#threads.filter(({ isStarted }) => isStarted).map((thread) => thread.pool())) {
      while (pool.idleThreads < pool.threads.length && performance.now() < latest) await sleep(10);
      await pool.destroy();
    }
  }

  #runOn(thread: Thread, name: keyof Tasks, input: unknown, load: number): Promise<unknown> {
    thread.isStarted = true;
    thread.load += load;
    return thread
      .pool()
      .run(input, { name })
      .finally(() => {
        thread.load -= load;
      });
  }
}
