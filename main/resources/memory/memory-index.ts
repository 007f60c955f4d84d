import { distance } from "fastest-levenshtein";
import { type LanguagePair, localeOf } from "../../../shared/languages.ts";
import type { Match, Unit } from "../../../shared/resources.ts";
import { CONCORDANCE_UNITS } from "../../../shared/resources.ts";
import { fold } from "../../support/fold.ts";
import { remember } from "../../support/lists.ts";
import { chooseExamples } from "./examples.ts";
import { type Repair, repair } from "./repair.ts";
import { WordIndex } from "./word-index.ts";

const LEAST_LIKENESS = 70;
/** How many units a search compares letter by letter, beyond those it is asked for. */
const COMPARED = 100;
/** How many units are tried for a repair, and their least length beside the sentence's. */
const TWINS = 8;
const LEAST_TWIN_LENGTH = 0.6;
const FEWEST_QUOTING = 20;
const MOST_ANSWERS = 10_000;

type Answers = { examples: Map<string, Match[]>; repairs: Map<string, Repair[]> };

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
  #answers?: Answers;
  /** How many of the units that were ever added have each kind of quotation marks. */
  readonly #quoting = { straight: 0, curled: 0 };

  constructor(units: Iterable<Unit> = []) {
    for (const unit of units) this.add(unit);
  }

  /** Replaces any unit with the same source. */
  add(unit: Unit): void {
    const entry = { unit, key: fold(unit.source) };
    if (!entry.key) return;
    this.#entries.delete(entry.key);
    this.#entries.set(entry.key, entry);
    this.#answers = undefined;
    if (unit.target.includes('"')) this.#quoting.straight++;
    if (/[„“”«»]/.test(unit.target)) this.#quoting.curled++;
    this.#words?.add(entry.key.toLowerCase(), entry);
  }

  remove(source: string): void {
    this.#entries.delete(fold(source));
    this.#answers = undefined;
  }

  /** Whether its translations set straight quotation marks as a rule, as those of software often do. */
  get hasStraightQuotes(): boolean {
    return this.#quoting.straight >= Math.max(FEWEST_QUOTING, 9 * this.#quoting.curled);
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

  /** The few units from which an engine can learn most about a sentence, the closest first. */
  examples(source: string): Match[] {
    const text = fold(source).toLowerCase();
    const textOf = (entry: Entry) => (this.#entries.get(entry.key) === entry ? entry.key.toLowerCase() : undefined);
    return remember(this.#recent().examples, source, () =>
      chooseExamples(text, this.#wordIndex(), textOf)
        .map(({ unit, key }) => ({ ...unit, likeness: likenessOf(text, key.toLowerCase()) }))
        .sort((a, b) => b.likeness - a.likeness),
    );
  }

  /** The translations of units that differ from a sentence only in figures, names, case or punctuation, made to fit it. */
  repairs(source: string, pair: LanguagePair): Repair[] {
    return remember(this.#recent().repairs, `${localeOf(pair)} ${source}`, () =>
      this.#wordIndex()
        .near(fold(source).toLowerCase(), LEAST_TWIN_LENGTH, "twins")
        .filter((entry) => this.#entries.get(entry.key) === entry)
        .take(TWINS)
        .flatMap(({ unit }) => [repair(unit, source, pair) ?? []].flat())
        .toArray(),
    );
  }

  /** The units that hold a phrase on either side, in any case, the newest first. */
  concordance(query: string, most = CONCORDANCE_UNITS): Unit[] {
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

  /** Every keystroke asks again about each segment of its page. */
  #recent(): Answers {
    if (!this.#answers || this.#answers.repairs.size + this.#answers.examples.size > MOST_ANSWERS)
      this.#answers = { examples: new Map(), repairs: new Map() };
    return this.#answers;
  }

  #wordIndex(): WordIndex<Entry> {
    if (!this.#words) {
      this.#words = new WordIndex();
      for (const entry of this.#entries.values()) this.#words.add(entry.key.toLowerCase(), entry);
    }
    return this.#words;
  }
}
