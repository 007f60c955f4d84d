import type { Flag } from "../../shared/flags.ts";
import type { LanguagePair } from "../../shared/languages.ts";
import { recounts, withPlainAmounts, withPlainDigits } from "../language/amounts.ts";
import { spokenLength } from "../language/writing.ts";
import { losesItems } from "./enumerations.ts";

function count<T>(items: T[]): Map<T, number> {
  const counts = new Map<T, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

const numbersIn = (text: string): Map<string, number> =>
  count((text.match(/\d+/g) ?? []).map((digits) => digits.replace(/^0+\B/, "")));
const wordsIn = (text: string): string[] => text.match(/[\p{L}\p{M}\p{N}]+|[^\s,-]/gu) ?? [];

/** The beginnings of the words for 1 to 12, cardinal and ordinal, in the embedded model's languages. */
const SMALL_NUMBERS = [
  "one|first|ein|erst|un|premi|prim",
  "two|second|twice|zwei|deux|do[iu]",
  "three|third|drei|dritt|trois|trei",
  "four|vier|quatr|patru",
  "five|fifth|fünf|cinq|cinci",
  "six|sechs|șase",
  "seven|sieb|sept|șapte",
  "eight|acht|huit|opt",
  "nin|neun|neu[fv]|nouă",
  "ten|zehn|dix|zece",
  "eleven|elf|onz|unspre",
  "twel|zwölf|douz|doispre",
].map((forms) => new RegExp(`(?<!\\p{L})(?:${forms})\\p{L}{0,4}(?!\\p{L})`, "giu"));

/** Small numbers may turn from digits into words and back; no other may come, go or double. */
export function figuresDiffer(source: string, target: string, pair?: LanguagePair): boolean {
  const [before, after] = [source, target]
    .map(withPlainDigits)
    .map((text) => numbersIn(pair && recounts(pair) ? withPlainAmounts(text) : text));
  const inWords = (number: string, text: string): number =>
    text.match(SMALL_NUMBERS[Number(number) - 1] ?? /(?!)/)?.length ?? 0;
  const spelledOut = /hundert|tausend|hundred|thousand|\bcents?\b|mille|sut[ăe]|mi[ei]\b|[百千万萬亿億〇]/i.test(
    source,
  );
  const changed = [...before].some(([number, times]) => {
    const surplus = (after.get(number) ?? 0) - times;
    return surplus !== 0 && Math.abs(surplus) > inWords(number, surplus > 0 ? source : target);
  });
  return changed || (!spelledOut && [...after.keys()].some((number) => number.length > 2 && !before.has(number)));
}

/** Such as "more and more". */
const IDIOM = /\b(\p{Ll}+er|more|less|worse|again|mehr|nach|plus) (?:and|und|et) \1\b/gu;

/** The first word of each phrase that directly follows itself, not counting a comma or an "and" between. */
export function stutters(text: string): string[] {
  const words = wordsIn(text.replace(IDIOM, "$1")).filter((word) => !/^(?:and|or|und|oder|et|ou|și|sau)$/.test(word));
  const found: string[] = [];
  for (let span = 1; span <= 6; span++) {
    for (let at = 0; at + 2 * span <= words.length; at++) {
      if (words[at] !== words[at + span]) continue;
      const phrase = words.slice(at, at + span).join(" ");
      const repeated = phrase === words.slice(at + span, at + 2 * span).join(" ");
      if (repeated && /^\p{L}/u.test(phrase) && (/\p{L}{4}/u.test(phrase) || words[at] === words[at + 2 * span]))
        found.push(words[at]);
    }
  }
  return [...found, ...(text.match(/(\p{L}{2,6})\1{3}/gu) ?? [])];
}

function invents(source: string, target: string): boolean {
  return /\b\p{Lu}{5,}\b|^[-– ]*\(\p{Lu}{2}\)/u.test(target) && !/\p{Lu}{2}|\p{Lo}{2}/u.test(source);
}

/** These double a word for its plural or for emphasis. */
const DOUBLING = new Set(["af", "hi", "id", "mr", "ms", "sw", "th", "tl", "tr", "ur", "vi"]);

/** What is wrong with a translation. Both texts still have their placeholders. */
export function faultsOf(source: string, target: string, ended: boolean, marks: RegExp, pair?: LanguagePair): Flag[] {
  const sorted = (text: string): string => (text.match(marks) ?? []).sort().join("");
  const ratio = (spokenLength(target) + 12) / (spokenLength(source) + 12);
  const repeats = stutters(
    DOUBLING.has(pair?.to ?? "") ? target.replace(/([\p{L}\p{M}]{2,40})[ -]\1/gu, "$1") : target,
  ).length;
  const surplus = repeats && repeats - stutters(source).length;
  const faults: [Flag, boolean][] = [
    ["placeholder", sorted(source) !== sorted(target)],
    ["figures", figuresDiffer(source, target, pair)],
    ["repetition", !ended || surplus > 0],
    [
      "length",
      !ended ||
        surplus > 3 ||
        ratio < (spokenLength(source) < 50 ? 0.42 : 0.52) ||
        ratio > 1.9 ||
        !/\p{L}\p{L}|\p{Lo}|(?<!\S)\p{L}(?!\S)/u.test(target),
    ],
    ["omission", losesItems(source, target, pair)],
    ["invented", invents(source, target)],
  ];
  return faults.filter(([, found]) => found).map(([flag]) => flag);
}

const SEVERITY: Partial<Record<Flag, number>> = {
  figures: 8,
  placeholder: 4,
  length: 3,
  omission: 3,
  term: 3,
  invented: 3,
  repetition: 2,
  copied: 1,
};

export function severity(flags: Flag[]): number {
  return flags.reduce((total, flag) => total + (SEVERITY[flag] ?? 0), 0);
}
