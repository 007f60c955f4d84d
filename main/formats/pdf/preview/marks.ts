import { type Box, type TurnedBox, union } from "../../../../shared/geometry.ts";
import type { Marks } from "../../../../shared/review.ts";
import type { Part } from "../../../../shared/segment.ts";
import { last, remember, splitWhere } from "../../../support/lists.ts";
import type { Origin } from "../arrange/passage.ts";
import type { PlacedSegment } from "../page.ts";
import { boxOfRun } from "../page.ts";
import type { SetPage } from "../typeset/set-page.ts";

const turned = (boxes: Box[], angle: number): TurnedBox => ({ ...union(boxes), angle });

/** A box for each line of a segment's source on one page. */
function sourceBoxes(all: Origin[], page: number, only?: (block: string) => boolean): TurnedBox[] {
  const origins = all.filter(({ block }) => block.page === page && (only?.(block.id) ?? true));
  const runs = [...new Set(origins.flatMap(({ run, atom }) => atom?.runs ?? run))];
  const lines = splitWhere(
    runs,
    (run, line) => Math.abs(run.baseline - last(line).baseline) > 0.7 * line[0].style.size,
  );
  return lines.map((line) => turned(line.map(boxOfRun), line[0].angle));
}

export function marksOf(
  { page, segments, settings, reading }: SetPage,
  originsOf: (parts: Part[]) => Origin[],
): Omit<Marks, "regions"> {
  const set = new Map<string, TurnedBox[]>();
  for (const { block, lines } of settings) {
    for (const line of lines) {
      for (const [segment, placed] of Map.groupBy(line, ({ piece }) => piece.style.segment))
        if (segment) remember(set, segment, () => []).push(turned(placed, block.angle));
    }
  }
  const settingOf = new Map(settings.map((setting) => [setting.block.id, setting]));
  const inBlock = Map.groupBy(
    segments.flatMap(({ id, parts }) => parts.map(({ block }) => ({ id, block }))),
    ({ block }) => block,
  );
  const bySegment = (boxes: (segment: PlacedSegment) => TurnedBox[]) =>
    Object.fromEntries(segments.map((segment) => [segment.id, boxes(segment)]));
  return {
    source: bySegment(({ parts }) => sourceBoxes(originsOf(parts), page.number)),
    target: bySegment(({ id, parts }) => [
      ...(set.get(id) ?? []),
      ...sourceBoxes(originsOf(parts), page.number, (block) => !settingOf.has(block)),
    ]),
    blocks: page.blocks.map((block) => ({
      id: block.id,
      box: turned(block.place ? [block.place] : [block, settingOf.get(block.id)?.box ?? block], block.angle),
      segments: inBlock.get(block.id)?.map(({ id }) => id) ?? [],
      resized: !!block.place,
    })),
    unread: reading.unread,
  };
}
