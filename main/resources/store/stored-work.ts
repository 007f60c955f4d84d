import type { DatabaseSync } from "node:sqlite";
import { type Patch, type Work, work } from "../../../shared/work.ts";
import type { Seal } from "../../support/seal.ts";
import { transact } from "./database.ts";

/** A person's work on one document in one target language, as the store holds it. */
export class StoredWork {
  readonly #database: DatabaseSync;
  readonly #seal: Seal;
  readonly #owner: [document: string, language: string];

  constructor(database: DatabaseSync, document: string, language: string, seal: Seal) {
    this.#database = database;
    this.#seal = seal;
    this.#owner = [document, language];
  }

  /** Oldest first. */
  work(): [string, Work][] {
    return this.#database
      .prepare("SELECT key, value FROM work WHERE document = ? AND language = ? ORDER BY rowid")
      .all(...this.#owner)
      .map(({ key, value }) => [
        String(key),
        work.parse(JSON.parse(new TextDecoder().decode(this.#seal.open(value as Uint8Array)))),
      ]);
  }

  /** On the disk when it returns, together with whatever `alongside` stores. */
  apply(patch: Patch, alongside: () => void): void {
    const put = this.#database.prepare("REPLACE INTO work VALUES (?, ?, ?, ?)");
    const drop = this.#database.prepare("DELETE FROM work WHERE document = ? AND language = ? AND key = ?");
    transact(this.#database, () => {
      for (const [key, value] of patch) {
        // What could not be read back must not get in.
        if (value) put.run(...this.#owner, key, this.#seal.close(Buffer.from(JSON.stringify(work.parse(value)))));
        else drop.run(...this.#owner, key);
      }
      alongside();
    });
  }
}
