import { isCitation } from "../../language/citations.ts";
import { isInTarget } from "../../language/detect-language.ts";
import type { Fact, Span } from "../../language/facts/fact.ts";
import { type Check, quoted, type Texts } from "../check.ts";
import { compareFacts, type FactChanges } from "./compare.ts";
import { addedNegations, lostNegations, lostPrefixes } from "./negation.ts";

const needsNoTranslation = ({ source, target, pair }: Texts): boolean =>
  source === target && (pair.from === pair.to || isCitation(source) || isInTarget(source, pair));

const changesOf = (texts: Texts): FactChanges =>
  needsNoTranslation(texts)
    ? { lost: [], stray: [] }
    : compareFacts(texts.source, texts.target, texts.pair, texts.hints);

const wordsAt = (text: string, spans: Span[]): string[] => spans.map(({ start, end }) => text.slice(start, end));

function lostOf(texts: Texts, ...kinds: Fact["kind"][]): string[] {
  return wordsAt(
    texts.source,
    changesOf(texts).lost.filter(({ kind }) => kinds.includes(kind)),
  );
}

export const figures: Check = (texts) => {
  const sourceWords = lostOf(texts, "quantity", "time");
  const words = wordsAt(texts.target, changesOf(texts).stray);
  if (sourceWords.length === 0) return words.length > 0 && { text: `The source does not have ${quoted(words)}`, words };
  const outcome = words.length > 0 ? `has become ${quoted(words)}` : "is missing or misplaced";
  return { text: `${quoted(sourceWords)} ${outcome}`, words, sourceWords };
};

function verbatimCheck(kind: "code" | "name"): Check {
  return (texts) => {
    const sourceWords = lostOf(texts, kind);
    return sourceWords.length > 0 && { text: `The ${kind} ${quoted(sourceWords)} is missing or changed`, sourceWords };
  };
}

export const codes = verbatimCheck("code");
export const names = verbatimCheck("name");

export const negation: Check = ({ source, target, pair }) => {
  if (source === target) return false;
  const prefixes = lostPrefixes(source, target, pair);
  const sourceWords = wordsAt(source, [...lostNegations(source, target, pair), ...prefixes.map((lost) => lost.source)]);
  if (sourceWords.length > 0) {
    const words = prefixes.map((lost) => lost.target.text);
    return { text: `The negation in ${quoted(sourceWords)} seems to be lost`, words, sourceWords };
  }
  const words = wordsAt(target, addedNegations(source, target, pair));
  return words.length > 0 && { text: `The source seems to have no negation for ${quoted(words)}`, words };
};
