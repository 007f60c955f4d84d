import type { LanguagePair } from "../../../shared/languages.ts";
import type { Segment } from "../../../shared/segment.ts";
import { apart, type Code, type Fact, type Name, overlaps, type Span, without } from "../../language/facts/fact.ts";
import { plainly, verbatimIn } from "../../language/facts/find.ts";
import { type NameHints, peopleIn } from "../../language/facts/people.ts";
import { mentionedPlacesIn } from "../../language/facts/places.ts";
import { hasLexicon } from "../../language/lexicon.ts";
import { remember } from "../../support/lists.ts";
import { compareFigures } from "./figures.ts";
import { COPY_NAMES, hasName, placeOfCode } from "./verbatim.ts";

export interface FactChanges {
  /** The source's facts that the target has lost or changed. */
  lost: Fact[];
  /** The target's figures that stand for nothing in the source. */
  stray: Fact[];
}

/** A form's value may be as long as this. */
const LONGEST_VALUE = 40;

/** What a segment's surroundings say about its names and codes. */
export function hintsOf({ source, context }: Pick<Segment, "source" | "context">): NameHints {
  const isValue = source.length <= LONGEST_VALUE && !context.rowHeader && /^\p{Lu}[^:]*$/u.test(source);
  const beside = isValue && context.before?.endsWith(":") ? context.before : context.rowHeader;
  return { labels: [context.columnHeader, beside].filter((label) => label !== undefined), names: context.names };
}

function changesBetween(rawSource: string, rawTarget: string, pair: LanguagePair, hints: NameHints): FactChanges {
  const source = plainly(rawSource);
  const target = plainly(rawTarget);
  const copiesNames = COPY_NAMES.has(pair.to);
  const people =
    copiesNames && hasLexicon(pair.from) ? peopleIn(source, pair.from, { ...hints, translation: target }) : [];
  const verbatim = apart<Code | Name>([
    ...verbatimIn(source, pair.from, hints.labels),
    ...people,
    ...mentionedPlacesIn(source, pair.from),
  ]);
  const codes = verbatim.filter((fact) => fact.kind === "code");
  const lost: Fact[] = verbatim.filter(
    (fact) => fact.kind === "name" && copiesNames && !hasName(fact, source, target, pair.to),
  );
  const copies: Span[] = [];
  for (const code of codes) {
    const copy = placeOfCode(code, without(target, copies));
    if (copy) copies.push(copy);
    else if (!copies.some(({ text }) => text === code.text)) lost.push(code);
  }
  const figures = compareFigures(without(source, codes), without(target, copies), pair);
  // A lost name takes its house number or postcode with it.
  const others = figures.lost.filter((figure) => !lost.some((fact) => overlaps(fact, figure)));
  const hasLostCode = lost.some(({ kind }) => kind === "code");
  return { lost: apart([...lost, ...others]), stray: hasLostCode && others.length === 0 ? [] : figures.stray };
}

/** The engine, the mending and the checks ask about the same pair in turn, a few pages apart at most. */
const MOST_REMEMBERED = 2000;
const remembered = new Map<string, FactChanges>();

/** Finds a source's facts, and looks for the same in its target. */
export function compareFacts(source: string, target: string, pair: LanguagePair, hints: NameHints = {}): FactChanges {
  if (remembered.size > MOST_REMEMBERED) remembered.clear();
  const key = [pair.from, pair.to, hints.labels ?? [], hints.names ?? [], source, target].join("\n");
  return remember(remembered, key, () => changesBetween(source, target, pair, hints));
}
