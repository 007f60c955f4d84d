import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Queue } from "bullmq";
import type { Redis } from "ioredis";
import { resultOf } from "../../../../shared/calls.ts";
import { Failure, messageOf } from "../../../../shared/errors.ts";
import { lendProject } from "../../../resources/lent-project.ts";
import { remember } from "../../../support/lists.ts";
import type { Job, OnProgress, Results, Runner } from "../job.ts";
import { interrupted, type Task } from "../lane.ts";
import { briefly, connect, QUEUE_NAME } from "./connection.ts";
import { checked, outcomeFor, PROGRESS } from "./messages.ts";

const POLL_MS = 400;
const LONELY_MS = 10_000;
/** The answers that a killed run never fetched. */
const UNFETCHED = { age: 24 * 3600 };

/**
 * Has workers do the jobs. It asks after each job rather than listen for events, so one loop covers answers that came
 * while the connection was down and jobs that a restarted server has forgotten.
 */
export class QueueRunner implements Runner {
  readonly capacity = 512;
  readonly #redis: Redis;
  readonly #queue: Queue;
  readonly #notice: (text: string) => void;
  readonly #locally: Runner;
  readonly #tasks = new Map<string, Task & { progress?: string }>();
  readonly #lent = new Map<string, Promise<string>>();
  #takenAt = performance.now();
  #said: string | undefined;
  #closed = false;

  /** A password never goes to the queue, so the files that need it are done `locally`. */
  static async start(url: string, locally: Runner, notice: (text: string) => void): Promise<QueueRunner> {
    return new QueueRunner(await connect(url, notice), locally, notice);
  }

  private constructor(redis: Redis, locally: Runner, notice: (text: string) => void) {
    this.#redis = redis;
    this.#queue = new Queue(QUEUE_NAME, { connection: redis }).on("error", () => undefined);
    this.#locally = locally;
    this.#notice = notice;
    void this.#poll();
  }

  async run<J extends Job>(job: J, onProgress: OnProgress): Promise<Results[J["kind"]]> {
    const { password, project, ...options } = job.options;
    const lent = project !== undefined && job.kind === "translate" && { lentProject: await this.#lend(project, job) };
    try {
      return await new Promise((resolve, reject) => {
        if (this.#closed) throw interrupted();
        this.#tasks.set(randomUUID(), { job: { ...job, ...lent, options }, onProgress, resolve, reject });
      });
    } catch (error) {
      if (password && error instanceof Failure && error.kind === "password") return this.#locally.run(job, onProgress);
      throw error;
    }
  }

  async close(): Promise<void> {
    if (this.#closed) return;
    this.#closed = true;
    const tasks = [...this.#tasks];
    const withdrawn = Promise.allSettled(tasks.map(([id]) => this.#queue.remove(id)));
    await Promise.all([briefly(withdrawn), this.#locally.close()]);
    this.#redis.disconnect();
    for (const [, { reject }] of tasks) reject(interrupted());
  }

  /** The copy lies in the run's own folder, and goes with it. */
  #lend(project: string, { folder, options }: Job): Promise<string> {
    const path = join(folder, "project.json");
    return remember(this.#lent, path, () => lendProject(project, options, path).then(() => path));
  }

  async #poll(): Promise<void> {
    for (; !this.#closed; await sleep(POLL_MS)) {
      if (this.#tasks.size === 0) this.#takenAt = performance.now();
      const trouble = await Promise.all([...this.#tasks.keys()].map((id) => this.#askAfter(id))).then(
        () => (performance.now() - this.#takenAt > LONELY_MS ? "Waiting for a free worker" : undefined),
        (error) => `Redis: ${messageOf(error)}; trying again`,
      );
      if (trouble && trouble !== this.#said && !this.#closed) this.#notice(trouble);
      this.#said = trouble;
    }
  }

  async #askAfter(id: string): Promise<void> {
    const task = this.#tasks.get(id);
    const queued = await this.#queue.getJob(id);
    if (!task || this.#closed) return;
    if (!queued) {
      await this.#queue.add(task.job.kind, task.job, {
        jobId: id,
        removeOnComplete: UNFETCHED,
        removeOnFail: UNFETCHED,
      });
      return;
    }
    // A job keeps its `processedOn` when its worker leaves. Only a worker that is alive renews its lock.
    const isHeld = queued.processedOn && (await this.#redis.exists(`${this.#queue.toKey(id)}:lock`));
    if (isHeld || queued.finishedOn) this.#takenAt = performance.now();
    const { data: progress } = PROGRESS.safeParse(queued.progress);
    if (progress && JSON.stringify(progress) !== task.progress) task.onProgress(progress.done, progress.total);
    task.progress = JSON.stringify(progress);
    if (!queued.finishedOn) return;
    await this.#queue.remove(id);
    this.#tasks.delete(id);
    try {
      task.resolve(resultOf(checked(outcomeFor(task.job.kind), queued.returnvalue, "the worker's answer")));
    } catch (error) {
      task.reject(error);
    }
  }
}
