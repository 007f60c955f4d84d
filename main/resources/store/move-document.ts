import { copyFileSync, mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import { Failure } from "../../../shared/errors.ts";
import { isInside } from "../../support/paths.ts";
import { transact } from "./database.ts";
import type { Project } from "./project.ts";

/** Takes a document, with its work and the units that it gave, from one project to another. */
export function moveDocument(id: string, from: Project, to: Project): void {
  const { path = "" } = from.documents.find(id) ?? {};
  if (to.documents.find(id)) throw new Failure("alreadyInProject", { name: to.settings.name });
  const tables = from.database
    .prepare(`SELECT m.name FROM sqlite_schema m, pragma_foreign_key_list(m.name) k WHERE k."table" = 'documents'`)
    .all();
  transact(to.database, () => {
    for (const table of ["documents", ...tables.map(({ name }) => name)]) {
      const rows = from.database.prepare(
        `SELECT * FROM ${table} WHERE ${table === "documents" ? "id" : "document"} = ? ORDER BY rowid`,
      );
      // The history of changes stays behind.
      for (const { added: _, removed, ...row } of rows.all(id)) {
        const columns = Object.keys(row);
        const insert = `INSERT INTO ${table} (${columns}) VALUES (${columns.map(() => "?")})`;
        if (!removed) to.database.prepare(insert).run(...Object.values(row));
      }
    }
    to.changes.touch();
    if (!isInside(path, from.documents.copyFolder(id))) return;
    const copy = join(to.documents.copyFolder(id), basename(path));
    mkdirSync(to.documents.copyFolder(id), { recursive: true });
    copyFileSync(path, copy);
    to.documents.relocate(id, copy);
  });
  from.forget(id);
}
