import { randomUUID } from "node:crypto";
import { Failure } from "../../../shared/errors.ts";
import type { Box } from "../../../shared/geometry.ts";
import type { Markup } from "../../../shared/markup.ts";
import { isPersonal, isSettled } from "../../../shared/review.ts";
import { pageOfBlock } from "../../../shared/segment.ts";
import type { Patch, SegmentWork } from "../../../shared/work.ts";
import type { Cut } from "../../pipeline/cut.ts";
import type { ResolvedSegment } from "../../pipeline/document-translation.ts";
import { isMinor } from "../../pipeline/entries.ts";
import type { Revision } from "./revision.ts";

/** Each action is a patch to a person's work, which someone else stores. */
type Changes = Partial<Pick<SegmentWork, "target" | "status" | "comment" | "transcript">>;

/** Finds segments by id, working out each page only once. */
export function finder(revision: Revision): (id: string) => ResolvedSegment {
  const pages = new Map<number, ResolvedSegment[]>();
  return (id) => {
    const page = pageOfBlock(id);
    if (!pages.has(page)) pages.set(page, revision.translation.page(page).segments);
    const segment = pages.get(page)?.find((other) => other.id === id);
    if (!segment) throw new Failure("segmentGone");
    return segment;
  };
}

export function worked({ parts, tagging, own }: Cut, changes: Changes): Patch[number] {
  const place = { page: pageOfBlock(parts[0].block), parts, source: tagging.source, labels: tagging.labels };
  return [
    own?.key ?? randomUUID(),
    { kind: "segment", status: "draft", ...own?.work, ...place, ...changes, time: Date.now() },
  ];
}

/** Gives a segment back to the engine, on the reviewer's own request. */
export function revert(segment: ResolvedSegment): Patch {
  return [worked(segment, { status: "draft", target: undefined })];
}

export function transcribe(segment: ResolvedSegment, transcript: Markup): Patch {
  const isOwn = segment.tagging.read(transcript).length > 0 && transcript !== segment.tagging.source;
  return [worked(segment, { transcript: isOwn ? transcript : undefined })];
}

/** What a person wrote stays under a segment that is left untranslated, and comes back with it. */
export function keep(segment: ResolvedSegment, kept: boolean): Patch {
  const target = isPersonal(segment) ? segment.own?.work.target : undefined;
  return [worked(segment, { target, status: kept ? "kept" : target === undefined ? "draft" : "edited" })];
}

export function resize({ translation, ledger }: Revision, block: string, box: Box | undefined): Patch {
  const anchor = translation.content.anchor?.(block);
  if (!anchor) throw new Failure("blockGone");
  const page = pageOfBlock(block);
  const [key = randomUUID()] = ledger.on(page, "box").findLast(([, work]) => anchor.owns(work)) ?? [];
  return [[key, box ? { kind: "box", page, over: anchor.point, box } : null]];
}

export function markRegion(page: number, box: Box): Patch {
  return [[`region ${page} ${Math.round(box.left)} ${Math.round(box.top)}`, { kind: "region", page, box }]];
}

/** Approving a page confirms its segments as they stand, so that nothing later changes them. */
export function approve(revision: Revision, page: number, approved: boolean): Patch {
  const open = revision.translation
    .page(page)
    .segments.filter((segment) => !isMinor(segment) && !(isSettled(segment) && isPersonal(segment)));
  return [
    ...(approved ? open : []).map((segment) => worked(segment, { status: "confirmed", target: segment.target })),
    [`approval ${page}`, approved ? { kind: "approval", page } : null],
  ];
}
