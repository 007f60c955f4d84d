import { createHmac } from "node:crypto";
import { closeSync, openSync, readFileSync, rmSync, statfsSync } from "node:fs";
import { basename, dirname } from "node:path";
import { DatabaseSync, type StatementSync } from "node:sqlite";
import { deserialize, serialize } from "node:v8";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { Cache } from "./cache.ts";
import { digestOf } from "./digest.ts";
import { builtFile } from "./folders.ts";
import { type Seal, sealFor } from "./seal.ts";

/** A cache only saves time, and must not take the room that the output needs. */
const SPARE_BYTES = 2 ** 30;
const SQLITE_BUSY = 5;

/** A `shared` file can be open in several processes of one machine. An `exclusive` one also works on a network drive. */
type Access = "shared" | "exclusive";

function openDatabase(path: string, access: Access, build: string): DatabaseSync {
  if (access === "shared") closeSync(openSync(path, "a", 0o600));
  const database = new DatabaseSync(path, { timeout: access === "shared" ? 1000 : 0 });
  try {
    database.exec(`
      PRAGMA locking_mode = ${access === "shared" ? "NORMAL" : "EXCLUSIVE"};
      PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;
      CREATE TABLE IF NOT EXISTS results (key BLOB UNIQUE, value BLOB)`);
    const version = Number.parseInt(build.slice(0, 7), 16);
    if (database.prepare("PRAGMA user_version").get()?.user_version !== version)
      database.exec(`DELETE FROM results; PRAGMA user_version = ${version}`);
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

/**
 * One document's cache on disk, for resuming a batch and for reopening a review. Every record is sealed with the
 * document's own key and with its question, so a draft can be read only by someone who has its source. A record that is
 * damaged, missing or from another build only costs time.
 */
export class CacheFile implements Cache, Disposable {
  readonly #database: DatabaseSync;
  readonly #statements: { get: StatementSync; put: StatementSync };
  readonly #key: Buffer;
  readonly #folder: string;
  #room = 0;

  /** Gives nothing if the file is in use or cannot be kept. */
  static open(path: string, secret: Uint8Array | undefined, access: Access = "exclusive"): CacheFile | undefined {
    try {
      return new CacheFile(path, secret, access);
    } catch (error) {
      if ((error as { errcode?: number }).errcode !== SQLITE_BUSY) CacheFile.remove(path);
      return undefined;
    }
  }

  static remove(path: string): void {
    for (const ending of ["", "-wal", "-shm"]) rmSync(path + ending, { force: true });
  }

  private constructor(path: string, secret: Uint8Array | undefined, access: Access) {
    const build = readFileSync(builtFile("engine.version"), "utf8");
    const salt = Buffer.from(basename(path) + build);
    this.#key = Buffer.concat([secret ?? Buffer.of(), salt]);
    this.#folder = dirname(path);
    this.#database = openDatabase(path, access, build);
    this.#statements = {
      get: this.#database.prepare("SELECT value FROM results WHERE key = ?"),
      put: this.#database.prepare("INSERT OR REPLACE INTO results VALUES (?, ?)"),
    };
  }

  entry<T>(question: unknown): { get(): T | undefined; put(answer: T): void } {
    const digest = createHmac("sha512", this.#key).update(digestOf(question)).digest();
    const name = digest.subarray(0, 32);
    const seal = sealFor(digest.subarray(32), "cache");
    return { get: () => this.#get(name, seal), put: (answer) => this.#put(name, seal, answer) };
  }

  [Symbol.dispose](): void {
    if (this.#database.isOpen) this.#database.close();
  }

  #get<T>(key: Buffer, seal: Seal): T | undefined {
    try {
      const sealed = this.#statements.get.get(key)?.value as Uint8Array | undefined;
      return sealed && deserialize(inflateRawSync(seal.open(sealed)));
    } catch {
      return undefined;
    }
  }

  #put(key: Buffer, seal: Seal, answer: unknown): void {
    const sealed = seal.close(deflateRawSync(serialize(answer), { level: 1 }));
    try {
      if (this.#makeRoom(sealed.length)) this.#statements.put.run(key, sealed);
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
