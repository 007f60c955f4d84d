import { type Part, pageOfBlock } from "../../shared/segment.ts";
import { segmentsOf } from "../language/writing.ts";
import { best, last, sum } from "../support/lists.ts";
import { UNSPACED } from "../support/scripts.ts";

export const idOf = ([{ block, start }]: Part[]): string => `${block}.${start}`;
export const pagesOf = (parts: Part[]): number[] => [...new Set(parts.map(({ block }) => pageOfBlock(block)))];

/**
 * Reads parts from their blocks, which `charactersOf` gives as one item for each character. A part that reaches past its
 * block's end takes in the space before the next block.
 */
export function readParts<Character>(
  parts: Part[],
  charactersOf: (block: string) => Character[] | undefined,
  spaceAfter: (end: Character) => Character,
): Character[] | undefined {
  let whole: Character[] = [];
  for (const { block, start, end } of parts) {
    const own = charactersOf(block);
    if (!own || start >= own.length || end > own.length + 1) return undefined;
    whole = whole.concat(own.slice(start, end), end > own.length ? [spaceAfter(last(own))] : []);
  }
  return whole.length > 0 ? whole : undefined;
}

/** Shares a translation's words among its segment's blocks in the proportion of the source. */
export function blockFinder(parts: Part[], target: string): (at: number) => string {
  if (parts.length === 1) return () => parts[0].block;
  const gaps = [...target.matchAll(/ /g)].map(({ index }) => index);
  if (UNSPACED.test(target))
    gaps.push(...segmentsOf(target).flatMap(({ index, isWordLike }) => (isWordLike && index > 0 ? index - 1 : [])));
  const length = sum(parts.map(({ start, end }) => end - start));
  let passed = 0;
  const ends = parts.slice(0, -1).map(({ start, end }) => {
    passed += end - start;
    return best(gaps, (at) => -Math.abs(at - (passed / length) * target.length)) ?? target.length;
  });
  return (at) => parts[ends.filter((end) => at > end).length].block;
}

/** The parts that make up characters `from` to `to` of a segment. */
export function sliceParts(parts: Part[], from: number, to = Number.POSITIVE_INFINITY): Part[] {
  let passed = 0;
  return parts.flatMap(({ block, start, end }) => {
    const own = { block, start: start + Math.max(0, from - passed), end: Math.min(end, start + to - passed) };
    passed += end - start;
    return own.end > own.start ? [own] : [];
  });
}

/** Two neighbouring segments as one, with a space between them. */
export function joinParts(first: Part[], [next, ...rest]: Part[]): Part[] {
  const end = last(first);
  const seam = end.block === next.block ? [{ ...end, end: next.end }] : [{ ...end, end: end.end + 1 }, next];
  return [...first.slice(0, -1), ...seam, ...rest];
}

export function overlap(a: Part[], b: Part[]): boolean {
  return a.some((one) =>
    b.some((other) => one.block === other.block && one.start < other.end && other.start < one.end),
  );
}

/** The ranges of a segment's text that `taken` leaves, without the spaces at their ends. */
export function uncovered(parts: Part[], text: string, taken: Part[]): Part[][] {
  const isTaken = parts.flatMap(({ block, start, end }) =>
    Array.from({ length: end - start }, (_, at) => overlap([{ block, start: start + at, end: start + at + 1 }], taken)),
  );
  const free = text.replace(/./gs, (character, at) => (isTaken[at] ? "\n" : character));
  return [...free.matchAll(/\S(?:.*\S)?/g)].map(({ 0: rest, index }) => sliceParts(parts, index, index + rest.length));
}
