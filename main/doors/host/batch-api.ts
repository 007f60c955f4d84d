import type { BatchFile, BatchOptions } from "../../../shared/batch.ts";
import { dataOf, Failure } from "../../../shared/errors.ts";
import type { WindowEvent } from "../../../shared/window-api.ts";

type BatchNews = Extract<WindowEvent, { type: "batch" }>;

/** Runs one batch at a time for the windows, and remembers enough of it for a window that comes later. */
export class BatchHost {
  readonly #tell: (event: WindowEvent) => void;
  /** The latest event of each kind, and of each file. */
  readonly #news = new Map<string, BatchNews>();
  readonly #files = new Map<string, BatchFile>();
  #running: { stopper: AbortController; ended: Promise<void> } | undefined;
  options: BatchOptions | undefined;

  constructor(tell: (event: WindowEvent) => void) {
    this.#tell = tell;
  }

  get news(): WindowEvent[] {
    return [...this.#news.values()];
  }

  file(name: string): BatchFile {
    const file = this.#files.get(name);
    if (!file) throw new Failure("notInBatch");
    return file;
  }

  start(options: BatchOptions): void {
    if (this.#running) throw new Failure("batchRunning");
    this.options = options;
    this.#news.clear();
    this.#files.clear();
    this.#hear({ type: "started", output: options.output });
    const stopper = new AbortController();
    const ended = import("../../jobs/batch/run-batch.ts")
      .then(({ runBatch }) => runBatch(options, (event) => this.#hear(event), stopper.signal))
      .then(
        () => undefined,
        (error) => (stopper.signal.aborted ? undefined : dataOf(error)),
      )
      .then((error) => {
        this.#running = undefined;
        this.#hear({ type: "ended", error });
      });
    this.#running = { stopper, ended };
  }

  async stop(): Promise<void> {
    this.#running?.stopper.abort();
    await this.#running?.ended;
  }

  #hear(event: BatchNews["event"]): void {
    for (const file of event.type === "files" ? event.files : event.type === "file" ? [event.file] : [])
      this.#files.set(file.name, file);
    const subject = event.type === "file" ? `file ${event.file.name}` : event.type;
    this.#news.delete(subject);
    this.#news.set(subject, { type: "batch", event });
    this.#tell({ type: "batch", event });
  }
}
