import type { LanguagePair } from "../../shared/languages.ts";
import { recounts, withPlainAmounts, withPlainDigits } from "../language/amounts.ts";

function count<T>(items: T[]): Map<T, number> {
  const counts = new Map<T, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

const numbersIn = (text: string): Map<string, number> =>
  count((text.match(/\d+/g) ?? []).map((digits) => digits.replace(/^0+\B/, "")));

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
export function figuresDiffer(source: string, target: string, pair: LanguagePair): boolean {
  const [before, after] = [source, target]
    .map(withPlainDigits)
    .map((text) => numbersIn(recounts(pair) ? withPlainAmounts(text) : text));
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
