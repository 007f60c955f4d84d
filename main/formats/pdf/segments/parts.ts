import { pageOfBlock } from "../../../../shared/segment.ts";
import { last, remember } from "../../../support/lists.ts";
import { type Joiner, type Passage, passageOf } from "../arrange/passage.ts";
import type { Block, PlacedSegment } from "../page.ts";

export type Part = PlacedSegment["parts"][number];

export const idOf = ([{ block, start }]: Part[]): string => `${block}.${start}`;
export const pagesOf = (parts: Part[]): number[] => [...new Set(parts.map(({ block }) => pageOfBlock(block)))];

/** Reads ranges of blocks' text. A part that reaches past its block's end takes in the space before the next block. */
export function passageReader(
  blockOf: (id: string) => Block | undefined,
  joins: Joiner,
): (parts: Part[]) => Passage | undefined {
  const texts = new Map<Block, Passage>();
  return (parts) => {
    const whole: Passage = { text: "", origins: [] };
    for (const { block: id, start, end } of parts) {
      const block = blockOf(id);
      const own = block && remember(texts, block, () => passageOf([block], joins));
      if (!own || start >= own.text.length || end > own.text.length + 1) return undefined;
      const space = end > own.text.length ? [{ ...last(own.origins), offset: -2, atom: undefined }] : [];
      whole.text += own.text.slice(start, end) + " ".repeat(space.length);
      whole.origins = [...whole.origins, ...own.origins.slice(start, end), ...space];
    }
    return whole.text ? whole : undefined;
  };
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
