import { mkdirSync, rmSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import type { DatabaseSync } from "node:sqlite";
import type { Recent } from "../../../shared/review.ts";
import { type Place, type Preferences, place, preferences, type Settings, settings } from "../../../shared/work.ts";
import { CacheFile } from "../../support/cache-file.ts";
import { transact } from "./database.ts";

export interface DocumentRecord {
  /** The SHA-256 of the file, so that its work follows it when it is moved or renamed. */
  id: string;
  path: string;
  pages: number;
  settings: Settings;
  place: Place;
  /** When release 0.2 last exported it as XLIFF. Later exports are kept whole, by `SentFiles`. */
  exported: number;
}

/** Older documents keep their work, but their machine drafts are made again. */
const KEEP_DRAFTS_OF = 30;

/** File systems allow 255, and an export adds its languages. */
const MOST_NAME_BYTES = 220;

/** A name that any file system takes. */
export function copyName(name: string): string {
  const plain = name.replace(/[\p{Cc}<>:"/\\|?*]/gu, "_").replace(/^\.*$/, "document");
  const ending = extname(plain).slice(0, 12);
  const stem = [...plain.slice(0, plain.length - extname(plain).length)].slice(0, MOST_NAME_BYTES);
  while (Buffer.byteLength(stem.join("") + ending) > MOST_NAME_BYTES) stem.pop();
  return stem.join("") + ending;
}

/** The documents that have been opened, and the user's preferences. */
export class Documents {
  readonly #database: DatabaseSync;

  constructor(database: DatabaseSync) {
    this.#database = database;
  }

  find(id: string): DocumentRecord | undefined {
    const row = this.#database.prepare("SELECT * FROM documents WHERE id = ?").get(id);
    return (
      row && {
        id,
        path: String(row.path),
        pages: Number(row.pages),
        settings: settings.parse(JSON.parse(String(row.settings))),
        place: place.parse(JSON.parse(String(row.place))),
        exported: Number(row.exported),
      }
    );
  }

  save(record: DocumentRecord): void {
    const statement = this.#database.prepare(
      `INSERT INTO documents VALUES (:id, :path, :pages, :opened, :settings, :place, :exported) ON CONFLICT DO UPDATE
       SET path = :path, opened = :opened, settings = :settings, place = :place, exported = max(exported, :exported)`,
    );
    const json = { settings: JSON.stringify(record.settings), place: JSON.stringify(record.place) };
    transact(this.#database, () => statement.run({ ...record, ...json, opened: Date.now() }));
  }

  /** Where a document is kept that has no place of its own on this machine. */
  copyFolder(id: string): string {
    return join(dirname(this.#database.location() ?? ""), "copies", id);
  }

  relocate(id: string, path: string): void {
    transact(this.#database, () => this.#database.prepare("UPDATE documents SET path = ? WHERE id = ?").run(path, id));
  }

  recents(): Omit<Recent, "project">[] {
    return this.#database
      .prepare("SELECT id, path, pages, opened, settings ->> 'to' AS target FROM documents ORDER BY opened DESC")
      .all()
      .map((row) => ({
        id: String(row.id),
        name: basename(String(row.path)),
        pages: Number(row.pages),
        opened: Number(row.opened),
        to: String(row.target),
      }));
  }

  /** Where a document's pages and drafts are cached. */
  cachePath(id: string): string {
    const folder = join(dirname(this.#database.location() ?? ""), "drafts");
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    return join(folder, id);
  }

  dropOldDrafts(kept = KEEP_DRAFTS_OF): void {
    const old = this.#database.prepare("SELECT id FROM documents ORDER BY opened DESC LIMIT -1 OFFSET ?");
    for (const { id } of old.all(kept)) CacheFile.remove(this.cachePath(String(id)));
  }

  /** Leaves nothing of it in free pages or in the log either. */
  forget(id: string): void {
    transact(this.#database, () => this.#database.prepare("DELETE FROM documents WHERE id = ?").run(id));
    this.#database.exec("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)");
    CacheFile.remove(this.cachePath(id));
    rmSync(this.copyFolder(id), { recursive: true, force: true });
  }

  preferences(): Preferences {
    const rows = this.#database.prepare("SELECT name, value FROM preferences").all();
    return preferences.parse(Object.fromEntries(rows.map(({ name, value }) => [name, JSON.parse(String(value))])));
  }

  prefer(changes: Preferences): void {
    const put = this.#database.prepare("REPLACE INTO preferences VALUES (?, ?)");
    transact(this.#database, () => {
      for (const [name, value] of Object.entries(changes)) put.run(name, JSON.stringify(value));
    });
  }
}
