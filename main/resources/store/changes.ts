import type { DatabaseSync } from "node:sqlite";
import { Failure } from "../../../shared/errors.ts";
import type { LibraryChange } from "../../../shared/projects.ts";
import type { TagPair, Unit } from "../../../shared/resources.ts";
import { transact } from "./database.ts";

export type Table = LibraryChange["of"];

/** What older edits removed is gone for good. Imports can be taken back however old they are. */
const KEPT_EDITS = 50;

/**
 * The history of a project's glossaries and memories. A row names the change that `added` it, and one that has been
 * `removed` is only hidden, for as long as that change is kept.
 */
export class Changes {
  readonly #database: DatabaseSync;

  constructor(database: DatabaseSync) {
    this.#database = database;
  }

  /** Differs after anything has happened to a term or a unit. */
  get stamp(): string {
    return String(this.#database.prepare("SELECT stamp FROM library").get()?.stamp);
  }

  touch(): void {
    this.#database.exec("UPDATE library SET stamp = hex(randomblob(8))");
  }

  /** Does `change` as one step of the history, and returns the step's id. */
  record(table: Table, { from, to }: TagPair, file: string | undefined, change: (id: number) => void): number {
    const insert = this.#database.prepare("INSERT INTO changes VALUES (NULL, ?, ?, ?, ?, ?)");
    const expired = "SELECT id FROM changes WHERE file IS NULL ORDER BY id DESC LIMIT -1 OFFSET ?";
    return transact(this.#database, () => {
      const id = Number(insert.run(Date.now(), table, from, to, file ?? null).lastInsertRowid);
      change(id);
      this.#database.prepare(`DELETE FROM changes WHERE id IN (${expired})`).run(KEPT_EDITS);
      this.touch();
      return id;
    });
  }

  /** The newest first. One whose entries have all gone with a forgotten document is left out. */
  list(): LibraryChange[] {
    const changes = this.#database.prepare("SELECT * FROM changes ORDER BY id DESC").all();
    return changes.flatMap(({ id, time, kind, source_language: from, target_language: to, file }) => {
      const table = kind === "terms" ? "terms" : "units";
      const [added, removed] = ["added", "removed"].map((column) => {
        const row = this.#database.prepare(`SELECT source, target FROM ${table} WHERE ${column} = ?`).get(id);
        return row && ({ ...row } as unknown as Unit);
      });
      const count = this.#database.prepare(`SELECT count(*) AS count FROM ${table} WHERE added = ?`).get(id)?.count;
      const change = { id, time, of: table, from, to, file: file ?? undefined, count, added, removed };
      return added || removed ? [change as LibraryChange] : [];
    });
  }

  /** Takes back an edit, a deletion or a whole import. What it had covered shows again. */
  undo(id: number): void {
    transact(this.#database, () => {
      for (const table of ["terms", "units"]) {
        this.#database.prepare(`DELETE FROM ${table} WHERE added = ?`).run(id);
        this.#database.prepare(`UPDATE ${table} SET removed = NULL WHERE removed = ?`).run(id);
      }
      const { changes } = this.#database.prepare("DELETE FROM changes WHERE id = ?").run(id);
      if (changes === 0) throw new Failure("noSuchChange", { id });
      this.touch();
    });
    this.#database.exec("PRAGMA wal_checkpoint(TRUNCATE)");
  }

  /** Makes every deletion final, and leaves nothing of what was deleted on the disk. */
  forgetEdits(): void {
    transact(this.#database, () => this.#database.exec("DELETE FROM changes WHERE file IS NULL"));
    this.#database.exec("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)");
  }
}
