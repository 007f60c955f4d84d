import type { Scores } from "../../../shared/report.ts";
import { counted } from "../../../shared/wording.ts";
import { alignTexts, type Match } from "./align.ts";
import { pageList } from "./page-list.ts";

/** A page of the output with its part of the reference. Pages count from 1. */
export interface Pair {
  page: number;
  output: string;
  reference: string;
  against: number[];
  main: number;
}

export interface Pairing extends Pick<Scores, "alignment" | "notices"> {
  pairs: Pair[];
}

/** Aligns by content, and says whatever that changed. An output's pages that are not to be scored are missing. */
export function pairPages(outputs: (string | undefined)[], references: string[], name = "reference"): Pairing {
  const { matches, leftOut } = alignTexts(
    outputs.map((text) => text ?? ""),
    references,
  );
  const where = (holds: (match: Match | undefined, index: number) => unknown): number[] =>
    outputs.flatMap((text, index) => (text !== undefined && holds(matches[index], index) ? index + 1 : []));
  const moved = where((match, index) => match && match.text !== references[index]);
  const unscored = where((match, index) => !match && outputs[index]?.trim());
  const unlike = where((match) => match?.unlike);
  const sameCount = outputs.length === references.length;
  const lost = outputs.includes(undefined) ? [] : leftOut.pages.map((page) => page + 1);
  const notices: [unknown, string][] = [
    [
      !sameCount,
      `The ${name} has ${counted(references.length, "page")} against ${outputs.length}, so the two were aligned by content.`,
    ],
    [
      sameCount && moved.length,
      `Text runs over or stands elsewhere in the ${name}, so ${pageList(moved)} had to be aligned by content.`,
    ],
    [unscored.length, `Not scored, for want of a counterpart in the ${name}: ${pageList(unscored)}.`],
    [
      lost.length,
      `Left out for want of a counterpart: ${Math.max(1, Math.round(100 * leftOut.share))}% of the ${name}, on its ${pageList(lost)}.`,
    ],
    [unlike.length, `Little in common with the ${name}, which may not be the right one: ${pageList(unlike)}.`],
  ];
  return {
    alignment: sameCount && moved.length + unscored.length + lost.length === 0 ? "number" : "content",
    notices: notices.filter(([holds]) => holds).map(([, notice]) => notice),
    pairs: where((match) => match).map((page) => {
      const { text, pages, main } = matches[page - 1] as Match;
      const against = pages.map((index) => index + 1);
      return { page, output: outputs[page - 1] ?? "", reference: text, against, main: main + 1 };
    }),
  };
}
