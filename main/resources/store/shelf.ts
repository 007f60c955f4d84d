import type { DatabaseSync } from "node:sqlite";
import { deserialize, serialize } from "node:v8";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { type Patch, type Work, work } from "../../../shared/work.ts";
import type { Seal } from "../../support/seal.ts";
import { transact } from "./database.ts";

/** What is stored of one document in one target language: a person's work for good, and the machine's while it is current. */
export class Shelf {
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

  /** A recipe names the build and the settings that made a page, so its form never has to outlive a release. */
  drafts<Page>(recipe: string): { get(page: number): Page | undefined; set(page: number, value: Page): void } {
    const get = this.#database.prepare(
      "SELECT value FROM drafts WHERE document = ? AND language = ? AND page = ? AND recipe = ?",
    );
    const put = this.#database.prepare("REPLACE INTO drafts VALUES (?, ?, ?, ?, ?)");
    return {
      get: (page) => {
        const row = get.get(...this.#owner, page, recipe);
        return row && deserialize(inflateRawSync(this.#seal.open(row.value as Uint8Array)));
      },
      set: (page, value) => {
        const packed = this.#seal.close(deflateRawSync(serialize(value), { level: 1 }));
        try {
          transact(this.#database, () => put.run(...this.#owner, page, recipe, packed));
        } catch {
          // A draft that cannot be kept only costs time. It is an edit that has to say when the disk is full.
        }
      },
    };
  }
}
