import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type Job as Queued, Worker } from "bullmq";
import type { Patience } from "../../../../shared/batch.ts";
import { type Outcome, outcomeOf } from "../../../../shared/calls.ts";
import { Failure } from "../../../../shared/errors.ts";
import type { Device } from "../../../../shared/options.ts";
import { modelIdentity } from "../../../engines/models/identity.ts";
import { remember } from "../../../support/lists.ts";
import { LocalRunner } from "../local-runner.ts";
import { existingFolder } from "../paths.ts";
import { confine } from "./confine.ts";
import { briefly, connect, QUEUE_NAME } from "./connection.ts";
import { checked, JOB } from "./messages.ts";

export interface WorkerOptions extends Patience {
  queue: string;
  folders: string[];
  device: Device;
}

/** A job whose worker has been silent for this long goes to another. Doing one twice is harmless. */
const LEASE_MS = 10_000;
const RENEW_MS = LEASE_MS / 4;
const MOST_LOSSES = 5;
const PAUSE_MS = 500;

/** Takes jobs whenever this machine's engines have room, until the signal comes. Then it hands back those it has. */
export async function runWorker(
  options: WorkerOptions,
  say: (text: string) => void,
  signal: AbortSignal,
): Promise<void> {
  const roots = await Promise.all(options.folders.map(existingFolder));
  const runner = await LocalRunner.start(options);
  const redis = await connect(options.queue, say, signal);
  const worker = new Worker(QUEUE_NAME, null, {
    connection: redis,
    lockDuration: LEASE_MS,
    stalledInterval: RENEW_MS,
    maxStalledCount: MOST_LOSSES,
  }).on("error", () => undefined);
  const outcomes = new Map<string | undefined, Promise<Outcome>>();
  const attended = new Set<Promise<void>>();

  /** The run whose models were last found to be this machine's, which takes reading them through. */
  let vetted: string | undefined;

  const carryOut = async (queued: Queued, onStarted: () => void): Promise<unknown> => {
    if (queued.deferredFailure) throw new Failure("workersLost", { most: MOST_LOSSES });
    const job = await confine(checked(JOB, queued.data, "the job"), roots);
    if (job.kind === "translate" && job.folder !== vetted) {
      if (job.model !== (await modelIdentity(job.options))) throw new Failure("otherModels");
      vetted = job.folder;
    }
    const result = runner.run(
      { ...job, options: { ...job.options, device: options.device } },
      (done, total) => void queued.updateProgress({ done, total }).catch(() => undefined),
    );
    onStarted();
    return result.then((found) => {
      say(`${job.kind === "score" ? "Scored" : "Translated"} ${job.input}`);
      return found;
    });
  };

  const attend = async (queued: Queued, token: string, onStarted: () => void): Promise<void> => {
    const renewing = setInterval(() => queued.extendLock(token, LEASE_MS).catch(() => undefined), RENEW_MS);
    // After Redis has been restarted, a job may come again while it is still being done.
    if (outcomes.has(queued.id)) onStarted();
    const outcome = await remember(outcomes, queued.id, () => outcomeOf(() => carryOut(queued, onStarted)));
    onStarted();
    clearInterval(renewing);
    outcomes.delete(queued.id);
    const failure = "failure" in outcome ? Failure.from(outcome.failure) : undefined;
    if (failure && failure.kind !== "interrupted")
      say(`Failed on ${JSON.stringify(queued.data?.input)}: ${failure.message}`);
    // If this does not get through, the lease runs out and the job is done again.
    await (failure?.kind === "interrupted"
      ? queued.moveToWait(token)
      : queued.moveToCompleted(outcome, token, false)
    ).catch(() => undefined);
  };

  const take = async (): Promise<void> => {
    await worker.startStalledCheckTimer();
    for (await runner.room(); !signal.aborted; await runner.room()) {
      const token = randomUUID();
      const queued = await worker.getNextJob(token).catch(() => sleep(PAUSE_MS));
      if (!queued) continue;
      await new Promise<void>((onStarted) => {
        const attending = attend(queued, token, onStarted).finally(() => attended.delete(attending));
        attended.add(attending);
      });
    }
  };

  say(`Waiting for jobs under ${roots.join(", ")}`);
  try {
    await Promise.race([take(), signal.aborted || new Promise((resolve) => signal.addEventListener("abort", resolve))]);
  } finally {
    await runner.close();
    await briefly(Promise.all(attended));
    await briefly(worker.close(true));
    redis.disconnect();
  }
}
