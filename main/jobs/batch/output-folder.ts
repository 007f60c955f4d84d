import { constants, existsSync } from "node:fs";
import { access, lstat, mkdir, readdir, readFile, rename, rm, rmdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Extras } from "../../../shared/batch.ts";
import { Failure, type PlainErrorCode } from "../../../shared/errors.ts";
import { isDocument } from "../../formats/registry.ts";
import { inheritAccess, writeAtomically } from "../../support/atomic-write.ts";
import { digestOfFile } from "../../support/digest.ts";
import { checkNotOurOwn, unwritable, writing } from "../../support/files.ts";
import { isInside, realOf } from "../../support/paths.ts";
import { identityOf, numbered, statOf } from "./inputs.ts";
import { outputsOf } from "./job.ts";
import { type Entry, Ledger } from "./ledger.ts";
import { foldName, freshFolder, STATE, STATE_FOLDER } from "./paths.ts";

/** `changed` was written by a batch and then by someone else; `foreign` by someone else only. */
export type Standing = "missing" | "own" | "changed" | "foreign";

const REFUSALS: Partial<Record<Standing, PlainErrorCode>> = {
  changed: "outputChanged",
  foreign: "outputForeign",
};

const remove = (path: string): Promise<void> => rm(path, { recursive: true, force: true, maxRetries: 5 });

/** Whether files can be made in a folder, or it can be made itself. */
function checkAccess(folder: string): Promise<void> {
  return access(`${folder}/.`, constants.W_OK).catch((error) =>
    error.code === "ENOENT" && dirname(folder) !== folder ? checkAccess(dirname(folder)) : Promise.reject(error),
  );
}

/** A subfolder may be another drive. */
async function move(from: string, to: string): Promise<void> {
  const how = { isPrivate: ((await lstat(from)).mode & 0o077) === 0 };
  await inheritAccess(from, to, how);
  await rename(from, to).catch(async (error) =>
    error.code === "EXDEV" ? writeAtomically(to, await readFile(from), how) : Promise.reject(error),
  );
}

async function emptyOut(folder: string, spare: (name: string) => boolean = () => false): Promise<void> {
  for (const name of await readdir(folder).catch(() => [])) if (!spare(name)) await remove(join(folder, name));
  await rmdir(folder).catch(() => undefined);
}

/**
 * An output folder while one run holds it. Jobs leave their files in the run's working folder, and only this moves
 * them into place, so a job that is done twice, or that outlives its run, can do no harm.
 */
export class OutputFolder {
  readonly root: string;
  readonly ledger: Ledger;
  readonly work: string;
  readonly journals: string;
  readonly #folds: boolean;
  readonly #claimed = new Set<string>();
  #inputs = { root: "", identities: new Set<string | undefined>() };

  static async open(root: string, signal: AbortSignal, onWait: () => void): Promise<OutputFolder> {
    const state = join(root, STATE_FOLDER);
    await writing(root, () => mkdir(state, { recursive: true }));
    const ledger = await Ledger.open(join(state, STATE.ledger), signal, onWait);
    try {
      return await writing(root, async () => {
        await emptyOut(join(state, STATE.runs));
        for (const folder of [STATE.runs, STATE.journals]) await mkdir(join(state, folder), { recursive: true });
        return new OutputFolder(root, ledger, await freshFolder(join(state, STATE.runs)));
      });
    } catch (error) {
      ledger.close();
      throw error;
    }
  }

  private constructor(root: string, ledger: Ledger, work: string) {
    this.root = root;
    this.ledger = ledger;
    this.work = work;
    this.journals = join(root, STATE_FOLDER, STATE.journals);
    this.#folds = existsSync(join(root, STATE_FOLDER.toUpperCase()));
  }

  /** Nothing will be written over these inputs, nor among them. */
  protect(root: string, identities: (string | undefined)[]): void {
    this.#inputs = { root, identities: new Set(identities) };
  }

  async isInput(name: string): Promise<boolean> {
    const found = await statOf(join(this.root, name));
    return !!found && this.#inputs.identities.has(identityOf(found));
  }

  /** Reserves the wanted name or else a numbered one: the first that `suits` and that this run has not given away. */
  async claim(wanted: string, suits: (name: string) => Promise<boolean>, extras: Extras = {}): Promise<string> {
    for (let number = 1; ; number++) {
      const name = numbered(wanted, number);
      const keys = Object.values(outputsOf(name, extras)).map((key) => (this.#folds ? foldName(key) : key));
      if (keys.some((key) => this.#claimed.has(key)) || !(await suits(name))) continue;
      for (const key of keys) this.#claimed.add(key);
      return name;
    }
  }

  async standing(name: string): Promise<Standing> {
    const path = join(this.root, name);
    const found = await lstat(path).catch(() => undefined);
    const written = this.ledger.get("written", name);
    if (!found) return "missing";
    if (!written || !found.isFile()) return "foreign";
    return written.includes(await writing(path, () => this.ledger.digest(path))) ? "own" : "changed";
  }

  /** Fails unless these may be written. */
  async check(names: string[], force = false): Promise<void> {
    const inputs = this.#inputs.root;
    for (const name of names) {
      const path = join(this.root, name);
      const folder = await realOf(dirname(path));
      const found = await lstat(path).catch(() => undefined);
      const isReadBack = isInside(folder, inputs) && !(isInside(this.root, inputs) && isInside(folder, this.root));
      if (isReadBack && isDocument(name)) throw unwritable(path, new Failure("inInputFolder"));
      await writing(path, () => checkAccess(folder));
      await checkNotOurOwn(path);
      if (await this.isInput(name)) throw unwritable(path, new Failure("isInput"));
      if (found?.isDirectory()) throw unwritable(path, new Failure("isFolder"));
      const refusal = !force && REFUSALS[await this.standing(name)];
      if (refusal) throw unwritable(path, new Failure(refusal));
    }
  }

  /**
   * Moves staged files to their names. The ledger hears of them first, so that wherever the run is killed, the next
   * knows them for its own. The entry, which says that the first is up to date, comes last.
   */
  async publish(files: { name: string; staged: string }[], force = false, entry?: Entry): Promise<void> {
    const names = files.map(({ name }) => name);
    const digests = await writing(names[0], () => Promise.all(files.map(({ staged }) => digestOfFile(staged))));
    const written = (also: (name: string) => string[] = () => []) =>
      names.map((name, index): ["written", string, string[]] => ["written", name, [digests[index], ...also(name)]]);
    await this.check(names, force);
    this.ledger.put(...written((name) => this.ledger.get("written", name) ?? []), ["entries", names[0], undefined]);
    for (const { name, staged } of files) {
      const path = join(this.root, name);
      await writing(path, () => mkdir(dirname(path), { recursive: true }).then(() => move(staged, path)));
    }
    this.ledger.put(...written(), ["entries", names[0], entry]);
  }

  /** Clears away the run's temporary files, and the journals that `isNeeded` does not ask for. */
  async close(isNeeded: (journal: string) => boolean): Promise<void> {
    await Promise.allSettled([
      emptyOut(dirname(this.work)),
      emptyOut(this.journals, (name) => isNeeded(join(this.journals, name.replace(/-wal$/, "")))),
    ]);
    this.ledger.close();
  }
}
