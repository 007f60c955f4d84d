import { Glossary } from "../../shared/glossary.ts";
import type { LanguagePair } from "../../shared/languages.ts";
import type { Term } from "../../shared/resources.ts";
import { capitalise, lower } from "../language/casing.ts";
import { type Span, spanOf, spansOf } from "../language/facts/fact.ts";
import { isEveryday } from "../language/lexicon.ts";
import { range } from "../support/lists.ts";
import { type Check, quoted } from "./check.ts";

/** A German term that its text does not show as a word of its own. */
export interface HiddenTerm extends Span {
  term: Term;
  /** For a compound: the same with a hyphen at its seam. */
  opened?: string;
}

const SHORTEST_PART = 4;
const PARTICLE =
  /(?<= )(?:ab|an|auf|aus|bei|dar|durch|ein|fest|fort|frei|her|hin|hoch|mit|nach|statt|teil|um|vor|weg|weiter|zu|zurück|zusammen)(?=[.,;:!?]|$| (?:und|oder) )/g;

/** The term that is all of a text, if any. */
function termOf(text: string, glossary: Glossary): Term | undefined {
  return glossary.find(text).find(({ start, end }) => end - start === text.length)?.terms[0];
}

function inCompound(word: Span, glossary: Glossary): HiddenTerm[] {
  for (const cut of range(word.text.length - 2 * SHORTEST_PART + 1).map((index) => index + SHORTEST_PART)) {
    const head = word.text.slice(0, cut);
    const tail = capitalise(word.text.slice(cut));
    const term = termOf(tail, glossary) ?? termOf(head, glossary);
    const isSeam =
      term &&
      [head, `${head}e`, head.replace(/s$/, "")].some((form) => isEveryday(form, "de")) &&
      isEveryday(tail, "de");
    if (isSeam) return [{ ...word, term, opened: `${head}-${tail}` }];
  }
  return [];
}

/** In "stellt die Zahlung ein" the verb is "einstellen". */
function splitVerb(particle: Span, source: string, glossary: Glossary): HiddenTerm[] {
  const clause = source.slice(0, particle.start);
  const start = clause.search(/[^,;:]*$/);
  for (const verb of spansOf(clause.slice(start), /\p{L}{3,}/gu).filter(
    ({ text }, at) => at === 0 || text === lower(text),
  )) {
    const stem = lower(verb.text).replace(/(?:e?t(?:e[nt]?)?|e?st|en?|n)$/, "");
    const term = [`${stem}en`, `${stem}n`, `${stem}ten`]
      .map((infinitive) => termOf(particle.text + infinitive, glossary))
      .find(Boolean);
    if (term) return [{ ...spanOf(source, start + verb.start, start + verb.end), term }];
  }
  return [];
}

export const hasTerm = (text: string, term: Term, pair: LanguagePair): boolean =>
  new Glossary([term], pair).missing(term.source, text).length === 0;

/** The terms in German compounds and split verbs. */
function hiddenIn(source: string, glossary: Glossary, pair: LanguagePair): HiddenTerm[] {
  if (pair.from !== "de" || glossary.isEmpty) return [];
  const plain = glossary.find(source);
  const words = spansOf(source, /\p{Lu}\p{Ll}{7,40}/gu).filter(
    ({ start }) => !plain.some((use) => start >= use.start && start < use.end),
  );
  return [
    ...words.flatMap((word) => inCompound(word, glossary)),
    ...spansOf(source, PARTICLE).flatMap((particle) => splitVerb(particle, source, glossary)),
  ];
}

/** All of a glossary that bears on a source. */
export function termsIn(source: string, glossary: Glossary, pair: LanguagePair): Term[] {
  const hidden = hiddenIn(source, glossary, pair).map(({ term }) => term);
  return [...glossary.find(source).flatMap((use) => use.terms), ...hidden, ...glossary.forbiddenFor(source)];
}

export function missingHidden(source: string, target: string, glossary: Glossary, pair: LanguagePair): HiddenTerm[] {
  return hiddenIn(source, glossary, pair).filter(({ term }) => !hasTerm(target, term, pair));
}

/** Each first of two forms of a term that stand side by side, as in "Party Parties", with the space after it. */
export function doubledTerms(source: string, target: string, glossary: Glossary, pair: LanguagePair): Span[] {
  const uses = glossary.find(source);
  const isDoubled = (text: string, found: typeof uses, at: number): boolean =>
    at > 0 && found[at].terms[0] === found[at - 1].terms[0] && text.slice(found[at - 1].end, found[at].start) === " ";
  if (uses.length === 0 || uses.some((_, at) => isDoubled(source, uses, at))) return [];
  const turned = uses.flatMap(({ terms }) => terms).map((term) => ({ source: term.target, target: term.source }));
  const written = new Glossary(turned, { from: pair.to, to: pair.from }).find(target);
  return written.flatMap((use, at) =>
    isDoubled(target, written, at) ? spanOf(target, written[at - 1].start, use.start) : [],
  );
}

export const terms: Check = ({ glossary, source, target, pair }) => {
  if (!glossary) return false;
  const forbidden = glossary.forbidden(source, target).map((term) => term.target);
  if (forbidden.length > 0) return { text: `The glossary forbids ${quoted(forbidden)}`, words: forbidden };
  const missing = [
    ...glossary
      .missing(source, target)
      .map(({ start, end, terms: [term] }) => ({ text: source.slice(start, end), term })),
    ...missingHidden(source, target, glossary, pair),
  ];
  if (missing.length > 0)
    return {
      text: `The glossary asks for ${quoted(missing.map(({ term }) => term.target))}`,
      wanted: missing.map(({ term }) => term.target),
      sourceWords: missing.map(({ text }) => text),
    };
  const words = doubledTerms(source, target, glossary, pair).map(({ text }) => text.trim());
  return words.length > 0 && { text: `The term ${quoted(words)} is doubled`, words };
};
