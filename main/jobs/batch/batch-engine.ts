import { rm } from "node:fs/promises";
import { basename, join } from "node:path";
import type { EngineEvent } from "../../../shared/api.ts";
import type { Facts } from "../../../shared/batch.ts";
import { type ErrorData, Failure } from "../../../shared/errors.ts";
import { documentQuality } from "../../../shared/quality.ts";
import type { Report } from "../../../shared/report.ts";
import { Engines } from "../../engines/registry.ts";
import { writing } from "../../support/files.ts";
import { remember, sum } from "../../support/lists.ts";
import { Jobs } from "../translate/jobs.ts";
import {
  type BatchEngineApi,
  type BatchEngineEvent,
  type Job,
  outputsOf,
  type Results,
  type ScoreJob,
  type TranslateJob,
} from "./job.ts";
import { freshFolder } from "./paths.ts";

function factsOf({ from, to, pages, notices, transcript }: Report, seconds: number): Facts {
  const flags: Facts["flags"] = {};
  for (const flag of pages.flatMap(({ findings }) => findings.flatMap((finding) => finding.flags)))
    flags[flag] = (flags[flag] ?? 0) + 1;
  return {
    from,
    to,
    pages: pages.length,
    segments: sum(pages.map(({ segments }) => segments)),
    flags,
    failedPages: pages.flatMap(({ page, error }) => (error ? { page, error } : [])),
    notices,
    quality: documentQuality(pages),
    misread: transcript?.cer,
    seconds: Math.round(10 * seconds) / 10,
  };
}

/** An option that is meant for a whole folder must not lay a protected file's text open. */
async function isLocked({ input, options, extras }: TranslateJob): Promise<boolean> {
  if (!options.password || !Object.values(extras).some(Boolean)) return false;
  return (await import("../../formats/registry.ts")).openFile(input).then(
    () => false,
    (error) => error.kind === "password",
  );
}

/** A reference that does not open must not cost a file its translation. */
async function ifUsable(path: string | undefined, password: string | undefined): Promise<string | undefined> {
  const opened = path && (await import("../scoring/edition.ts")).openEdition(path, password).catch(() => undefined);
  return (await opened) ? path : undefined;
}

/** An output is written in a folder of the run's own, but the user knows it by its name. */
function renamed({ code, parameters }: ErrorData, staged: string, name: string): ErrorData {
  const named = Object.entries(parameters).map(([key, value]) => {
    if (typeof value === "object") return [key, renamed(value, staged, name)];
    return [key, typeof value === "string" ? value.replaceAll(staged, name) : value];
  });
  return { code, parameters: Object.fromEntries(named) };
}

async function translate(engine: Jobs, job: TranslateJob): Promise<Results["translate"]> {
  const { input, name, options, journal } = job;
  const started = performance.now();
  const locked = await isLocked(job);
  const [reference, truth] = await Promise.all(
    [job.reference, job.truth].map((path) => ifUsable(path, options.password)),
  );
  const folder = await writing(name, () => freshFolder(job.folder));
  try {
    const outputs = outputsOf(join(folder, name), locked ? {} : job.extras);
    const report = await engine.translate({
      ...options,
      ...outputs,
      input,
      reference,
      truth,
      batch: { journal, lentProject: job.lentProject },
    });
    const facts = factsOf(report, (performance.now() - started) / 1000);
    if (job.truth && !truth) facts.notices.push("Its true text could not be read.");
    if (locked) facts.notices.push("It is protected by a password, so no text or report was written beside it.");
    return { staged: basename(folder), facts: locked ? { ...facts, locked } : facts };
  } catch (error) {
    await rm(folder, { recursive: true, force: true });
    throw error instanceof Failure ? Failure.from(renamed(error.data, join(folder, name), name)) : error;
  }
}

async function score(engine: Jobs, { input, reference, options }: ScoreJob): Promise<Results["score"]> {
  const { to, pages, password } = options;
  const { bleu, chrf, signature, notices } = await engine.score({
    output: input,
    reference,
    to,
    pages,
    password,
    ssim: false,
  });
  return { bleu, chrf, signature, notices };
}

/** Does any number of jobs at once on one copy of the model. */
export function batchEngine(tell: (event: BatchEngineEvent) => void): BatchEngineApi {
  const fresh = () => ({ engines: new Engines(), models: new Map<string, string>(), jobs: new Set<unknown>() });
  let current = fresh();
  /** A model that has changed on disk is loaded anew. */
  const loadedFor = (job: Job): typeof current => {
    if (job.kind !== "translate") return current;
    const key = JSON.stringify([job.options.model, job.options.from, job.options.to]);
    if (remember(current.models, key, () => job.model) === job.model) return current;
    const { jobs, engines } = current;
    void Promise.allSettled(jobs).then(() => engines.close());
    current = fresh();
    return loadedFor(job);
  };
  return {
    run({ id, job }) {
      const { engines, jobs } = loadedFor(job);
      let last: BatchEngineEvent | undefined;
      const relay = (event: EngineEvent): void => {
        if (event.type !== "progress") return;
        // A report counts the pages once more, which is only a sign of life here.
        if (!last || last.done < last.total) last = { id, done: event.done, total: event.total };
        tell(last);
      };
      const engine = new Jobs(relay, engines);
      const result = job.kind === "translate" ? translate(engine, job) : score(engine, job);
      jobs.add(result);
      return result.finally(() => jobs.delete(result));
    },
  };
}
