import { distance } from "fastest-levenshtein";
import type { Accuracy, PageType, TranscriptScores } from "../../../shared/report.ts";
import { fold } from "../../support/fold.ts";
import { sum } from "../../support/lists.ts";
import { byType } from "./comparison.ts";
import { type Counts, chrfOf, chrfSignature, countCharacters } from "./metrics.ts";
import { pairPages } from "./pairing.ts";
import { wordsOf } from "./tokens.ts";

export interface ReadingTally {
  characters: Counts;
  edits: number;
  length: number;
}

const WAY = { cased: true };

/** Both texts are put in the form that the model takes, so a ligature or a kind of space is no error. */
export function tallyReading(transcript: string, truth: string): ReadingTally {
  const [read, written] = [transcript, truth].map((text) => wordsOf(fold(text)).join(" "));
  return { characters: countCharacters(read, written, WAY), edits: distance(read, written), length: written.length };
}

export function accuracyOf(tallies: ReadingTally[]): Accuracy {
  return {
    chrf: chrfOf(tallies.map(({ characters }) => characters)),
    cer: (100 * sum(tallies.map(({ edits }) => edits))) / sum(tallies.map(({ length }) => length)),
  };
}

/** Scores the pages that have a transcript and a true text. */
export function scoreTranscript(
  transcripts: (string | undefined)[],
  truths: string[],
  typeOf: (page: number) => PageType | undefined,
): TranscriptScores | undefined {
  const { pairs, notices } = pairPages(transcripts, truths, "true text");
  const pages = pairs
    .map(({ page, output, reference }) => ({ page, type: typeOf(page), ...tallyReading(output, reference) }))
    .filter(({ length }) => length > 0);
  if (pages.length === 0) return undefined;
  return {
    ...accuracyOf(pages),
    signature: `${chrfSignature(WAY)} CER|case:mixed|space:yes`,
    notices,
    types: byType(pages, accuracyOf),
    pages: pages.map((page) => ({ page: page.page, ...accuracyOf([page]) })),
  };
}
