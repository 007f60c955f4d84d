import { BANDS, type Band, type Count, type Counts, MEASURES } from "../../../shared/analysis.ts";
import { segmentsOf } from "../../language/writing.ts";
import type { Aids } from "../../resources/aids.ts";
import { fold } from "../../support/fold.ts";
import { sum } from "../../support/lists.ts";

const IDEOGRAPHS = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]/gu;

/** As agencies count: what stands between spaces and has a letter or a digit. In Chinese and Japanese, each character is one. */
function wordsIn(text: string): number {
  const chunks = text.replace(IDEOGRAPHS, " $& ").split(" ");
  const words = chunks.flatMap((chunk) =>
    /\p{sc=Thai}/u.test(chunk) ? segmentsOf(chunk).map(({ segment }) => segment) : chunk,
  );
  return words.filter((word) => /[\p{L}\p{N}]/u.test(word)).length;
}

function countOf(text: string): Count {
  const characters = [...text];
  return {
    segments: 1,
    words: wordsIn(text),
    characters: characters.filter((character) => character !== " ").length,
    charactersWithSpaces: characters.length,
  };
}

const added = (counts: Count[]): Count =>
  Object.fromEntries(MEASURES.map((measure) => [measure, sum(counts.map((count) => count[measure]))])) as Count;

function byBand(countsOf: (band: Band) => Count[]): Counts {
  const bands = BANDS.map(({ band }) => [band, added(countsOf(band))] as const);
  return { ...Object.fromEntries(bands), total: added(bands.map(([, count]) => count)) } as Counts;
}

export const totalOf = (files: Counts[]): Counts => byBand((band) => files.map((counts) => counts[band]));

/** Counts a file's segments. `seen` holds those that came before, in this file or another, and gains these. */
export function countSegments(texts: string[], memory: Aids["memory"], seen: Set<string>): Counts {
  const bandOf = (text: string): Band => {
    if (memory?.exact(text)) return "exact";
    if (seen.has(text)) return "repeats";
    seen.add(text);
    const likeness = memory?.matches(text, 1)[0]?.likeness ?? 0;
    return BANDS.find((each) => "least" in each && likeness >= each.least)?.band ?? "new";
  };
  const bands = Map.groupBy(texts.map(fold), bandOf);
  return byBand((band) => bands.get(band)?.map(countOf) ?? []);
}
