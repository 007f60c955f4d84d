import { basename } from "node:path";
import { Failure } from "../../../shared/errors.ts";
import type { Listing } from "../../../shared/projects.ts";
import type { TagPair, Term, Unit } from "../../../shared/resources.ts";
import { fold } from "../../support/fold.ts";
import type { Table } from "./changes.ts";
import type { Project } from "./project.ts";

const LIVE = "source_language = :from AND target_language = :to AND removed IS NULL";
const SAME = `${LIVE} AND source = :source AND target = :target`;

type Row = Record<string, unknown>;

function itemOf({ source, target, note, forbidden }: Row): Term {
  return {
    source: String(source),
    target: String(target),
    ...(!!note && { note: String(note) }),
    ...(!!forbidden && { forbidden: true }),
  };
}

/**
 * One project's terms, or its units, for one pair of languages. Every import keeps rows of its own, so that taking it
 * back leaves the others whole; of rows with the same two texts, the newest counts.
 */
export class Entries<Item extends Term | Unit> {
  readonly #project: Project;
  readonly #table: Table;
  readonly #pair: { from: string; to: string };

  constructor(project: Project, table: Table, { from, to }: TagPair) {
    this.#project = project;
    this.#table = table;
    this.#pair = { from, to };
  }

  /** Oldest first. */
  all(): Item[] {
    return this.#items();
  }

  /** Oldest first. */
  withSource(source: string): Item[] {
    return this.#items({ source });
  }

  /** The newest first, of those that hold every word of the query in any case. */
  search(query: string, start = 0, most = Infinity): Listing<Item> {
    const words = fold(query).toLowerCase().split(" ").filter(Boolean);
    const { database } = this.#project;
    // SQLite's own LIKE knows the case of ASCII letters only.
    database.function("has_words", (text) => {
      const lower = String(text).normalize().toLowerCase();
      return Number(words.every((word) => lower.includes(word)));
    });
    const text = this.#table === "terms" ? "concat_ws(' ', source, target, note)" : "concat_ws(' ', source, target)";
    const matching = words.length > 0 ? `AND has_words(${text})` : "";
    const found = database.prepare(`${this.#newest(matching)} ORDER BY 1 DESC`).all(this.#pair);
    const rowAt = database.prepare(`SELECT * FROM ${this.#table} WHERE rowid = ?`);
    const origin = database.prepare(
      "SELECT coalesce((SELECT path FROM documents WHERE id = ?), (SELECT file FROM changes WHERE id = ?)) AS name",
    );
    const items = found.slice(start, start + most).map(({ id }) => {
      const row = rowAt.get(id) as Row;
      const name = origin.get((row.document ?? null) as string, row.added as number)?.name;
      return { ...(itemOf(row) as Item), ...(!!name && { origin: basename(String(name)) }) };
    });
    return { items, found: found.length };
  }

  /** Later ones win over earlier ones. With a file's name it is an import. Returns the change's id. */
  add(items: Item[], file?: string): number {
    return this.#project.changes.record(this.#table, this.#pair, file, (change) => this.#insert(items, change));
  }

  /** Edits an entry or, without a successor, deletes it. Returns the change's id. */
  replace({ source, target }: Unit, successor?: Item): number {
    const hide = this.#project.database.prepare(
      `UPDATE ${this.#table} SET removed = :change WHERE ${SAME} RETURNING *`,
    );
    return this.#project.changes.record(this.#table, this.#pair, undefined, (change) => {
      const hidden = hide.all({ ...this.#pair, source, target, change });
      if (hidden.length === 0) throw new Failure("noSuchEntry", { source });
      // An edited unit still holds its document's text, and must go when that is forgotten.
      if (successor) this.#insert([successor], change, hidden.findLast((row) => row.document)?.document as string);
    });
  }

  #insert(items: Item[], change: number, document: string | null = null): void {
    const isTerm = this.#table === "terms";
    const insert = this.#project.database.prepare(
      `INSERT INTO ${this.#table} (source_language, target_language, source, target, added, ${isTerm ? "note, forbidden" : "document"})
       VALUES (?, ?, ?, ?, ?, ${isTerm ? "?, ?" : "?"})`,
    );
    for (const { source, target, note, forbidden } of items as Term[]) {
      const rest = isTerm ? [note || null, Number(!!forbidden)] : [document];
      insert.run(this.#pair.from, this.#pair.to, source, target, change, ...rest);
    }
  }

  /** A query for the ids of the rows that count. */
  #newest(condition: string): string {
    return `SELECT max(rowid) AS id FROM ${this.#table} WHERE ${LIVE} ${condition} GROUP BY source, target`;
  }

  #items(only?: { source: string }): Item[] {
    const columns = this.#table === "terms" ? "source, target, note, forbidden" : "source, target";
    const ids = this.#newest(only ? "AND source = :source" : "");
    const query = this.#project.database.prepare(
      `SELECT ${columns} FROM ${this.#table} WHERE rowid IN (${ids}) ORDER BY rowid`,
    );
    return Array.from(query.iterate({ ...this.#pair, ...only }), itemOf) as Item[];
  }
}
