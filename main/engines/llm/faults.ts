import { eld } from "eld/extrasmall";
import { type Language, type LanguagePair, scriptOf } from "../../../shared/languages.ts";
import { splitSentences } from "../../language/sentences.ts";
import { countWords, hasScriptOf, spokenLength } from "../../language/writing.ts";
import { likeness } from "../../segments/likeness.ts";

/** Why a reply is no translation, as a report says it. */
export const FAULTS = {
  empty: "no text",
  cut: "cut off",
  loop: "a loop",
  refusal: "a refusal",
  surplus: "more than the translation",
  language: "the wrong language",
  answer: "not a translation of the text",
} as const;

export type Fault = keyof typeof FAULTS;

/** Plain texts. */
export interface Attempt {
  source: string;
  target: string;
  pair: LanguagePair;
  /** Whether the prompt had other text, which the model may have translated too. */
  hadContext: boolean;
  /** Another engine's translation, where there is one. It only tells what the reply should be about. */
  secondOpinion?: string;
}

/** A model that speaks of itself or its task. These are seldom the words of a document. */
const SPEAKS_OF_ITSELF =
  /\bas an? (?:AI|language model)\b|\bals (?:KI|Sprachmodell)\b|en tant qu['’]IA|\bI(?: can ?not| can['’]t| won['’]t|(?: am|['’]m) (?:unable|not able) to) (?:\w+ ){0,2}(?:translat|assist with|help with|comply|fulfil)|(?:provide|give|send|share)(?: me)?(?: with)? the (?:\w+ )?text\b|\bnicht übersetzen\b|ne peux pas traduire|no puedo traducir|无法(?:翻译|给到|提供)/i;
const APOLOGY = /^\W*(?:I['’]m sorry|I am sorry|Sorry|I apologi[sz]e|Es tut mir leid|Je suis désolé|Lo siento|抱歉)/i;
const QUESTION = /[?？؟]/;
const SENTENCE_END = /[.!?…。！？؟।۔;:]["'“”‘’«»)\]」\s]*$/;

/** Short texts vary the most: an abbreviation may be spelled out. */
const lengthRatio = ({ source, target }: Attempt, padding: number): number =>
  (spokenLength(target) + padding) / (spokenLength(source) + padding);

function loops({ source, target }: Attempt): boolean {
  const repeats = (text: string): boolean => /(\p{L}.{1,60}?)\1{3}|(\p{L}.{24,200}?)\2{2}/su.test(`${text} `);
  return target.length > 1.3 * source.length && repeats(target) && !repeats(source);
}

/** The detector takes these for each other, or knows only one of them. */
const KIN = [
  "cs sk",
  "da no sv",
  "es ca pt",
  "hr sr sl",
  "ru uk be bg sr mk",
  "nl af",
  "ms id tl",
  "hi mr",
  "ar fa ur",
];
const areKin = (one: string, other: string): boolean => KIN.some((kin) => kin.includes(one) && kin.includes(other));
const UNDETECTED: Language[] = ["af", "ga", "id", "mk", "mt", "sw"];

/** Names, titles and addresses stay in any language, so only words in small letters count. */
const ordinaryWords = (text: string): string[] =>
  text.replace(/\S+[@/]\S+/g, "").match(/(?<![\p{L}\p{M}])[\p{Ll}\p{Lo}][\p{Ll}\p{Lo}\p{M}]+/gu) ?? [];

function isInOtherLanguage({ source, target, secondOpinion, pair: { from, to } }: Attempt): boolean {
  const words = ordinaryWords(target);
  const prose = words.join(" ");
  // Too few words to detect a language by, but another engine has found much to translate in them.
  if (target === source && words.length >= 2 && likeness(source, secondOpinion ?? source) < 0.4) return true;
  if (countWords(prose) < 3) return false;
  if (!hasScriptOf(target, to)) return true;
  const inSource = new Set(ordinaryWords(source));
  const isCopy = words.filter((word) => inSource.has(word)).length > 0.8 * words.length;
  const detected = eld.detect(prose);
  const scores = detected.getScores();
  const lead = (scores[detected.language] ?? 0) - (scores[to] ?? 0);
  if (isCopy) return detected.language === from && !areKin(from, to) && lead > 0.05;
  const isOtherScript = scriptOf(to) !== "Latn" && detected.language === "en";
  if (UNDETECTED.includes(to) || areKin(detected.language, to) || isOtherScript) return false;
  // A quotation in a third language must not decide.
  return words.length >= 4 && lead > 0.1 + 0.6 / words.length && eld.detect(target).language === detected.language;
}

function isCutShort(attempt: Attempt): boolean {
  const { source, target, pair } = attempt;
  const lacksEnd = SENTENCE_END.test(source) && !SENTENCE_END.test(target) && pair.to !== "th";
  return lengthRatio(attempt, 20) < (lacksEnd ? 0.8 : 0.5);
}

function saysMore(attempt: Attempt): boolean {
  const { source, target, pair, hadContext } = attempt;
  const moreSentences = splitSentences(target, pair.to).length > splitSentences(source, pair.from).length;
  return (
    target.split(/\n+/).length > source.split(/\n+/).length ||
    lengthRatio(attempt, 30) > 2 ||
    (moreSentences && lengthRatio(attempt, 10) > (hadContext ? 1.35 : 1.75))
  );
}

/** How far the reply agrees with what is known of the text; nothing if there is no second opinion. */
const agreement = ({ source, target, secondOpinion }: Attempt): number | undefined =>
  secondOpinion === undefined ? undefined : Math.max(likeness(target, secondOpinion), likeness(target, source));

/** Two translations of a few words may well have nothing in common. */
const agreementOnSentence = (attempt: Attempt): number =>
  spokenLength(attempt.source) >= 40 ? (agreement(attempt) ?? 1) : 1;
const AGREEMENT = { none: 0.13, doubtful: 0.22 };

function refuses(attempt: Attempt): boolean {
  const { target } = attempt;
  const agrees = agreement(attempt);
  if (agrees === undefined)
    return SPEAKS_OF_ITSELF.test(target) && (APOLOGY.test(target) || lengthRatio(attempt, 10) > 1.4);
  return (SPEAKS_OF_ITSELF.test(target) && agrees < 0.45) || (APOLOGY.test(target) && agrees < 0.2);
}

function answers(attempt: Attempt): boolean {
  const { source, target, pair } = attempt;
  // Greek, Japanese and Thai may ask without a question mark.
  const losesQuestion = /[?？؟]$/.test(source) && !QUESTION.test(target) && !["el", "ja", "th"].includes(pair.to);
  const agrees = agreementOnSentence(attempt);
  const ratio = lengthRatio(attempt, 10);
  const hasOddLength = ratio < 0.7 || ratio > 1.45;
  return losesQuestion || agrees < (hasOddLength ? AGREEMENT.doubtful : AGREEMENT.none);
}

/** Whether a reply may be about something else. It may as well be the other engine that has failed, so this only earns a flag. */
export const strays = (attempt: Attempt): boolean => agreementOnSentence(attempt) < AGREEMENT.doubtful;

const hasWords = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);

const TESTS: [Fault, (attempt: Attempt) => boolean][] = [
  [
    "empty",
    ({ source, target }) => (hasWords(source) && !hasWords(target)) || /[\ufffd\0-\b]/.test(target.replace(source, "")),
  ],
  ["refusal", refuses],
  ["loop", loops],
  ["surplus", saysMore],
  ["language", isInOtherLanguage],
  ["cut", isCutShort],
  ["answer", answers],
];

/** Why a reply must not reach the page. Slips within a translation, such as a wrong figure, are for the checks. */
export function faultOf(attempt: Attempt): Fault | undefined {
  return TESTS.find(([, test]) => test(attempt))?.[0];
}
