import type { DatabaseSync } from "node:sqlite";
import * as z from "zod";
import { digestOf } from "../../support/digest.ts";
import type { Seal } from "../../support/seal.ts";
import { transact } from "./database.ts";

/** A row as it left in an XLIFF file. Its texts are short digests, which is enough to tell whether they have changed. */
const sentRow = z.object({
  id: z.string(),
  source: z.string(),
  wording: z.string(),
  comment: z.string(),
  isConfirmed: z.boolean(),
});

export type SentRow = z.infer<typeof sentRow>;

/** What each XLIFF file of one document and target language held when it was exported. */
export class SentFiles {
  readonly #database: DatabaseSync;
  readonly #seal: Seal;
  readonly #owner: [document: string, language: string];

  constructor(database: DatabaseSync, document: string, language: string, seal: Seal) {
    this.#database = database;
    this.#seal = seal;
    this.#owner = [document, language];
  }

  /** Returns the id for the file to carry. */
  add(rows: SentRow[]): string {
    const value = this.#seal.close(Buffer.from(JSON.stringify(rows)));
    const id = digestOf(value).slice(0, 24);
    const put = this.#database.prepare("REPLACE INTO exports VALUES (?, ?, ?, ?)");
    transact(this.#database, () => put.run(...this.#owner, id, value));
    return id;
  }

  /** The file with that id, or all of them. */
  find(id?: string): SentRow[][] {
    return this.#database
      .prepare("SELECT value FROM exports WHERE document = ? AND language = ? AND id = coalesce(?, id)")
      .all(...this.#owner, id ?? null)
      .map(({ value }) =>
        z.array(sentRow).parse(JSON.parse(new TextDecoder().decode(this.#seal.open(value as Uint8Array)))),
      );
  }
}
