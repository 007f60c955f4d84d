import type { Context } from "../../../shared/segment.ts";
import { remember, sum } from "../../support/lists.ts";
import { GENERAL } from "./entries.ts";
import type { Sense, Termbase } from "./termbase.ts";

/** What some texts say about their field. */
export interface Evidence {
  words: number;
  /** For each telling term, the fields that it belongs to. */
  terms: Map<string, string[]>;
}

/** Shorter terms have too many meanings to tell anything. */
const SHORTEST_TELLING = 7;
/** A field needs two terms, one for every so many words, and this share of what the leading field has. */
const FEWEST_VOTES = 1.5;
const WORDS_PER_VOTE = 120;
const SHARE_OF_LEADER = 0.4;
/** The beginnings of a page's blocks tell as much as the rest, in characters. */
const SAMPLE_OF_BLOCK = 200;
const MOST_FIELDS = 3;

export function evidenceIn(termbase: Termbase, text: string): Evidence {
  const terms = new Map<string, string[]>();
  let reached = 0;
  for (const { start, end, senses } of termbase.find(text)) {
    const sure = senses.filter(({ use, isLoose }) => !use && (!isLoose || end - start >= 2 * SHORTEST_TELLING));
    if (start < reached || sure.length === 0) continue;
    reached = end;
    const fields = [...new Set(sure.map(({ field }) => field))];
    if (end - start >= SHORTEST_TELLING && !fields.includes(GENERAL)) terms.set(sure[0].source, fields);
  }
  return { words: text.split(" ").length, terms };
}

/** The fields that some texts belong to, the likeliest first. Each of their terms has one vote. */
export function fieldsOf(evidence: Evidence[], fewestVotes = FEWEST_VOTES): string[] {
  const votes = new Map<string, number>();
  for (const fields of new Map(evidence.flatMap(({ terms }) => [...terms])).values())
    for (const field of fields) votes.set(field, (votes.get(field) ?? 0) + 1 / fields.length);
  const ranked = [...votes].sort(([, a], [, b]) => b - a).slice(0, MOST_FIELDS);
  const words = sum(evidence.map(({ words }) => words));
  const needed = Math.max(fewestVotes, words / WORDS_PER_VOTE, SHARE_OF_LEADER * (ranked[0]?.[1] ?? 0));
  return ranked.filter(([, count]) => count >= needed).map(([field]) => field);
}

/** Tells the fields that a segment's surroundings belong to. */
export class FieldFinder {
  readonly #termbase: Termbase;
  readonly #ofPages = new WeakMap<readonly string[], string[]>();

  constructor(termbase: Termbase) {
    this.#termbase = termbase;
  }

  /** A cell's headers count first, then its page, then the title. In headers and titles one term is enough. */
  fieldsAround({ rowHeader, columnHeader, page, title }: Context): string[] {
    const evidence = (texts: readonly (string | undefined)[]): Evidence[] =>
      texts.flatMap((text) => (text ? evidenceIn(this.#termbase, text.slice(0, SAMPLE_OF_BLOCK)) : []));
    const ofPage = page ? remember(this.#ofPages, page, () => fieldsOf(evidence(page))) : [];
    return [
      ...new Set([...fieldsOf(evidence([columnHeader, rowHeader]), 1), ...ofPage, ...fieldsOf(evidence([title]), 1)]),
    ];
  }
}

/**
 * Senses from the best to the worst for a document of some fields: the very form before another, and then its own
 * fields before the general sense, and that before other fields.
 */
export function bySuitability(senses: Sense[], fields: readonly string[]): Sense[] {
  const order = [...fields, GENERAL];
  const distance = ({ field, form, isLoose }: Sense): number =>
    (form === "same" ? 0 : 100) + (order.includes(field) ? order.indexOf(field) : 10) + (isLoose ? 20 : 0);
  return senses.toSorted((a, b) => distance(a) - distance(b));
}
