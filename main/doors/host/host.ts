import { randomUUID } from "node:crypto";
import { statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, extname, join } from "node:path";
import * as z from "zod";
import type { BatchFile, BatchOptions } from "../../../shared/batch.ts";
import { Failure } from "../../../shared/errors.ts";
import { parseLocale } from "../../../shared/languages.ts";
import type { Change, Upload } from "../../../shared/review-api.ts";
import {
  type Grant,
  type HostApi,
  type OutputState,
  type Saved,
  type Start,
  WINDOW_REQUESTS,
  type WindowEvent,
} from "../../../shared/window-api.ts";
import type { Preferences, Settings } from "../../../shared/work.ts";
import { Supervisor } from "../../jobs/review/supervisor.ts";
import type { Writing } from "../../support/atomic-write.ts";
import { checkOutputs, writeOutput } from "../../support/files.ts";
import { checkEnding } from "../../support/outputs.ts";
import { BatchHost } from "./batch-api.ts";
import { BatchReview } from "./batch-review.ts";
import { Grants } from "./grants.ts";

/** What only the desktop app can do. A dialog that is dismissed gives no path. */
export interface Desktop {
  /** `endings` are those of documents, without the dot. */
  choose(what: "document" | "folder", endings: string[]): Promise<string | undefined>;
  /** Asks before it returns a file that exists. */
  chooseOutput(suggested: string): Promise<string | undefined>;
  opened(path: string): void;
  forgotten(): void;
  /** Told at the start, and of every change. */
  prefers(preferences: Preferences): void;
  /** Told which commands apply, whenever that changes. */
  enable(commands: string[]): void;
}

/** Stands between the windows and the engines: checks every request, and turns the user's choices into paths. */
export class Host {
  readonly #desktop: Desktop | undefined;
  readonly #grants = new Grants();
  readonly #listeners = new Set<(event: WindowEvent) => void>();
  readonly #engine = new Supervisor((event) => this.tell(event));
  readonly #batch = new BatchHost((event) => this.tell(event));
  /** By document. */
  readonly #reviews = new Map<string, BatchReview>();
  readonly #start: Pick<Start, "document" | "folder"> = {};

  /** The latest report, which the window shows in a frame. */
  report: { address: string; html: string } | undefined;

  constructor(desktop?: Desktop) {
    this.#desktop = desktop;
  }

  get enginePid(): number | undefined {
    return this.#engine.pid;
  }

  /** For a path that the user gave by any means. */
  grant(path: string): Grant & { folder: boolean } {
    return { ...this.#grants.give(path), folder: !!statSync(path, { throwIfNoEntry: false })?.isDirectory() };
  }

  /** Has the window open a document or offer a folder, now or when it starts. */
  show(path: string): void {
    const { folder, ...granted } = this.grant(path);
    if (this.#listeners.size === 0) this.#start[folder ? "folder" : "document"] = granted;
    else this.tell(folder ? { type: "folder", folder: granted } : { type: "open", document: granted });
  }

  listen(listener: (event: WindowEvent) => void): () => void {
    this.#listeners.add(listener);
    listener({ type: "connected" });
    return () => this.#listeners.delete(listener);
  }

  tell(event: WindowEvent): void {
    for (const listener of this.#listeners) listener(event);
  }

  async answer(method: string, sent: unknown): Promise<unknown> {
    if (!Object.hasOwn(WINDOW_REQUESTS, method))
      throw new Failure("badRequest", { detail: "there is no such request" });
    const { data, error } = WINDOW_REQUESTS[method as keyof typeof WINDOW_REQUESTS].safeParse(sent);
    if (error) throw new Failure("badRequest", { detail: z.prettifyError(error) });
    if (Object.hasOwn(this.#own, method)) return this.#own[method as keyof HostApi](data as never);
    const { document = "", settings } = data as { document?: string; settings?: Settings };
    const leavesBatch = method === "configure" && settings?.to !== this.#batch.options?.to;
    if (method === "close" || method === "forget" || leavesBatch) await this.#endReview(document);
    const result = await this.#engine.call(method as "overview", data as never);
    if ((result as Partial<Change> | undefined)?.undo?.length) this.#reviews.get(document)?.changed();
    const hasForgotten = method === "forget" || method === "eraseProject";
    if (hasForgotten || method === "close") this.report = undefined;
    if (hasForgotten) this.#desktop?.forgotten();
    if (this.#desktop && (method === "overview" || method === "prefer"))
      this.#desktop.prefers((method === "overview" ? result : await this.#engine.call("overview", {})).preferences);
    return result;
  }

  async close(): Promise<void> {
    await Promise.all([...this.#reviews.keys()].map((document) => this.#endReview(document)));
    await Promise.all([this.#engine.stop(), this.#batch.stop()]);
  }

  #beginReview(document: string, file: BatchFile, options: BatchOptions): void {
    const tell = (state: OutputState): void => this.tell({ type: "output", document, state });
    this.#reviews.set(document, new BatchReview(document, { file, options }, this.#engine.call, tell));
  }

  async #endReview(document: string): Promise<void> {
    await this.#reviews.get(document)?.flush();
    this.#reviews.delete(document);
  }

  /** The desktop app asks where to, beginning beside the `original`. A browser gets the bytes. */
  async #save<File extends Upload & Writing>({ bytes, ...file }: File, original?: string): Promise<Saved<File>> {
    if (!this.#desktop) return { ...file, bytes };
    const path = await this.#desktop.chooseOutput(join(original ? dirname(original) : homedir(), file.name));
    if (!path) return null;
    checkEnding(path, [extname(file.name).slice(1)]);
    await checkOutputs([path], original ? [original] : [], true);
    await writeOutput(path, bytes, file);
    return { ...file, name: path };
  }

  readonly #own: HostApi = {
    start: async () => {
      const start = { ...this.#start, desktop: !!this.#desktop, batch: this.#batch.news };
      // In the desktop app a later window is a fresh start; a browser tab that comes later is after the same document.
      if (this.#desktop) this.#start.document = undefined;
      return start;
    },
    enable: async ({ commands }) => this.#desktop?.enable(commands),
    choose: async ({ what }) => {
      const path = await this.#desktop?.choose(what, (await this.#engine.call("overview", {})).endings);
      return path ? this.#grants.give(path) : null;
    },
    open: async ({ source, ...rest }) => {
      const result = "result" in source ? this.#batch.file(source.result) : undefined;
      const path = "grant" in source ? this.#grants.pathOf(source.grant) : result?.input;
      const { to, from, read, password, project } = this.#batch.options ?? {};
      const like = result && { settings: { to, from, read }, project, password: rest.password ?? password };
      const opened = await this.#engine.call("open", {
        ...rest,
        ...like,
        source: path ? { path } : (source as { document: string }),
      });
      if (path) this.#desktop?.opened(path);
      if (result && this.#batch.options) this.#beginReview(opened.id, result, this.#batch.options);
      return opened;
    },
    report: async (request) => {
      this.report = { address: `report/${randomUUID()}`, html: await this.#engine.call("report", request) };
      return this.report.address;
    },
    export: async (request) => {
      const { original, ...exported } = await this.#engine.call("export", request);
      return this.#save(exported, original);
    },
    save: (file) => this.#save({ ...file, name: basename(file.name) }),
    exportEntries: async (request) => this.#save(await this.#engine.call("exportEntries", request)),
    exportProject: async (request) =>
      this.#save({ ...(await this.#engine.call("exportProject", request)), isPrivate: true }),
    startBatch: async ({ input, output, references, settings, ...rest }) => {
      const folder = this.#grants.pathOf(input);
      this.#batch.start({
        ...rest,
        ...settings,
        beam: 1,
        input: folder,
        output: output ? this.#grants.pathOf(output) : `${folder} (${parseLocale(settings.to)})`,
        references: references && this.#grants.pathOf(references),
      });
    },
    addModelFolder: async ({ folder }) => this.#engine.call("addModel", { model: this.#grants.pathOf(folder) }),
    stopBatch: () => this.#batch.stop(),
  };
}
