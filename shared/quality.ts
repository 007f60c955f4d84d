import type { Flag } from "./flags.ts";

/** What is known of a machine translation when there is no reference. */
export interface Evidence {
  source: string;
  target: string;
  /** The model's mean log probability per piece; missing where no model was needed. */
  score?: number;
  flags: readonly Flag[];
}

/** A least-squares fit of sentence chrF on training text, which `npm run benchmark -- fit` repeats. */
const FIT = { base: 25.09, confidence: 58.82, copied: 6.53, brevity: -15.86, wordLength: 1.91 };

/** Flags are too rare to fit, and a wrong figure does more harm than chrF shows. So these go by the harm. */
const PENALTIES: Partial<Record<Flag, number>> = {
  untranslated: 85,
  language: 85,
  figures: 20,
  length: 15,
  omission: 15,
  invented: 15,
  placeholder: 8,
  repetition: 8,
  doubtful: 6,
  disagreement: 6,
  term: 5,
  copied: 4,
};

const quadsOf = (text: string): Set<string> =>
  new Set(Array.from({ length: text.length - 3 }, (_, at) => text.slice(at, at + 4).toLowerCase()));

/** Names, figures and long technical words have one translation; short everyday sentences have many. */
export function signsOf({ source, target, score = 0 }: Evidence): Omit<typeof FIT, "base"> {
  const before = quadsOf(source);
  const after = [...quadsOf(target)];
  return {
    confidence: Math.exp(3 * score),
    copied: after.filter((quad) => before.has(quad)).length / Math.max(1, after.length),
    brevity: 10 / (source.length + 10),
    wordLength: Math.min(8, target.length / target.trim().split(/\s+/).length),
  };
}

/** The chrF to expect, from 0 to 100. What needed no model starts from 100. */
export function segmentQuality(evidence: Evidence): number {
  const signs = Object.entries(signsOf(evidence)) as [keyof typeof FIT, number][];
  const fitted =
    evidence.score === undefined ? 100 : signs.reduce((total, [sign, value]) => total + FIT[sign] * value, FIT.base);
  const penalised = evidence.flags.reduce((total, flag) => total - (PENALTIES[flag] ?? 0), Math.min(100, fitted));
  return Math.max(0, penalised);
}

function weightedMean(items: [value: number, weight: number][]): number | undefined {
  const whole = items.reduce((total, [, weight]) => total + weight, 0);
  return whole ? items.reduce((total, [value, weight]) => total + value * weight, 0) / whole : undefined;
}

/** Each segment counts by its length. Missing for a page without text. */
export function pageQuality(segments: readonly { source: string; quality: number }[]): number | undefined {
  return weightedMean(segments.map(({ source, quality }) => [quality, source.length]));
}

/** Each page counts by its segments. Missing for a document without text. */
export function documentQuality(pages: readonly { segments: number; quality?: number }[]): number | undefined {
  return weightedMean(pages.map(({ segments, quality }) => (quality === undefined ? [0, 0] : [quality, segments])));
}
