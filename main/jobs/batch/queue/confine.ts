import { existsSync } from "node:fs";
import { lstat, readdir, realpath, stat } from "node:fs/promises";
import { basename, dirname, isAbsolute, join } from "node:path";
import { Failure, type PlainErrorCode } from "../../../../shared/errors.ts";
import { modelName } from "../../../../shared/work.ts";
import { isGguf } from "../../../engines/llm/gguf/binaries.ts";
import { isServer } from "../../../engines/llm/server/address.ts";
import { installedAs } from "../../../engines/models/installed.ts";
import { isInside } from "../../../support/paths.ts";
import type { Job } from "../job.ts";
import { STATE, STATE_FOLDER } from "../paths.ts";

const refusal = (path: string, cause: PlainErrorCode): Failure =>
  new Failure("workerRefused", { path, cause: new Failure(cause) });

/** Gives a job with real paths, or refuses it. It may read under the roots, and write only to a batch's own folders there. */
export async function confine(job: Job, roots: string[]): Promise<Job> {
  const real = async (path: string): Promise<string> => {
    const found = await realpath(path).catch(() => undefined);
    // One message for both, so that a job cannot find out what exists elsewhere.
    if (found && roots.some((root) => isInside(found, root))) return found;
    throw refusal(path, "outsideRoots");
  };
  const file = async (path: string): Promise<string> => {
    const found = await real(path);
    if ((await stat(found)).isFile()) return found;
    throw refusal(path, "notPlainFile");
  };
  const model = async (given: string): Promise<string> => {
    // A job may not choose where text and key go: a server must have been added on this machine.
    const kept = isServer(given) ? installedAs(given)?.name : given;
    if (kept && modelName.safeParse(kept).success && !existsSync(kept)) return kept;
    if (!isAbsolute(given)) throw refusal(given, "notModelName");
    if (isGguf(given)) return file(given);
    const folder = await real(given);
    for (const entry of await readdir(folder, { recursive: true })) await real(join(folder, entry));
    return folder;
  };
  const maybe = (check: typeof file, path: string | undefined) => (path === undefined ? undefined : check(path));

  const input = await file(job.input);
  const folder = await real(job.folder);
  const state = dirname(dirname(folder));
  if (basename(state) !== STATE_FOLDER || basename(dirname(folder)) !== STATE.runs)
    throw refusal(job.folder, "notWorkingFolder");
  const options = {
    ...job.options,
    glossary: await maybe(file, job.options.glossary),
    memory: await maybe(file, job.options.memory),
    model: await maybe(model, job.options.model),
  };
  if (job.kind === "score") return { ...job, input, folder, options, reference: await file(job.reference) };

  const journal = join(await real(dirname(job.journal)), basename(job.journal));
  const existing = await Promise.all(
    ["", "-wal", "-journal"].map((ending) => lstat(journal + ending).catch(() => undefined)),
  );
  const isPlain = existing.every((found) => !found || (found.isFile() && found.nlink === 1));
  if (dirname(journal) !== join(state, STATE.journals) || !/^[\da-f]+$/.test(basename(journal)) || !isPlain)
    throw refusal(job.journal, "notJournal");
  const reference = await maybe(file, job.reference);
  const truth = await maybe(file, job.truth);
  const lentProject = await maybe(file, job.lentProject);
  return { ...job, input, folder, options, journal, reference, truth, lentProject };
}
