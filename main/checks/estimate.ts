import type { Flag } from "../../shared/flags.ts";
import type { Evidence, RatedWord, Rating } from "../../shared/rating.ts";
import type { Problem } from "../../shared/review.ts";
import { best, sum } from "../support/lists.ts";
import { type Finding, quoted } from "./check.ts";
import FITTED from "./estimate-fit.json" with { type: "json" };

/** The weights of a logistic fit, by the names of its signs. */
export type Weights = Record<string, number>;

/** What `npm run benchmark -- fit` finds. A risk above a threshold is flagged. */
export interface Fit {
  forward: Weights;
  both: Weights;
  foreign: Weights;
  thresholds: { forward: number; both: number };
}

export interface Judged extends Evidence {
  source: string;
  target: string;
}

/** Shorter words are mostly articles and the like, which have many right translations. */
const CONTENT_WORD = 4;
/** A word that the model finds this much less likely than its own choice is surely another's. */
const FOREIGN_WORD = 2;

/** How fast foreign words make a target another's. It is set so that under a tenth of good references are flagged. */
const FOREIGNNESS = 3;

const isWord = ({ text }: RatedWord): boolean => text === "" || /[\p{L}\p{N}]/u.test(text);
const doubtOf = ({ pieces }: RatedWord): number => -sum(pieces);
const contentOf = (rating: Rating): Rating =>
  rating.filter(({ text }) => text.length >= CONTENT_WORD && /\p{L}/u.test(text));
const most = (rating: Rating, measure: (word: RatedWord) => number): number =>
  Math.log1p(Math.max(0, ...rating.map(measure)));
const endOf = (rating: Rating): number => most(rating.slice(-1), doubtOf);

/**
 * How far a target is the model's own, from 0 to 1. Where the model doubts its own words they are often wrong, but its
 * doubt about better words than it knows says little.
 */
export function ownnessOf({ source, forward = [], isForeign }: Judged): number {
  if (isForeign) return 0;
  const copied = new Set(source.toLowerCase().match(/[\p{L}\p{N}]+/gu));
  const words = forward.filter((word) => word.text && isWord(word) && !copied.has(word.text.toLowerCase()));
  const foreign = sum(words.map(({ shortfall }) => Math.min(1, shortfall / FOREIGN_WORD)));
  return Math.exp((-FOREIGNNESS * foreign) / Math.sqrt(words.length + 1));
}

/** What each of the three fits goes by. */
export function signsOf({
  source,
  target,
  forward = [],
  backward = [],
  unknown = [],
  terms,
}: Judged): Omit<Fit, "thresholds"> {
  const back = backward.filter(isWord);
  const common = {
    base: 1,
    doubt: Math.log1p(sum(forward.filter(isWord).map(doubtOf))),
    weakestWord: most(contentOf(forward), doubtOf),
    length: Math.log1p(source.length),
  };
  const lookedUp = {
    hasUnknownWord: Number(unknown.length > 0),
    listedTerms: terms?.listed ?? 0,
    otherTerms: terms?.other ?? 0,
  };
  return {
    forward: { ...common, earlyEnd: endOf(forward) },
    both: {
      ...common,
      weakestSourceWord: most(contentOf(backward), doubtOf),
      lostSourceWord: most(back, ({ shortfall }) => shortfall),
      addition: endOf(backward),
      ...lookedUp,
      isCopy: Number(source === target),
    },
    foreign: {
      base: 1,
      sourceDoubt: Math.log1p(sum(back.map(doubtOf)) / Math.max(1, back.flatMap(({ pieces }) => pieces).length)),
      lostShare:
        contentOf(backward).filter(({ shortfall }) => shortfall > 1).length / Math.max(1, contentOf(backward).length),
      ...lookedUp,
    },
  };
}

const logistic = (value: number): number => 1 / (1 + Math.exp(-value));

export const chanceBy = (weights: Weights, signs: Weights): number =>
  logistic(sum(Object.entries(signs).map(([name, value]) => weights[name] * value)));

/** The chance that a translation is wrong, going by the model alone, and whether that calls for a look. */
export function riskOf(judged: Judged, fit: Fit = FITTED): { risk: number; isDoubtful: boolean } {
  const { forward, backward, score } = judged;
  if (!forward) {
    // No labelled drafts of other models exist to fit to, so only a mean probability below 1/e per piece is flagged.
    const risk = score === undefined ? 0 : logistic(-4 * (score + 1));
    return { risk, isDoubtful: risk > 0.5 };
  }
  const signs = signsOf(judged);
  const ownness = ownnessOf(judged);
  const risk = backward
    ? ownness * chanceBy(fit.both, signs.both) + (1 - ownness) * chanceBy(fit.foreign, signs.foreign)
    : ownness * chanceBy(fit.forward, signs.forward);
  return { risk, isDoubtful: risk > fit.thresholds[backward ? "both" : "forward"] };
}

/** The most doubtful word, and another if it is nearly as doubtful, as the text writes them. */
function weakestIn(text: string, rating: Rating = [], measure: (word: RatedWord) => number): string[] {
  const written = new Map((text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).map((word) => [word.toLowerCase(), word]));
  const words = rating.filter((word) => written.has(word.text.toLowerCase()));
  const candidates = contentOf(words).length > 0 ? contentOf(words) : words;
  const worst = best(candidates, measure);
  const second = best(
    candidates.filter((word) => word !== worst),
    measure,
  );
  const found = [worst, worst && second && measure(second) > 0.75 * measure(worst) ? second : undefined];
  return found.flatMap((word) => written.get(word?.text.toLowerCase() ?? "") ?? []);
}

/** Names the words to look at, if the estimate calls for a look. */
export function doubtAbout(judged: Judged): Finding | undefined {
  const { source, target, forward, backward, unknown = [] } = judged;
  if (!riskOf(judged).isDoubtful) return undefined;
  const words = [...new Set([...unknown, ...weakestIn(target, forward, doubtOf)])];
  const sourceWords = weakestIn(source, backward, (word) => word.shortfall + doubtOf(word));
  const about = [
    words.length > 0 && quoted(words),
    sourceWords.length > 0 && `the translation of ${quoted(sourceWords)}`,
  ];
  return { text: `The model is unsure of ${about.filter(Boolean).join(", and of ") || "it"}`, words, sourceWords };
}

/** The chance that a translation is wrong when a check fails. Checks fail too seldom to fit, so these go by judgement. */
const RISKS: Partial<Record<Flag | Problem["check"], number>> = {
  untranslated: 1,
  language: 0.9,
  figures: 0.9,
  code: 0.9,
  negation: 0.7,
  name: 0.7,
  length: 0.6,
  omission: 0.6,
  invented: 0.6,
  placeholder: 0.5,
  repetition: 0.5,
  copied: 0.5,
  term: 0.5,
  sense: 0.3,
  doubtful: 0.3,
  disagreement: 0.3,
};

/** The chance in per cent that a translation is right in meaning. */
export function qualityOf(judged: Judged, problems: Pick<Problem, "check">[], fit?: Fit): number {
  const risks = [riskOf(judged, fit).risk, ...problems.map(({ check }) => RISKS[check] ?? 0)];
  return risks.reduce((chance, risk) => chance * (1 - risk), 100);
}
