import { Failure } from "../../../shared/errors.ts";
import type { TagPair } from "../../../shared/resources.ts";
import { canSpell, misspelt } from "../../language/spelling/index.ts";
import type { Row } from "./csv.ts";
import { baseLanguage } from "./language-tags.ts";

const SAMPLED_ROWS = 60;
const SPELT_LANGUAGES = ["en", "de", "fr", "ro"];
/** Fewer terms than this may all be names or jargon. */
const TELLING_ROWS = 3;

/** How well a column's words suit a language, from 0 to 1. A detector is poor on single words, so a dictionary goes first. */
async function fit(words: string[], language: string): Promise<number> {
  if (words.length === 0) return 0;
  if (!canSpell(language)) {
    const { eld } = await import("eld/extrasmall");
    return Number(eld.detect(words.join(" ")).language === baseLanguage(language));
  }
  const latin = words.filter((word) => /^\p{sc=Latin}+$/u.test(word));
  return (latin.length - (await misspelt(latin, baseLanguage(language))).length) / words.length;
}

function wordsIn(rows: Row[], column: number): string[] {
  const step = Math.ceil(rows.length / SAMPLED_ROWS);
  const sample = rows.filter((_, index) => index % step === 0).map(({ cells }) => cells[column] ?? "");
  return (sample.join(" ").match(/[\p{L}\p{M}]{2,}/gu) ?? []).filter((word) => !/^\p{Lu}+$/u.test(word));
}

/** From -1, for a column in the source language, to 1 for one in the target language. */
async function leaning(rows: Row[], column: number, { from, to }: TagPair): Promise<number> {
  const words = wordsIn(rows, column);
  return (await fit(words, to)) - (await fit(words, from));
}

/** Whether the words show that the columns are the other way round. A header that names languages takes more to overrule. */
export async function isReversed(rows: Row[], columns: number[], pair: TagPair, isNamed: boolean): Promise<boolean> {
  const [source, target] = await Promise.all(columns.map((column) => leaning(rows, column, pair)));
  return source - target > (isNamed ? 1.2 : 0.5);
}

/** Refuses a column that would put a third language, or the source language, into the translation. */
export async function checkTargetColumn(rows: Row[], column: number, pair: TagPair): Promise<void> {
  const words = wordsIn(rows, column);
  if (rows.length < TELLING_ROWS || !canSpell(pair.to) || (await fit(words, pair.to)) > 0.35) return;
  for (const found of SPELT_LANGUAGES)
    if ((await fit(words, found)) > 0.8)
      throw new Failure("columnInOtherLanguage", { ...pair, column: column + 1, found });
}
