import type { Range } from "../../../language/sentences.ts";
import type { LinkedText } from "../../../segments/links.ts";
import { sum } from "../../../support/lists.ts";

export interface AlignedWord extends Range {
  text: string;
  /** The share of its attention that lies on some places of the source. */
  shareOf(isAmong: (at: number) => boolean): number;
}

export const isWithin =
  ({ start, end }: Range) =>
  (at: number): boolean =>
    at >= start && at < end;

/** The words of a draft, each with what it translates. */
export function alignedWords({ text, links }: LinkedText): AlignedWord[] {
  return Array.from(text.matchAll(/[\p{L}\p{M}]+/gu), ({ 0: word, index: start }) => {
    const end = start + word.length;
    const sources = links.filter((link) => link.start < end && link.end > start).flatMap((link) => link.sources);
    const weightOf = (some: typeof sources): number => sum(some.map(({ weight }) => weight));
    const shareOf: AlignedWord["shareOf"] = (isAmong) =>
      weightOf(sources.filter(({ at }) => isAmong(at))) / (weightOf(sources) || 1);
    return { text: word, start, end, shareOf };
  });
}
