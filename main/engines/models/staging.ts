import { existsSync, readFileSync } from "node:fs";
import { mkdir, readdir, rename, rm, statfs } from "node:fs/promises";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { Failure } from "../../../shared/errors.ts";
import { writeAtomically } from "../../support/atomic-write.ts";
import { forgetGraphs } from "../neural/inference/graph-cache.ts";
import { downloadsFolder, MANIFEST, type Manifest, modelsFolder } from "./installed.ts";

/** Kept with a model where it has them: its card with the licence, and what names Marian's languages. */
export const PAPERS = ["README.md", "LICENSE", "tokenizer_config.json"];

/** The folder in which a model is put together. No job looks there, so a part of a model is never taken for one. */
export class Staging implements Disposable {
  readonly name: string;
  readonly folder: string;
  readonly #lock: DatabaseSync;

  static async open(name: string): Promise<Staging> {
    await mkdir(downloadsFolder(), { recursive: true });
    const staging = new Staging(name);
    await mkdir(staging.folder, { recursive: true });
    return staging;
  }

  private constructor(name: string) {
    this.name = name;
    this.folder = join(downloadsFolder(), name);
    // SQLite's lock is the one kind that ends with its process on every system.
    this.#lock = new DatabaseSync(join(downloadsFolder(), `.${name}.lock`));
    try {
      this.#lock.exec("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE");
    } catch {
      this.#lock.close();
      throw new Failure("beingAdded", { model: name });
    }
  }

  async requireRoom(bytes: number): Promise<void> {
    const { bavail, bsize } = await statfs(this.folder);
    if (bavail * bsize < bytes)
      throw new Failure("noRoomForModel", { model: this.name, size: bytes, folder: this.folder, free: bavail * bsize });
  }

  discard(): Promise<void> {
    return rm(this.folder, { recursive: true, force: true });
  }

  /** The licence that the model's card names. */
  licence(): string | undefined {
    const path = join(this.folder, PAPERS[0]);
    const [, name] = /^license: *["']?([\w.+-]+)/m.exec(existsSync(path) ? readFileSync(path, "utf8") : "") ?? [];
    return name?.toUpperCase().replace("APACHE", "Apache");
  }

  /** Moves the model among the installed ones in one step. */
  async install(description: Omit<Manifest, "version" | "added">): Promise<void> {
    const { folder, name } = this;
    for (const file of await readdir(folder)) if (file.endsWith(".part")) await rm(join(folder, file));
    const manifest: Manifest = { version: 1, ...description, added: Date.now() };
    await writeAtomically(join(folder, MANIFEST), JSON.stringify(manifest, null, 1));
    await mkdir(modelsFolder(), { recursive: true });
    await this.uninstall();
    await rename(folder, join(modelsFolder(), name));
  }

  /** The manifest goes first, so that what an interruption leaves is no model. */
  async uninstall(): Promise<void> {
    const installed = join(modelsFolder(), this.name);
    for (const path of [join(installed, MANIFEST), installed]) await rm(path, { recursive: true, force: true });
    await forgetGraphs(installed);
  }

  [Symbol.dispose](): void {
    this.#lock.close();
  }
}
