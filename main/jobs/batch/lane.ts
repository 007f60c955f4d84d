import { existsSync } from "node:fs";
import { Failure } from "../../../shared/errors.ts";
import { sum } from "../../support/lists.ts";
import { EngineClient } from "../../support/processes/engine-client.ts";
import type { BatchEngineApi, BatchEngineEvent, Job, OnProgress } from "./job.ts";

export interface Task {
  job: Job;
  onProgress: OnProgress;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

interface Running {
  task: Task;
  /** Whether it is being tried again with the engine to itself. */
  alone: boolean;
  progress?: { done: number; total: number };
  /** Counted in ticks rather than by the clock, so that a machine that has slept does not find its jobs overdue. */
  silentSeconds: number;
  /** Why the engine was ended on its account. */
  verdict?: Failure;
}

export interface LaneSetup {
  cores: number;
  timeout: number;
  mostFiles: number;
  maxMemory: number;
}

/** Enough at once to fill the model's batches, and little enough that memory stays that of one long document. */
export const AT_ONCE = { files: 16, pages: 32, bytes: 2 ** 26 };
/** Any file may prove long, so only three are opened at once. */
const UNOPENED_PAGES = 11;
/** Opening a file and writing it out give no sign of progress. */
const GRACE = { bytesPerSecond: 2 ** 20, secondsPerPage: 2 };

export const interrupted = (): Failure => new Failure("interrupted");

function pagesLeft({ task: { job }, progress }: Running): number {
  if (job.kind === "score") return job.pages;
  return progress ? progress.total - progress.done : UNOPENED_PAGES;
}

function graceOf({ task: { job }, progress }: Running): number {
  const silentPages = job.kind === "score" ? job.pages : progress?.done === progress?.total ? progress?.total : 0;
  return Math.floor(job.bytes / GRACE.bytesPerSecond) + GRACE.secondsPerPage * (silentPages ?? 0);
}

/** An engine process with the jobs that share it. When it dies, each gets one more try alone, which finds the culprit. */
export class Lane {
  readonly #setup: LaneSetup;
  readonly #onRoom: () => void;
  readonly #running = new Map<number, Running>();
  readonly #suspects: Task[] = [];
  #engine: EngineClient<BatchEngineApi, BatchEngineEvent> | undefined;
  #ids = 0;

  constructor(setup: LaneSetup, onRoom: () => void) {
    this.#setup = setup;
    this.#onRoom = onRoom;
  }

  get load(): number {
    return this.#running.size;
  }

  admits(bytes: number): boolean {
    const running = [...this.#running.values()];
    return (
      running.length === 0 ||
      (running.length < this.#setup.mostFiles &&
        !running.some(({ alone, verdict }) => alone || verdict) &&
        sum(running.map(pagesLeft)) < AT_ONCE.pages &&
        sum(running.map(({ task }) => task.job.bytes)) + bytes < AT_ONCE.bytes)
    );
  }

  start(task: Task, alone = false): void {
    this.#engine ??= this.#startEngine();
    const id = this.#ids++;
    const engine = this.#engine;
    const settling = (settle: (value: unknown) => void) => (value: unknown) => {
      if (!this.#running.delete(id)) return;
      settle(value);
      this.#goOn();
    };
    this.#running.set(id, { task, alone, silentSeconds: 0 });
    engine
      .call("run", { id, job: task.job })
      .then(settling(task.resolve), (error) => engine.isAlive && settling(task.reject)(error));
  }

  async close(): Promise<void> {
    const tasks = [...this.#suspects.splice(0), ...this.#running.values().map(({ task }) => task)];
    this.#running.clear();
    await this.#engine?.stop();
    for (const { reject } of tasks) reject(interrupted());
  }

  #goOn(): void {
    const suspect = this.#running.size === 0 && this.#suspects.shift();
    if (suspect) this.start(suspect, true);
    this.#onRoom();
  }

  #startEngine(): EngineClient<BatchEngineApi, BatchEngineEvent> {
    const { cores, maxMemory } = this.#setup;
    const listen = ({ id, ...progress }: BatchEngineEvent): void => {
      const running = this.#running.get(id);
      if (!running) return;
      Object.assign(running, { progress, silentSeconds: 0 });
      running.task.onProgress(progress.done, progress.total);
      this.#onRoom();
    };
    const environment = { INTERLINE_CORES: `${cores}`, INTERLINE_ENGINE_MEGABYTES: `${maxMemory}` };
    const engine = new EngineClient<BatchEngineApi, BatchEngineEvent>("batch-engine.js", listen, environment);
    const clock = setInterval(() => this.#tick(), 1000);
    void engine.exited.then((how) => {
      clearInterval(clock);
      this.#bury(how);
    });
    return engine;
  }

  #tick(): void {
    for (const running of this.#running.values()) {
      if (++running.silentSeconds > this.#setup.timeout + graceOf(running))
        running.verdict ??= new Failure("noProgress", { seconds: running.silentSeconds - 1 });
      if (!existsSync(running.task.job.folder)) running.verdict ??= new Failure("workingFolderGone");
      if (running.verdict) void this.#engine?.stop();
    }
  }

  #bury(how: string): void {
    const lost = [...this.#running.values()];
    // The watchdog and the kernel kill a process that takes too much memory, and V8 aborts it.
    const crash = /SIGKILL|SIGABRT/.test(how)
      ? new Failure("outOfMemory", { megabytes: this.#setup.maxMemory })
      : new Failure("crashed", { how });
    this.#engine = undefined;
    this.#running.clear();
    for (const { task, alone, verdict } of lost) {
      if (alone || (verdict && (lost.length === 1 || verdict.kind !== "limit"))) task.reject(verdict ?? crash);
      else this.#suspects.push(task);
    }
    this.#goOn();
  }
}
