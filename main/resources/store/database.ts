import { chmodSync, closeSync, mkdirSync, openSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { Failure } from "../../../shared/errors.ts";

/** Step n takes a store from version n to n + 1. A released step is never changed. */
const MIGRATIONS = [
  `CREATE TABLE documents (
     id TEXT PRIMARY KEY, path TEXT NOT NULL, pages INTEGER NOT NULL, opened INTEGER NOT NULL,
     settings TEXT NOT NULL, place TEXT NOT NULL, exported INTEGER NOT NULL DEFAULT 0) STRICT;
   CREATE TABLE work (
     document TEXT NOT NULL REFERENCES documents ON DELETE CASCADE, language TEXT NOT NULL, key TEXT NOT NULL,
     value BLOB NOT NULL, UNIQUE (document, language, key)) STRICT;
   CREATE TABLE drafts (
     document TEXT NOT NULL REFERENCES documents ON DELETE CASCADE, language TEXT NOT NULL, page INTEGER NOT NULL,
     recipe TEXT NOT NULL, value BLOB NOT NULL, UNIQUE (document, language, page)) STRICT;
   CREATE TABLE terms (
     source_language TEXT NOT NULL, target_language TEXT NOT NULL, source TEXT NOT NULL, target TEXT NOT NULL,
     note TEXT, UNIQUE (source_language, target_language, source, target)) STRICT;
   CREATE TABLE units (
     source_language TEXT NOT NULL, target_language TEXT NOT NULL, source TEXT NOT NULL, target TEXT NOT NULL,
     document TEXT REFERENCES documents ON DELETE CASCADE, work TEXT) STRICT;
   CREATE INDEX units_by_source ON units (source_language, target_language, source);
   CREATE INDEX units_by_work ON units (document, work);
   CREATE TABLE preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;`,
  // Drafts are cached in a file for each document.
  "DROP TABLE drafts",
  `CREATE TABLE exports (
     document TEXT NOT NULL REFERENCES documents ON DELETE CASCADE, language TEXT NOT NULL, id TEXT NOT NULL,
     value BLOB NOT NULL, UNIQUE (document, language, id)) STRICT`,
  // Terms and units get a history, and terms can be forbidden.
  `CREATE TABLE changes (
     id INTEGER PRIMARY KEY AUTOINCREMENT, time INTEGER NOT NULL, kind TEXT NOT NULL,
     source_language TEXT NOT NULL, target_language TEXT NOT NULL, file TEXT) STRICT;
   ALTER TABLE terms RENAME TO old_terms;
   CREATE TABLE terms (
     source_language TEXT NOT NULL, target_language TEXT NOT NULL, source TEXT NOT NULL, target TEXT NOT NULL,
     note TEXT, forbidden INTEGER NOT NULL DEFAULT 0,
     added INTEGER REFERENCES changes ON DELETE SET NULL, removed INTEGER REFERENCES changes ON DELETE CASCADE) STRICT;
   INSERT INTO terms SELECT *, 0, NULL, NULL FROM old_terms ORDER BY rowid;
   DROP TABLE old_terms;
   ALTER TABLE units ADD COLUMN added INTEGER REFERENCES changes ON DELETE SET NULL;
   ALTER TABLE units ADD COLUMN removed INTEGER REFERENCES changes ON DELETE CASCADE;
   CREATE INDEX units_by_added ON units (added);
   CREATE INDEX units_by_removed ON units (removed) WHERE removed IS NOT NULL;
   CREATE TABLE library (stamp TEXT NOT NULL) STRICT;
   INSERT INTO library VALUES (iif(EXISTS (SELECT * FROM terms) OR EXISTS (SELECT * FROM units), 'older', ''))`,
];

export const STORE_FILE = "store.sqlite";
const BUSY_MS = 10_000;

/** Nested calls join the transaction around them. */
export function transact<T>(database: DatabaseSync, change: () => T): T {
  if (database.isTransaction) return change();
  try {
    database.exec("BEGIN IMMEDIATE");
    const result = change();
    database.exec("COMMIT");
    return result;
  } catch (error) {
    if (database.isTransaction) database.exec("ROLLBACK");
    const isSqlite = (error as NodeJS.ErrnoException).code === "ERR_SQLITE_ERROR";
    throw isSqlite ? new Failure("cannotWriteStore", { cause: error }) : error;
  }
}

function migrate(database: DatabaseSync): void {
  const version = Number(database.prepare("PRAGMA user_version").get()?.user_version);
  if (version > MIGRATIONS.length) throw new Failure("newerStore");
  for (const [step, statements] of MIGRATIONS.entries())
    if (step >= version) database.exec(`${statements}; PRAGMA user_version = ${step + 1}`);
}

export function openDatabase(folder: string): DatabaseSync {
  const path = join(folder, STORE_FILE);
  try {
    mkdirSync(folder, { recursive: true });
    chmodSync(folder, 0o700);
    // SQLite gives its log the mode of this file.
    closeSync(openSync(path, "a", 0o600));
    const database = new DatabaseSync(path, { timeout: BUSY_MS });
    database.exec(
      "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY",
    );
    transact(database, () => migrate(database));
    return database;
  } catch (error) {
    throw new Failure("cannotOpenStore", { path, cause: error });
  }
}
