import { distance } from "fastest-levenshtein";
import type { Match, Unit } from "../../../shared/resources.ts";
import { fold } from "../../support/fold.ts";
import { WordIndex } from "./word-index.ts";

const LEAST_LIKENESS = 70;
/** How many units a search compares letter by letter, beyond those it is asked for. */
const COMPARED = 100;

interface Entry {
  unit: Unit;
  /** The folded source. */
  key: string;
  /** Both sides, folded and in lower case, once a concordance has needed them. */
  searchable?: string;
}

/** By edit distance, for texts that are not the same. A difference in case alone costs one point. */
function likenessOf(a: string, b: string): number {
  const length = Math.max(a.length, b.length);
  return Math.min(99, Math.floor((100 * (length - distance(a, b))) / length));
}

/** A translation memory for one language pair. */
export class MemoryIndex {
  /** Oldest first. */
  readonly #entries = new Map<string, Entry>();
  /** Built by the first fuzzy search. It keeps entries that have since been replaced or removed. */
  #words?: WordIndex<Entry>;

  constructor(units: Iterable<Unit> = []) {
    for (const unit of units) this.add(unit);
  }

  /** Replaces any unit with the same source. */
  add(unit: Unit): void {
    const entry = { unit, key: fold(unit.source) };
    if (!entry.key) return;
    this.#entries.delete(entry.key);
    this.#entries.set(entry.key, entry);
    this.#words?.add(entry.key.toLowerCase(), entry);
  }

  remove(source: string): void {
    this.#entries.delete(fold(source));
  }

  exact(source: string): Unit | undefined {
    return this.#entries.get(fold(source))?.unit;
  }

  /** The best first. Only an exact match has a likeness of 100. */
  matches(source: string, most = 5): Match[] {
    const same = this.#entries.get(fold(source));
    const text = fold(source).toLowerCase();
    const found = same ? [{ ...same.unit, likeness: 100 }] : [];
    const others = this.#wordIndex()
      .near(text, LEAST_LIKENESS / 100)
      .filter((entry) => entry !== same && this.#entries.get(entry.key) === entry);
    for (const { unit, key } of others.take(COMPARED + most)) {
      const likeness = likenessOf(text, key.toLowerCase());
      if (likeness >= LEAST_LIKENESS) found.push({ ...unit, likeness });
    }
    return found.sort((a, b) => b.likeness - a.likeness).slice(0, most);
  }

  /** The units that hold a phrase on either side, in any case, the newest first. */
  concordance(query: string, most = 50): Unit[] {
    const phrase = fold(query).toLowerCase();
    if (!phrase) return [];
    const found: Unit[] = [];
    for (const entry of [...this.#entries.values()].reverse()) {
      if (found.length >= most) break;
      entry.searchable ??= `${entry.key}\n${fold(entry.unit.target)}`.toLowerCase();
      if (entry.searchable.includes(phrase)) found.push(entry.unit);
    }
    return found;
  }

  #wordIndex(): WordIndex<Entry> {
    if (!this.#words) {
      this.#words = new WordIndex();
      for (const entry of this.#entries.values()) this.#words.add(entry.key.toLowerCase(), entry);
    }
    return this.#words;
  }
}
