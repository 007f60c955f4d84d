import { type Box, type TurnedBox, union } from "../../../shared/geometry.ts";
import type { Marks } from "../../../shared/review.ts";
import { boxOfRun } from "../../formats/pdf/page.ts";
import { last, remember, splitWhere } from "../../support/lists.ts";
import type { Galley, Piece, Revision } from "./revision.ts";

const turned = (boxes: Box[], angle: number): TurnedBox => ({ ...union(boxes), angle });

/** A box for each line of a segment's source on one page. */
function sourceBoxes({ tagging }: Piece, page: number, only?: (block: string) => boolean): TurnedBox[] {
  const origins = tagging.passage.origins.filter(({ block }) => block.page === page && (only?.(block.id) ?? true));
  const runs = [...new Set(origins.flatMap(({ run, atom }) => atom?.runs ?? run))];
  const lines = splitWhere(
    runs,
    (run, line) => Math.abs(run.baseline - last(line).baseline) > 0.7 * line[0].style.size,
  );
  return lines.map((line) => turned(line.map(boxOfRun), line[0].angle));
}

export function marksOf({ ledger }: Revision, { page, pieces, settings, sheet }: Galley): Marks {
  const set = new Map<string, TurnedBox[]>();
  for (const { block, lines } of settings) {
    for (const line of lines) {
      for (const [segment, placed] of Map.groupBy(line, ({ piece }) => piece.style.segment))
        if (segment) remember(set, segment, () => []).push(turned(placed, block.angle));
    }
  }
  const settingOf = new Map(settings.map((setting) => [setting.block.id, setting]));
  const inBlock = Map.groupBy(
    pieces.flatMap(({ id, parts }) => parts.map(({ block }) => ({ id, block }))),
    ({ block }) => block,
  );
  const bySegment = (boxes: (piece: Piece) => TurnedBox[]) =>
    Object.fromEntries(pieces.map((piece) => [piece.id, boxes(piece)]));
  return {
    source: bySegment((piece) => sourceBoxes(piece, page.number)),
    target: bySegment((piece) => [
      ...(set.get(piece.id) ?? []),
      ...sourceBoxes(piece, page.number, (id) => !settingOf.has(id)),
    ]),
    blocks: page.blocks.map((block) => ({
      id: block.id,
      box: turned(block.place ? [block.place] : [block, settingOf.get(block.id)?.box ?? block], block.angle),
      segments: inBlock.get(block.id)?.map(({ id }) => id) ?? [],
      resized: !!block.place,
    })),
    unread: sheet.reading.unread,
    regions: ledger.on(page.number, "region").map(([key, { box }]) => ({ key, box })),
  };
}
