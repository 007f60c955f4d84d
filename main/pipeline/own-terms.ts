import { Glossary } from "../../shared/glossary.ts";
import type { Language, LanguagePair } from "../../shared/languages.ts";
import { toMarkup } from "../../shared/markup.ts";
import type { Term } from "../../shared/resources.ts";
import type { Segment } from "../../shared/segment.ts";
import { hasTerm } from "../checks/terms.ts";
import type { Draft, Engine } from "../engines/engine.ts";
import { capitalise, isInCapitals, lower } from "../language/casing.ts";
import { isCommonWord } from "../language/lexicon.ts";
import { untagged } from "../segments/rewrite.ts";
import { best, remember } from "../support/lists.ts";

const PHRASE = "\\p{L}[\\p{L}-]{3,}(?: \\p{L}[\\p{L}-]+){0,2}";
/** As in: (the "Company"), nachfolgend „Mieter“, and: "Goods" means. */
const DEFINED = new RegExp(
  `(?<=(?:\\((?:\\p{Ll}+ ){0,4}(?:l[’'])?|(?:nachfolgend|[Ff]olgenden|hereinafter|ci-après|în continuare)[\\p{L} ’']{0,20})[„“"«] ?)${PHRASE}(?= ?[“”"»])|(?<=[„“"«] ?)${PHRASE}(?= ?[“”"»] (?:means|shall mean|bezeichnet|bedeutet|désigne|signifie|înseamnă))`,
  "gu",
);
/** A capital inside a sentence marks a term as defined, except in German, where it takes all capitals. */
const MARKED = {
  de: /(?<=\p{Ll} )\p{Lu}{6,}(?= \p{Ll}|[.,])/gu,
  other: /(?<=\b(?:the|l[ea]|du|au) |\bl[’'])\p{Lu}\p{L}{3,}(?=[.,;’']| \p{Ll})/gu,
};
const NOUNS: Partial<Record<Language, RegExp>> = {
  de: /(?<=\p{Ll} )\p{Lu}\p{Ll}{9,}/gu,
  en: /(?<=\bthe )\p{Ll}{7,}(?=[.,;]| (?:shall|may|must|will|is|has|and|or|to|in) )/gu,
  fr: /(?<=\b(?:l[ea]|du|au) |\bl[’'])\p{Ll}{8,}(?=[.,;]| (?:doit|peut|est|a|et|ou|ne|s[e’']|à|en) ?)/gu,
};
const FEWEST_USES = 3;
const MOST_SAMPLES = 5;
const MOST_TERMS = 40;
/** The share of its samples in which a term that only recurs must have had one translation. */
const MAJORITY = 0.6;

interface Candidate {
  isDefined: boolean;
  samples: Segment[];
}

function candidatesIn(opening: Segment[], pair: LanguagePair): Map<string, Candidate> {
  const sentences = opening
    .map((segment) => ({ segment, text: untagged(segment.source) }))
    .filter(({ text }) => /\p{Ll} \p{L}+ \p{L}/u.test(text));
  const found = (pattern: RegExp | undefined, fewest: number): string[] => {
    const all = sentences.flatMap(({ text }) => [...new Set(pattern && text.match(pattern))]);
    const counted = [...Map.groupBy(all, (word) => word)].filter(([, uses]) => uses.length >= fewest);
    return counted.sort(([, a], [, b]) => b.length - a.length).map(([word]) => word);
  };
  const marked = found(pair.from === "de" ? MARKED.de : MARKED.other, 2).filter((word) =>
    isCommonWord(capitalise(lower(word)), pair.from),
  );
  const defined = [...found(DEFINED, 1), ...marked];
  const sources = [...new Set([...defined, ...found(NOUNS[pair.from], FEWEST_USES)])].slice(0, MOST_TERMS);
  return new Map(
    sources.map((source) => {
      const samples = sentences.filter(({ text }) => text.includes(source)).slice(0, MOST_SAMPLES);
      return [source, { isDefined: defined.includes(source), samples: samples.map(({ segment }) => segment) }];
    }),
  );
}

/** A document's defined and recurring terms. Each is to be translated as most of its first uses are. */
export class OwnTerms {
  readonly #candidates: Map<string, Candidate>;
  readonly #finder: Glossary;
  readonly #samples: Set<string>;
  readonly #pair: LanguagePair;
  readonly #engine: Engine;
  readonly #translations = new Map<string, Promise<Term | undefined>>();

  constructor(opening: Segment[], { engine, pair }: { engine: Engine; pair: LanguagePair }) {
    this.#candidates = candidatesIn(opening, pair);
    this.#finder = new Glossary(
      [...this.#candidates.keys()].map((source) => ({ source, target: source })),
      pair,
    );
    this.#samples = new Set(this.#candidates.values().flatMap(({ samples }) => samples.map(({ id }) => id)));
    this.#pair = pair;
    this.#engine = engine;
  }

  isSample({ id }: Segment): boolean {
    return this.#samples.has(id);
  }

  /** Those in a text that the user's glossary leaves open. A defined term is one only with its capital. */
  usedIn(text: string, glossary?: Glossary): string[] {
    const uses = this.#finder.find(text);
    const settled = uses.length > 0 ? (glossary?.find(text) ?? []) : [];
    const open = uses.filter(({ start, end, terms: [{ source }] }) => {
      const isPart = /[-\p{L}]/u.test(text[end] ?? "") || text[start - 1] === "-";
      // Another ending may make another word of it, as "parrainé" is of "parrain".
      const isSameWord =
        text.startsWith(source, start) && /^(?:e?[sn]|x)?$/.test(text.slice(start + source.length, end));
      return isSameWord && !isPart && !settled.some((use) => use.start < end && use.end > start);
    });
    return [...new Set(open.map(({ terms }) => terms[0].source))];
  }

  /** `draftOf` gives the engine's own draft of a sample. */
  async translated(sources: string[], draftOf: (sample: Segment) => Promise<Draft>): Promise<Term[]> {
    const terms = sources.map((source) =>
      remember(this.#translations, source, () =>
        this.#choose(source, draftOf).catch((error) => {
          this.#translations.delete(source);
          throw error;
        }),
      ),
    );
    return (await Promise.all(terms)).filter((term) => term !== undefined);
  }

  async #choose(source: string, draftOf: (sample: Segment) => Promise<Draft>): Promise<Term | undefined> {
    const { isDefined, samples } = this.#candidates.get(source) as Candidate;
    const alone: Segment = { id: samples[0].id, source: toMarkup([source]), labels: {}, role: "text", context: {} };
    const [first, others, ...drafts] = await Promise.all([
      this.#engine.translate(alone, {}),
      isDefined ? this.#engine.alternatives?.(alone, {}) : undefined,
      ...samples.map(draftOf),
    ]);
    const written = drafts.map(({ target }) => untagged(target));
    const usesOf = (target: string): number =>
      written.filter((text) => hasTerm(text, { source, target }, this.#pair)).length;
    const choices = [first.target, ...(others ?? [])]
      .map(untagged)
      .filter((target) => /^[\p{L} ’'-]{3,}$/u.test(target));
    const chosen = best(choices, usesOf);
    if (!chosen || usesOf(chosen) < (isDefined ? 1 : MAJORITY * samples.length)) return undefined;
    const isSmall = !isInCapitals(chosen) && written.some((text) => text.includes(lower(chosen)));
    return { source, target: isSmall ? lower(chosen) : chosen };
  }
}
