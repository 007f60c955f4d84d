import { stat } from "node:fs/promises";
import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import type { Facts, FileScore } from "../../../shared/batch.ts";
import { Failure } from "../../../shared/errors.ts";
import { digestOfFile } from "../../support/digest.ts";
import { unwritable } from "../../support/files.ts";
import { stampOf } from "./inputs.ts";

export interface Entry {
  /** The input's path, and the digests of its bytes, of all settings and of the model. */
  input: string;
  content: string;
  settings: string;
  /** The stamp of the project's glossary and memory, if there were any. */
  library?: string;
  model: string;
  facts: Facts;
  /** `of` is the digest of the two files that were compared. */
  score?: FileScore & { of: string };
}

interface Tables {
  /** By an output's name: how it was made. */
  entries: Entry;
  /** By an output's name: the digests that it has if nobody has changed it. Two while it is being replaced. */
  written: string[];
  /** By any path, so that an unchanged file is not read again. */
  digests: { stamp: string; digest: string };
}

const VERSION = 1;
const TABLES: (keyof Tables)[] = ["entries", "written", "digests"];
const SQLITE = { busy: 5, corrupt: 11, notADatabase: 26 };
const RETRY_MS = 200;
/** Some file systems keep times to two seconds, so a younger file can change and keep its stamp. */
const COARSEST_TIME_MS = 2000;

const codeOf = (error: unknown): number => ((error as { errcode?: number }).errcode ?? 0) & 255;

/** What has been written to an output folder, and from what. Having it open locks the folder, until the process ends. */
export class Ledger {
  readonly #path: string;
  readonly #database: DatabaseSync;
  readonly #fewAtOnce = pLimit(2);
  readonly #newDigests = new Map<string, Tables["digests"]>();

  /** Waits for any other run to let go of it. */
  static async open(path: string, signal: AbortSignal, onWait: () => void): Promise<Ledger> {
    for (let attempt = 0; ; attempt++) {
      try {
        return new Ledger(path);
      } catch (error) {
        if (error instanceof Failure) throw error;
        if ([SQLITE.corrupt, SQLITE.notADatabase].includes(codeOf(error)))
          throw unwritable(path, new Failure("ledgerDamaged"));
        if (codeOf(error) !== SQLITE.busy) throw unwritable(path, error);
      }
      if (attempt === 2) onWait();
      await sleep(RETRY_MS * (1 + Math.random()), undefined, { signal });
    }
  }

  private constructor(path: string) {
    this.#path = path;
    this.#database = new DatabaseSync(path);
    try {
      this.#database.exec("PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; BEGIN EXCLUSIVE");
      if (Number(this.#database.prepare("PRAGMA user_version").get()?.user_version) > VERSION)
        throw unwritable(path, new Failure("writtenByNewer"));
      for (const table of TABLES)
        this.#database.exec(`CREATE TABLE IF NOT EXISTS ${table} (key TEXT PRIMARY KEY, value TEXT) WITHOUT ROWID`);
      this.#database.exec(`PRAGMA user_version = ${VERSION}; COMMIT`);
    } catch (error) {
      this.#database.close();
      throw error;
    }
  }

  get<Table extends keyof Tables>(table: Table, key: string): Tables[Table] | undefined {
    const row = this.#database.prepare(`SELECT value FROM ${table} WHERE key = ?`).get(key);
    return row && JSON.parse(row.value as string);
  }

  /** Makes all the changes or none. A missing value deletes. */
  put(...changes: { [Table in keyof Tables]: [Table, string, Tables[Table] | undefined] }[keyof Tables][]): void {
    const digests = [...this.#newDigests].map(([key, value]) => ["digests", key, value] as const);
    try {
      this.#database.exec("BEGIN");
      for (const [table, key, value] of [...changes, ...digests]) {
        if (value === undefined) this.#database.prepare(`DELETE FROM ${table} WHERE key = ?`).run(key);
        else this.#database.prepare(`INSERT OR REPLACE INTO ${table} VALUES (?, ?)`).run(key, JSON.stringify(value));
      }
      this.#database.exec("COMMIT");
      this.#newDigests.clear();
    } catch (error) {
      if (this.#database.isTransaction) this.#database.exec("ROLLBACK");
      throw unwritable(this.#path, error);
    }
  }

  /** The digest of a file's bytes as they are now. */
  digest(path: string | Buffer): Promise<string> {
    return this.#fewAtOnce(async () => {
      const key = path.toString();
      const found = await stat(path, { bigint: true });
      const known = this.#newDigests.get(key) ?? this.get("digests", key);
      if (known?.stamp === stampOf(found)) return known.digest;
      const isSettled = Date.now() - Number(found.ctimeMs) > COARSEST_TIME_MS;
      const digest = await digestOfFile(path);
      if (isSettled) this.#newDigests.set(key, { stamp: stampOf(found), digest });
      return digest;
    });
  }

  close(): void {
    this.#database.close();
  }
}
