import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { extname, join } from "node:path";
import type { BatchFile, BatchOptions } from "../../../shared/batch.ts";
import type { Caller } from "../../../shared/calls.ts";
import { dataOf, Failure } from "../../../shared/errors.ts";
import type { ReviewApi } from "../../../shared/review-api.ts";
import type { OutputState } from "../../../shared/window-api.ts";
import { STATE, STATE_FOLDER } from "../../jobs/batch/paths.ts";
import { digestOfFile } from "../../support/digest.ts";
import { unwritable, writeOutput, writing } from "../../support/files.ts";

const PAUSE_MS = 1500;

/** A batch's result that is open in review. Its file in the output folder follows the corrections. */
export class BatchReview {
  readonly #document: string;
  readonly #file: BatchFile;
  readonly #options: BatchOptions;
  readonly #call: Caller<ReviewApi>;
  readonly #tell: (state: OutputState) => void;
  #timer: NodeJS.Timeout | undefined;
  #isBehind = false;
  #writing = Promise.resolve();

  constructor(
    document: string,
    { file, options }: { file: BatchFile; options: BatchOptions },
    call: Caller<ReviewApi>,
    tell: (state: OutputState) => void,
  ) {
    this.#document = document;
    this.#file = file;
    this.#options = options;
    this.#call = call;
    this.#tell = tell;
  }

  changed(): void {
    this.#isBehind = true;
    this.#tell({ isBehind: true });
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), PAUSE_MS);
  }

  /** Never fails, since the window is told. */
  flush(): Promise<void> {
    clearTimeout(this.#timer);
    this.#writing = this.#writing.then(async () => {
      if (!this.#isBehind) return;
      this.#isBehind = false;
      await this.#write().then(
        () => this.#tell({ isBehind: this.#isBehind }),
        (error) => {
          this.#isBehind = true;
          this.#tell({ isBehind: true, error: dataOf(error) });
        },
      );
    });
    return this.#writing;
  }

  /**
   * The batch's ledger is not told, so later runs find the file changed and leave it alone. A marker named by its digest
   * tells a later review that the change was its own.
   */
  async #write(): Promise<void> {
    const { output, digest } = this.#file;
    const { bytes, isPrivate } = await this.#call("export", {
      document: this.#document,
      format: "pdf",
      bilingual: this.#options.bilingual,
      ending: extname(output).slice(1).toLowerCase(),
    });
    const markers = join(this.#options.output, STATE_FOLDER, STATE.reviewed);
    const present = existsSync(output) ? await writing(output, () => digestOfFile(output)) : undefined;
    if (present && present !== digest && !existsSync(join(markers, present)))
      throw unwritable(output, new Failure("outputChanged"));
    await writing(output, () => mkdir(markers, { recursive: true }));
    await writeOutput(join(markers, hash("sha256", bytes)), "");
    await writeOutput(output, bytes, { isPrivate });
  }
}
