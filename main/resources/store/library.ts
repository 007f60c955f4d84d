import type { DatabaseSync } from "node:sqlite";
import { Glossary } from "../../../shared/glossary.ts";
import type { TagPair, Term, Unit } from "../../../shared/resources.ts";
import { MemoryIndex } from "../memory/memory-index.ts";
import { transact } from "./database.ts";

const OF_PAIR = "source_language = :from AND target_language = :to";

/** The user's glossary and translation memory for one pair of languages. */
export class Library {
  readonly #database: DatabaseSync;
  readonly #pair: { from: string; to: string };
  #glossary: Glossary | undefined;
  #memory: MemoryIndex | undefined;

  constructor(database: DatabaseSync, { from, to }: TagPair) {
    this.#database = database;
    this.#pair = { from, to };
  }

  get glossary(): Glossary {
    this.#glossary ??= new Glossary(this.terms(), this.#pair);
    return this.#glossary;
  }

  get memory(): MemoryIndex {
    this.#memory ??= new MemoryIndex(this.units());
    return this.#memory;
  }

  /** The newest first, so that it is the one hinted at where a term has several translations. */
  terms(): Term[] {
    return this.#database
      .prepare(`SELECT source, target, note FROM terms WHERE ${OF_PAIR} ORDER BY rowid DESC`)
      .all(this.#pair)
      .map(({ source, target, note }) => ({ source: String(source), target: String(target), note: note?.toString() }));
  }

  addTerms(terms: Term[]): void {
    const put = this.#database.prepare("REPLACE INTO terms VALUES (:from, :to, :source, :target, :note)");
    transact(this.#database, () => {
      for (const { source, target, note } of terms.toReversed())
        put.run({ ...this.#pair, source, target, note: note ?? null });
    });
    this.#glossary = undefined;
  }

  removeTerm({ source, target }: Term): void {
    const drop = this.#database.prepare(`DELETE FROM terms WHERE ${OF_PAIR} AND source = :source AND target = :target`);
    transact(this.#database, () => drop.run({ ...this.#pair, source, target }));
    this.#glossary = undefined;
  }

  get size(): number {
    return Number(this.#database.prepare(`SELECT count(*) AS size FROM units WHERE ${OF_PAIR}`).get(this.#pair)?.size);
  }

  /** Oldest first. */
  units(): Unit[] {
    return this.#select(`SELECT source, target FROM units WHERE ${OF_PAIR} ORDER BY rowid`, this.#pair);
  }

  addUnits(units: Unit[]): void {
    const drop = this.#database.prepare(
      `DELETE FROM units INDEXED BY units_by_source
       WHERE ${OF_PAIR} AND source = :source AND target = :target AND document IS NULL`,
    );
    const put = this.#database.prepare("INSERT INTO units VALUES (:from, :to, :source, :target, NULL, NULL)");
    transact(this.#database, () => {
      for (const { source, target } of units)
        for (const statement of [drop, put]) statement.run({ ...this.#pair, source, target });
    });
    this.forgetMemory();
  }

  /** Makes the memory follow a piece of work: it has a unit for as long as the work is confirmed. */
  follow(document: string, work: string, unit: Unit | undefined): void {
    const dropped = "DELETE FROM units WHERE document = :document AND work = :work RETURNING source, target";
    for (const { source } of this.#select(dropped, { document, work })) {
      this.#memory?.remove(source);
      const others = `SELECT source, target FROM units WHERE ${OF_PAIR} AND source = :source ORDER BY rowid`;
      for (const other of this.#select(others, { ...this.#pair, source })) this.#memory?.add(other);
    }
    if (!unit) return;
    this.#database
      .prepare("INSERT INTO units VALUES (:from, :to, :source, :target, :document, :work)")
      .run({ ...this.#pair, ...unit, document, work });
    this.#memory?.add(unit);
  }

  /** Has the memory read again from the store when it is next needed. */
  forgetMemory(): void {
    this.#memory = undefined;
  }

  #select(query: string, parameters: Record<string, string>): Unit[] {
    return this.#database.prepare(query).all(parameters) as unknown as Unit[];
  }
}
