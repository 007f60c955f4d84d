import { Glossary } from "../../../shared/glossary.ts";
import type { TagPair, Term, Unit } from "../../../shared/resources.ts";
import { MemoryIndex } from "../memory/memory-index.ts";
import { Entries } from "./entries.ts";
import type { Project } from "./project.ts";

/** The glossary and the translation memory that a project works with, for one pair of languages. */
export class Library {
  /** The project itself, then those that it has attached. */
  readonly #readable: () => Project[];
  readonly #pair: { from: string; to: string };
  #projects: Project[];
  #stamp: string;
  #glossary: Glossary | undefined;
  #memory: MemoryIndex | undefined;

  constructor(readable: () => Project[], { from, to }: TagPair) {
    this.#readable = readable;
    this.#pair = { from, to };
    this.#projects = readable();
    this.#stamp = this.#currentStamp();
  }

  /** The newest term comes first, and is the one hinted at. A project's own translations of a term hide an attached one's. */
  get glossary(): Glossary {
    if (!this.#glossary) {
      let terms: Term[] = [];
      for (const project of this.#projects) {
        const settled = new Set(
          terms.map(({ source, target, forbidden }) => (forbidden ? `${source}\n${target}` : source)),
        );
        const isOpen = ({ source, target }: Term): boolean =>
          !settled.has(source) && !settled.has(`${source}\n${target}`);
        terms = terms.concat(new Entries<Term>(project, "terms", this.#pair).all().reverse().filter(isOpen));
      }
      this.#glossary = new Glossary(terms, this.#pair);
    }
    return this.#glossary;
  }

  get memory(): MemoryIndex {
    this.#memory ??= new MemoryIndex(this.units());
    return this.#memory;
  }

  /** Of two with the same source, the later one counts. */
  units(): Unit[] {
    return this.#unitsByRank().flatMap((units) => units.all());
  }

  /** Has the glossary and the memory read again when they are next needed, if the stores have changed. Says whether they have. */
  refresh(): boolean {
    this.#projects = this.#readable();
    if (this.#stamp === this.#currentStamp()) return false;
    this.#stamp = this.#currentStamp();
    this.#glossary = undefined;
    this.#memory = undefined;
    return true;
  }

  /** Makes the memory follow a piece of work: it has a unit for as long as the work is confirmed. */
  follow(document: string, work: string, unit: Unit | undefined): void {
    const [{ database, changes }] = this.#projects;
    const OF_WORK = "FROM units WHERE document = :document AND work = :work";
    const earlier = database.prepare(`SELECT source, target, removed ${OF_WORK}`).get({ document, work });
    const wasDeleted = earlier?.removed && earlier.source === unit?.source && earlier.target === unit?.target;
    if (wasDeleted || (!earlier && !unit)) return;
    const wasCurrent = this.#stamp === this.#currentStamp();
    database.prepare(`DELETE ${OF_WORK}`).run({ document, work });
    if (earlier) {
      const source = String(earlier.source);
      this.#memory?.remove(source);
      for (const other of this.#unitsByRank().flatMap((units) => units.withSource(source))) this.#memory?.add(other);
    }
    if (unit) {
      const columns = "source_language, target_language, source, target, document, work";
      database
        .prepare(`INSERT INTO units (${columns}) VALUES (:from, :to, :source, :target, :document, :work)`)
        .run({ ...this.#pair, ...unit, document, work });
      this.#memory?.add(unit);
    }
    changes.touch();
    if (wasCurrent) this.#stamp = this.#currentStamp();
  }

  /** A later unit replaces an earlier one with the same source, so the project's own come last. */
  #unitsByRank(): Entries<Unit>[] {
    return this.#projects.map((project) => new Entries<Unit>(project, "units", this.#pair)).reverse();
  }

  #currentStamp(): string {
    return this.#projects.map(({ id, changes }) => id + changes.stamp).join();
  }
}
