import { mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Cache } from "../../support/cache.ts";
import type { CacheFile } from "../../support/cache-file.ts";
import { digestOf } from "../../support/digest.ts";
import { dataFolder } from "../../support/folders.ts";

/** What an interrupted run has left is deleted after this long. */
const KEPT_MS = 14 * 24 * 60 * 60 * 1000;

/** A slow engine's drafts, kept until the run that needs them has ended well. Running it again then costs only the rest. */
export class Resumption implements Disposable {
  readonly #path: string;
  readonly #secret: Uint8Array | undefined;
  #file: CacheFile | undefined;

  /** `job` tells one run from another. The drafts are sealed with the `secret` of an encrypted document. */
  constructor(job: unknown, secret?: Uint8Array) {
    this.#path = join(dataFolder(), "unfinished", digestOf(job));
    this.#secret = secret;
  }

  async open(): Promise<Cache | undefined> {
    const { CacheFile } = await import("../../support/cache-file.ts");
    const folder = dirname(this.#path);
    try {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      for (const name of readdirSync(folder).filter((other) => !other.includes("-")))
        if (Date.now() - statSync(join(folder, name)).mtimeMs > KEPT_MS) CacheFile.remove(join(folder, name));
      this.#file = CacheFile.open(this.#path, this.#secret);
    } catch {
      // A run that cannot be resumed is still worth making.
    }
    return this.#file;
  }

  /** Deletes the drafts. */
  finish(): void {
    this.#file?.[Symbol.dispose]();
    if (this.#file) rmSync(this.#path, { force: true });
  }

  [Symbol.dispose](): void {
    this.#file?.[Symbol.dispose]();
  }
}
