import { constants } from "node:fs";
import { copyFile, rm } from "node:fs/promises";
import { basename, join } from "node:path";
import type { BatchFile, Extras, Facts } from "../../../shared/batch.ts";
import { dataOf, Failure, messageOf } from "../../../shared/errors.ts";
import { enforce } from "../../../shared/limits.ts";
import { CacheFile } from "../../support/cache-file.ts";
import { digestOf } from "../../support/digest.ts";
import { unreadable, writing } from "../../support/files.ts";
import { type Input, stampOf, statOf } from "./inputs.ts";
import { extrasFor, outputsOf, type Runner } from "./job.ts";
import type { Entry } from "./ledger.ts";
import type { OutputFolder } from "./output-folder.ts";
import { freshFolder } from "./paths.ts";
import type { References } from "./references.ts";
import type { Settings } from "./settings.ts";

export interface Surroundings {
  folder: OutputFolder;
  settings: Settings;
  force: boolean;
  /** Of the project's glossary and memory, when the run began. */
  library?: string;
  references: References;
  truths: References;
  onChange(file: BatchFile): void;
}

const isInterruption = (error: unknown): boolean => error instanceof Failure && error.kind === "interrupted";

/** One input on its way to its outputs. */
export class Conversion {
  readonly file: BatchFile;
  readonly input: Input;
  /** Known once it has been started. */
  journal: string | undefined;
  readonly #around: Surroundings;
  /** The translation's, within the output folder. */
  readonly #name: string;
  readonly #extras: Extras;

  constructor(input: Input, path: string, name: string, around: Surroundings) {
    this.file = { name: input.name, input: path, output: join(around.folder.root, name), state: "waiting" };
    this.input = input;
    this.#around = around;
    this.#name = name;
    this.#extras = extrasFor(input.name, around.settings.extras);
  }

  /** Finds out whether an earlier run has done the work. If not, the file stays waiting or fails. */
  async assess(): Promise<void> {
    const { folder, settings, force } = this.#around;
    if (this.input.problem) throw this.input.problem;
    const entry = folder.ledger.get("entries", this.#name);
    const isCurrent =
      entry?.settings === (await this.#settingsDigest()) &&
      entry.content === (await this.#digestOf(this.input)) &&
      entry.model === (await settings.model(entry.facts.from).catch(() => undefined));
    const standings = isCurrent ? await Promise.all(this.#names(entry.facts).map((name) => folder.standing(name))) : [];
    const isEdited = standings.some((standing) => standing !== "own");
    // Corrections are worth more than what the project has learnt since, which is often those very corrections.
    const couldBeBetter = entry?.library !== this.#around.library && !isEdited;
    if (
      !isCurrent ||
      couldBeBetter ||
      standings.includes("missing") ||
      (force && (isEdited || entry.facts.failedPages.length > 0))
    )
      return folder.check(this.#names(), force);
    const edits = isEdited ? ["The output has been changed since it was written, and was left as it is."] : [];
    this.#finish("skipped", { ...entry.facts, notices: [...entry.facts.notices, ...edits] });
  }

  async translate(runner: Runner): Promise<void> {
    const { folder, settings, force } = this.#around;
    const { input } = this;
    const name = this.#name;
    const content = await this.#digestOf(input);
    const digest = await this.#settingsDigest();
    const model = await settings.model();
    this.journal = join(folder.journals, digestOf([name, content, digest, model]).slice(0, 32));
    const [reference, truth] = await Promise.all(this.#yardsticks().map((found) => found && this.#pathOf(found)));
    const { staged, facts } = await runner.run(
      {
        kind: "translate",
        ...{ input: await this.#pathOf(input), bytes: input.bytes, name: basename(name) },
        ...{ options: settings.options, extras: this.#extras, model, folder: folder.work, journal: this.journal },
        ...{ reference, truth },
      },
      (pagesDone, pages) => this.#change({ state: "working", pagesDone, pages }),
    );
    try {
      const now = await statOf(input.path);
      if (!now || (stampOf(now) !== input.stamp && (await this.#digestOf(input)) !== content))
        throw unreadable(this.file.input, new Failure("changedMeanwhile"));
      const entry: Entry = {
        input: this.file.input,
        content,
        settings: digest,
        library: this.#around.library,
        model: await settings.model(facts.from),
        facts,
      };
      const files = this.#names(facts).map((each) => ({
        name: each,
        staged: join(folder.work, staged, basename(each)),
      }));
      await folder.publish(files, force, entry);
    } finally {
      await rm(join(folder.work, staged), { recursive: true, force: true });
    }
    CacheFile.remove(this.journal);
    this.#finish("translated", facts);
  }

  /** A reference that cannot be used costs the file only its score. */
  async score(runner: () => Promise<Runner>): Promise<void> {
    const { folder, settings, references } = this.#around;
    const { output, pages = 0 } = this.file;
    const name = this.#name;
    const reference = references(this.input.name, settings.options.to);
    const entry = folder.ledger.get("entries", name);
    if (!reference || !entry) return;
    try {
      const of = digestOf([await folder.ledger.digest(output), await this.#digestOf(reference)]);
      if (entry.score?.of !== of) {
        const job = { input: output, reference: await this.#pathOf(reference), pages, options: settings.options };
        const bytes = this.input.bytes + reference.bytes;
        const scores = await (await runner()).run({ kind: "score", ...job, bytes, folder: folder.work }, () => {});
        entry.score = { ...scores, reference: reference.path.toString(), of };
        folder.ledger.put(["entries", name, entry]);
      }
      const { of: _, ...score } = entry.score;
      this.#change({ score });
    } catch (error) {
      if (!isInterruption(error)) this.#change({ unscored: messageOf(error) });
    }
  }

  fail(error: unknown): void {
    const kind = error instanceof Failure ? error.kind : "bug";
    const data = dataOf(error);
    // It is shown beside the file's name anyway.
    const namesFile = data.code === "cannotRead" && data.parameters.path === this.file.input;
    const failure = namesFile ? dataOf(data.parameters.cause) : data;
    if (isInterruption(error)) this.#change({ state: "waiting" });
    else this.#change({ state: "failed", error: { kind, message: messageOf(failure) }, failure });
  }

  /** The translation's comes first. */
  #names(facts?: Facts): string[] {
    return Object.values(outputsOf(this.#name, facts?.locked ? {} : this.#extras));
  }

  #change(change: Partial<BatchFile>): void {
    this.#around.onChange(Object.assign(this.file, change));
  }

  #finish(state: "translated" | "skipped", facts: Facts): void {
    const { report } = outputsOf(this.file.output, facts.locked ? {} : this.#extras);
    const [digest] = this.#around.folder.ledger.get("written", this.#name) ?? [];
    this.#change({
      ...facts,
      report,
      digest,
      state: facts.failedPages.length > 0 ? "partial" : state,
      pagesDone: undefined,
    });
  }

  async #digestOf({ path, bytes, problem }: Input): Promise<string> {
    if (problem) throw problem;
    try {
      enforce("fileBytes", bytes);
      return await this.#around.folder.ledger.digest(path);
    } catch (error) {
      throw unreadable(path.toString(), error);
    }
  }

  /** The reference for the file's own report, and its true text. They are used while translating, so they count as settings. */
  #yardsticks(): (Input | undefined)[] {
    const { references, truths, settings } = this.#around;
    const { name } = this.input;
    return [this.#extras.reports && references(name, settings.options.to), truths(name)];
  }

  async #settingsDigest(): Promise<string> {
    const digests = this.#yardsticks().map((found) => found && this.#digestOf(found).catch(() => undefined));
    return digestOf([this.#around.settings.digest, await Promise.all(digests)]);
  }

  /** A job names files by strings, so one whose name is not UTF-8 goes as a copy. */
  async #pathOf({ path, name }: Input): Promise<string> {
    if (typeof path === "string") return path;
    return writing(this.#around.folder.root, async () => {
      const copy = join(await freshFolder(this.#around.folder.work), basename(name));
      await copyFile(path, copy, constants.COPYFILE_FICLONE);
      return copy;
    });
  }
}
