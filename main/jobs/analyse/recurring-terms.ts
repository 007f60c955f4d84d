import * as lists from "stopword";
import type { RecurringTerm } from "../../../shared/analysis.ts";
import { type Glossary, stemsOf } from "../../../shared/glossary.ts";
import { type Language, type LanguagePair, languageOf } from "../../../shared/languages.ts";
import type { Device } from "../../../shared/options.ts";
import type { Engines } from "../../engines/registry.ts";
import { isEveryday, isProperNoun } from "../../language/lexicon.ts";
import { segmentsOf, spokenLength } from "../../language/writing.ts";
import { quickDrafts } from "../../pipeline/texts.ts";
import { best, remember } from "../../support/lists.ts";

interface Candidate {
  /** How often it stands in each of its forms. */
  forms: Map<string, number>;
  sentences: Set<string>;
  /** The keys of the shorter candidates within it. */
  parts: Set<string>;
  isTooLong: boolean;
}

const MOST_TERMS = 40;
/** A term has up to this many words that are not small ones. Longer phrases are counted too, so that their pieces drop out. */
const LONGEST = { term: 3, phrase: 7 };
/** The library's list lacks these. */
const ENGLISH_SMALL_WORDS = "shall may must will not its where whether without within upon including pursuant".split(
  " ",
);
/** A shorter word by itself is seldom a term. */
const SHORTEST_WORD = 7;
/** In a text of fewer sentences, two are enough. */
const OFTEN = { sentences: 3, inShortText: 2, shortText: 60 };
/** A phrase that stands within one longer phrase this often is only a part of that. */
const NESTED_SHARE = 0.7;

/** The library names its lists by three-letter codes. */
function smallWordsOf(language: Language): Set<string> {
  const [, list] = Object.entries(lists).find(([code]) => languageOf(code) === language) ?? [];
  return new Set([...(Array.isArray(list) ? list : []), ...(language === "en" ? ENGLISH_SMALL_WORDS : [])]);
}

/** The stretches of words that no punctuation or figure parts. A hyphenated word is one. */
function runsOf(sentence: string): { word: string; start: number }[][] {
  const runs: { word: string; start: number }[][] = [[]];
  for (const { segment, index } of segmentsOf(sentence.replace(/(?<=\p{L})-(?=\p{L})/gu, "_").replace(/['’]/g, " "))) {
    if (/^\p{L}[\p{L}\p{M}_]*$/u.test(segment)) runs.at(-1)?.push({ word: segment, start: index });
    else if (segment.trim()) runs.push([]);
  }
  return runs;
}

/** German shows its nouns, and a term is one with the adjectives before it. Other languages give only the length to go by. */
function couldBeTerm(words: string[], language: Language, startsSentence: boolean): boolean {
  const isLongEnough = spokenLength(words.join("")) >= SHORTEST_WORD;
  if (language !== "de")
    return (
      isLongEnough &&
      !(language === "en" && (words.length === 1 ? /(?:ed|ly|ing)$/ : /(?:[^e]ed|ly)$/).test(words.join(" ")))
    );
  const adjectives = words.slice(0, -1);
  const isNoun = /^\p{Lu}/u.test(words.at(-1) ?? "") && !(startsSentence && words.length === 1);
  return (
    isLongEnough &&
    isNoun &&
    adjectives.every(
      (word, index) => /^\p{L}{4,}e[mnrs]?$/u.test(word) && (/^\p{Ll}/u.test(word) || (index === 0 && startsSentence)),
    )
  );
}

function candidatesIn(sentences: Set<string>, language: Language): Map<string, Candidate> {
  const small = smallWordsOf(language);
  const isSmall = (word: string): boolean => small.has(word.toLowerCase()) || spokenLength(word) < 3;
  const candidates = new Map<string, Candidate>();
  for (const sentence of sentences) {
    for (const run of runsOf(sentence)) {
      const stems = run.map(({ word }) => stemsOf(word, language).join("-"));
      const found: { first: number; final: number; key: string }[] = [];
      for (let length = 1; length <= LONGEST.phrase; length++) {
        for (let first = 0, final = length - 1; final < run.length; first++, final++) {
          const words = run.slice(first, final + 1).map(({ word }) => word);
          const telling = words.filter((word) => !isSmall(word)).length;
          // English builds its terms without small words, and other languages with "de la" and its like.
          const isBounded =
            !isSmall(words[0]) && !isSmall(words[length - 1]) && (language !== "en" || telling === length);
          if (!isBounded || !couldBeTerm(words, language, run[first].start === 0)) continue;
          const key = stems.slice(first, final + 1).join(" ");
          const candidate = remember(
            candidates,
            key,
            (): Candidate => ({
              forms: new Map(),
              sentences: new Set(),
              parts: new Set(),
              isTooLong: telling > LONGEST.term,
            }),
          );
          const form = sentence.slice(run[first].start, run[final].start + run[final].word.length);
          candidate.forms.set(form, (candidate.forms.get(form) ?? 0) + 1);
          candidate.sentences.add(sentence);
          for (const part of found) if (part.first >= first && part.final <= final) candidate.parts.add(part.key);
          found.push({ first, final, key });
        }
      }
    }
  }
  return candidates;
}

/** The words and phrases that a text keeps coming back to and that the glossary lacks, the weightiest first. */
export function findTerms(texts: string[], language: Language, glossary?: Glossary): Omit<RecurringTerm, "target">[] {
  const sentences = new Set(texts);
  const candidates = candidatesIn(sentences, language);
  const fewest = sentences.size < OFTEN.shortText ? OFTEN.inShortText : OFTEN.sentences;
  const frequent = [...candidates].filter(([, candidate]) => candidate.sentences.size >= fewest);
  const nested = new Set(
    frequent.flatMap(([, { parts, sentences: own }]) =>
      [...parts].filter((key) => own.size >= NESTED_SHARE * (candidates.get(key)?.sentences.size ?? 0)),
    ),
  );
  const isKnown = (source: string): boolean =>
    !!glossary?.find(source).some(({ start, end }) => end - start === source.length);
  const weight = ({ source, count }: { source: string; count: number }): number =>
    Math.log(count) * Math.sqrt(spokenLength(source));
  return frequent
    .filter(([key, { isTooLong }]) => !nested.has(key) && !isTooLong)
    .map(([, { forms, sentences: own }]) => ({
      // The shortest form is the nearest to a dictionary's.
      source: best(forms, ([form, count]) => -form.length - 1 / (1 + count))?.[0] ?? "",
      count: own.size,
      example: best(own, (sentence) => -Math.abs(sentence.length - 100)) ?? "",
    }))
    .filter(({ source }) => !isKnown(source))
    .sort((a, b) => weight(b) - weight(a))
    .slice(0, MOST_TERMS);
}

/** An engine writes a term by itself as a heading, but the glossary must hold it as it stands in a sentence. */
function inUsualCase(draft: string, source: string, language: Language): string {
  const [first] = /^\p{Lu}\p{Ll}+(?=\P{Lu}*$)/u.exec(draft) ?? [];
  const isName = first && !isEveryday(first, language) && (isProperNoun(first) || source.includes(first));
  return first && language !== "de" && !isName ? first.toLowerCase() + draft.slice(first.length) : draft;
}

/** The same, each with a translation to start from. */
export async function recurringTerms(
  texts: string[],
  pair: LanguagePair,
  { glossary, device, engines }: { glossary?: Glossary; device: Device; engines: Engines },
): Promise<RecurringTerm[]> {
  const found = pair.from === pair.to ? [] : findTerms(texts, pair.from, glossary);
  const drafts =
    found.length > 0
      ? await quickDrafts(
          found.map(({ source }) => source),
          pair,
          device,
          engines,
        )
      : [];
  return found.map((term, index) => ({ ...term, target: inUsualCase(drafts[index], term.source, pair.to) }));
}
