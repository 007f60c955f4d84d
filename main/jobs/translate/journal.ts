import { createHmac } from "node:crypto";
import { readFileSync, rmSync, statfsSync } from "node:fs";
import { basename, dirname } from "node:path";
import { DatabaseSync, type StatementSync } from "node:sqlite";
import { deserialize, serialize } from "node:v8";
import { digestOf } from "../../support/digest.ts";
import { builtFile } from "../../support/folders.ts";
import { type Seal, sealFor } from "../../support/seal.ts";

/** More pages than the pipeline ever has between reading and translating. */
const MOST_PASSING = 96;
/** A journal only saves time, and must not take the room that the output needs. */
const SPARE_BYTES = 2 ** 30;
const SQLITE_BUSY = 5;

function openDatabase(path: string): DatabaseSync {
  const database = new DatabaseSync(path);
  try {
    database.exec(`
      PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;
      CREATE TABLE IF NOT EXISTS lasting (key BLOB UNIQUE, value BLOB);
      CREATE TABLE IF NOT EXISTS passing (key BLOB UNIQUE, value BLOB);`);
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

/** Of `passing` records, only the newest are kept. */
type Shelf = "lasting" | "passing";

/**
 * The results of a document's slow steps, kept on disk so that a later attempt need not repeat them. Every record is
 * sealed with the document's own key, and one that is damaged or missing only costs time.
 */
export class Journal {
  readonly #database: DatabaseSync;
  readonly #statements: Record<Shelf, { get: StatementSync; put: StatementSync }>;
  readonly #trim: StatementSync;
  readonly #seal: Seal;
  readonly #namingKey: Buffer;
  readonly #folder: string;
  #room = 0;

  /** Gives nothing if the journal is in use or cannot be kept. */
  static open(path: string, secret: Uint8Array | undefined): Journal | undefined {
    try {
      return new Journal(path, secret);
    } catch (error) {
      if ((error as { errcode?: number }).errcode !== SQLITE_BUSY) Journal.remove(path);
      return undefined;
    }
  }

  static remove(path: string): void {
    for (const ending of ["", "-wal"]) rmSync(path + ending, { force: true });
  }

  private constructor(path: string, secret: Uint8Array | undefined) {
    // Records of another build do not fit, and are not found. Without a secret, the seal still shows up damage.
    const salt = Buffer.concat([Buffer.from(basename(path)), readFileSync(builtFile("engine.version"))]);
    const statements = (shelf: Shelf) => ({
      get: this.#database.prepare(`SELECT value FROM ${shelf} WHERE key = ?`),
      put: this.#database.prepare(`INSERT OR REPLACE INTO ${shelf} VALUES (?, ?)`),
    });
    this.#seal = sealFor(secret ?? salt, salt.toString());
    this.#namingKey = Buffer.concat([secret ?? Buffer.of(), salt]);
    this.#folder = dirname(path);
    this.#database = openDatabase(path);
    this.#statements = { lasting: statements("lasting"), passing: statements("passing") };
    this.#trim = this.#database.prepare("DELETE FROM passing WHERE rowid <= last_insert_rowid() - ?");
  }

  /** The place of the answer to a question, which may be any plain data. */
  entry<T>(question: unknown, shelf: Shelf = "lasting"): { get(): T | undefined; put(answer: T): void } {
    const key = createHmac("sha256", this.#namingKey).update(digestOf(question)).digest();
    return { get: () => this.#get(shelf, key), put: (answer) => this.#put(shelf, key, answer) };
  }

  close(): void {
    this.#database.close();
  }

  #get<T>(shelf: Shelf, key: Buffer): T | undefined {
    try {
      const sealed = this.#statements[shelf].get.get(key)?.value as Uint8Array | undefined;
      return sealed && deserialize(this.#seal.open(sealed));
    } catch {
      return undefined;
    }
  }

  #put(shelf: Shelf, key: Buffer, answer: unknown): void {
    const sealed = this.#seal.close(serialize(answer));
    try {
      if (!this.#makeRoom(sealed.length)) return;
      this.#statements[shelf].put.run(key, sealed);
      if (shelf === "passing") this.#trim.run(MOST_PASSING);
    } catch {
      // The step will be repeated if it is ever needed again.
    }
  }

  #makeRoom(bytes: number): boolean {
    if (this.#room < bytes) {
      const { bavail, blocks, bsize } = statfsSync(this.#folder);
      this.#room = (bavail * bsize - Math.min(SPARE_BYTES, (blocks * bsize) / 4)) / 16;
    }
    this.#room -= bytes;
    return this.#room >= 0;
  }
}
