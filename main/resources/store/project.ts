import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { DatabaseSync } from "node:sqlite";
import { Failure } from "../../../shared/errors.ts";
import {
  DEFAULT_PROJECT,
  type ProjectSettings,
  type ProjectSummary,
  projectSettings,
} from "../../../shared/projects.ts";
import { writeOutput } from "../../support/files.ts";
import { once } from "../../support/lists.ts";
import { Changes } from "./changes.ts";
import { openDatabase, STORE_FILE, transact } from "./database.ts";
import { Documents } from "./documents.ts";

export const SETTINGS_FILE = "project.json";
/** The default project's folder holds the other projects' too. */
export const PROJECTS_FOLDER = "projects";

/** One client's documents, glossary and memory. Each project is a folder with a store of its own, so no query can cross. */
export class Project {
  readonly id: string;
  readonly folder: string;
  readonly #open = once(() => {
    const database = openDatabase(this.folder);
    return { database, documents: new Documents(database), changes: new Changes(database) };
  });

  constructor(id: string, folder: string) {
    this.id = id;
    this.folder = folder;
  }

  get database(): DatabaseSync {
    return this.#open().database;
  }

  get documents(): Documents {
    return this.#open().documents;
  }

  get changes(): Changes {
    return this.#open().changes;
  }

  /** Read afresh, since another process may have changed them. */
  get settings(): ProjectSettings {
    const path = join(this.folder, SETTINGS_FILE);
    if (this.id === DEFAULT_PROJECT && !existsSync(path)) return { name: "Default", reads: [] };
    try {
      return projectSettings.parse(JSON.parse(readFileSync(path, "utf8")));
    } catch (cause) {
      throw new Failure("cannotOpenStore", { path, cause });
    }
  }

  async save(settings: ProjectSettings): Promise<void> {
    // Opening the store makes the folder, for its owner alone.
    this.#open();
    await writeOutput(join(this.folder, SETTINGS_FILE), JSON.stringify(settings, null, 2), { isPrivate: true });
  }

  summary(): ProjectSummary {
    const counts = (table: string) =>
      `SELECT source_language, target_language, '${table}' AS kind FROM ${table} WHERE removed IS NULL
       GROUP BY source_language, target_language, source, target`;
    const pairs = this.database.prepare(
      `SELECT source_language AS "from", target_language AS "to", sum(kind = 'terms') AS terms, sum(kind = 'units') AS units
       FROM (${counts("terms")} UNION ALL ${counts("units")}) GROUP BY 1, 2 ORDER BY count(*) DESC`,
    );
    const rows = pairs.all().map((row) => ({ ...row })) as unknown as ProjectSummary["pairs"];
    return { ...this.settings, id: this.id, documents: this.documents.recents().length, pairs: rows };
  }

  /** Deletes a document, with its work and the units that it gave. */
  forget(document: string): void {
    this.documents.forget(document);
    this.changes.touch();
  }

  /** Empties the store first, so that nothing stays readable through a process that still has it open. */
  erase(): void {
    transact(this.database, () => {
      this.database.exec("DELETE FROM units; DELETE FROM terms; DELETE FROM changes; DELETE FROM documents");
      this.changes.touch();
    });
    this.database.exec("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)");
    if (this.id !== DEFAULT_PROJECT) {
      this.database.close();
      rmSync(this.folder, { recursive: true, force: true });
      return;
    }
    // The default store stays, with the user's preferences.
    for (const name of readdirSync(this.folder))
      if (name !== PROJECTS_FOLDER && !name.startsWith(STORE_FILE))
        rmSync(join(this.folder, name), { recursive: true });
  }
}
