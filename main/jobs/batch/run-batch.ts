import { setTimeout as sleep } from "node:timers/promises";
import type { BatchEvent, BatchOptions, Summary } from "../../../shared/batch.ts";
import { Failure, messageOf, type PlainErrorCode } from "../../../shared/errors.ts";
import { projectStamp } from "../../resources/aids.ts";
import { digestOf } from "../../support/digest.ts";
import { realOf } from "../../support/paths.ts";
import { Arrivals } from "./arrivals.ts";
import { type Input, listInputs, stampOf, statOf } from "./inputs.ts";
import type { Runner } from "./job.ts";
import { interrupted } from "./lane.ts";
import { LocalRunner } from "./local-runner.ts";
import { type BatchContext, type Found, pass } from "./pass.ts";
import { existingFolder } from "./paths.ts";
import { formatOf } from "./summary.ts";

/** Network drives tell of no changes, so a watched folder is looked at: this often, or less if that takes long. */
const WATCH = { everyMs: 1000, restPerWork: 10 };

async function checked(given: BatchOptions): Promise<BatchOptions> {
  const input = await existingFolder(given.input);
  const output = await realOf(given.output);
  const references = given.references && (await existingFolder(given.references));
  const truth = given.truth && (await existingFolder(given.truth));
  const report = given.report && (await realOf(given.report));
  const problems: [unknown, PlainErrorCode][] = [
    [input === output, "outputIsInputFolder"],
    [references === output, "outputIsReferences"],
    [references && given.bilingual, "bilingualReferences"],
    [report && !formatOf(report), "summaryFormat"],
  ];
  const [, problem] = problems.find(([found]) => found) ?? [];
  if (problem) throw new Failure(problem);
  return { ...given, input, output, references, truth, report };
}

async function startRunner({ options, listen }: BatchContext, mostEngines: number): Promise<Runner> {
  if (!options.queue) return LocalRunner.start(options, mostEngines);
  const { QueueRunner } = await import("./queue/queue-runner.ts");
  return QueueRunner.start(options.queue, new LocalRunner(options, 1), (text) => listen({ type: "notice", text }));
}

async function look({ input, output, references, truth }: BatchOptions): Promise<Found> {
  const within = async (folder?: string) => (folder ? (await listInputs(folder, [output])).inputs : []);
  const others = [output, references, truth].filter((folder) => folder !== undefined);
  return { ...(await listInputs(input, others)), references: await within(references), truths: await within(truth) };
}

/** Makes a pass whenever what has fully arrived differs from what the last pass saw. */
async function watch(run: BatchContext): Promise<Summary> {
  const { options, listen, signal } = run;
  const arrivals = new Arrivals();
  const stamps = (inputs: Input[] = []) => inputs.map(({ name, stamp }) => [name, stamp]);
  let last: { state: string; summary: Summary } | undefined;
  let trouble: string | undefined;
  while (!signal.aborted) {
    const start = performance.now();
    let rest = WATCH.everyMs;
    try {
      const found = await look(options);
      const inputs = await arrivals.among(found.inputs);
      const aids = await Promise.all([options.glossary, options.memory].map((path) => path && statOf(path)));
      const state = digestOf([
        [inputs, found.references, found.truths].map(stamps),
        aids.map((aid) => aid && stampOf(aid)),
      ]);
      rest = Math.max(rest, WATCH.restPerWork * (performance.now() - start));
      if (inputs && state !== last?.state) last = { state, summary: await pass(run, { ...found, inputs }) };
      trouble = undefined;
    } catch (error) {
      // A drive that is full or gone for a while must not end the watch.
      if (!last || !(error instanceof Failure)) throw error;
      if (trouble !== messageOf(error)) listen({ type: "notice", text: `${messageOf(error)}; still watching` });
      trouble = messageOf(error);
      rest = WATCH.restPerWork * rest;
    }
    await sleep(rest, undefined, { signal }).catch(() => undefined);
  }
  if (!last) throw interrupted();
  return last.summary;
}

/**
 * Converts a folder. The model runs in other processes. A file's failure is in the summary; only what stops the whole
 * run is thrown, as a `Failure`. The signal ends the run at once, with a summary of what has been done.
 */
export async function runBatch(
  options: BatchOptions,
  listen: (event: BatchEvent) => void,
  signal: AbortSignal,
): Promise<Summary> {
  let runner: Promise<Runner> | undefined;
  const stop = async (): Promise<void> => (await runner?.catch(() => undefined))?.close();
  const run: BatchContext = {
    options: await checked(options),
    library: await projectStamp(options),
    listen,
    signal,
    runner(mostEngines) {
      if (signal.aborted) return runner ?? Promise.reject(interrupted());
      runner ??= startRunner(run, mostEngines);
      return runner;
    },
    hopeless: new Map(),
  };
  signal.addEventListener("abort", stop);
  try {
    if (options.watch || options.queue) await run.runner(Infinity);
    if (options.watch) return await watch(run);
    return await pass(run, await look(run.options));
  } catch (error) {
    throw signal.aborted ? interrupted() : error;
  } finally {
    signal.removeEventListener("abort", stop);
    await stop();
  }
}
