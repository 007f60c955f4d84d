import { randomUUID } from "node:crypto";
import { Failure } from "../../../shared/errors.ts";
import type { Box } from "../../../shared/geometry.ts";
import type { Markup } from "../../../shared/markup.ts";
import type { Translate } from "../../../shared/messages/index.ts";
import { isPersonal, LONGEST_TEXT } from "../../../shared/review.ts";
import type { Edit } from "../../../shared/review-api.ts";
import { pageOfBlock } from "../../../shared/segment.ts";
import type { Patch, SegmentWork } from "../../../shared/work.ts";
import { regionId } from "../../formats/pdf/segments/regions.ts";
import type { Cut } from "../../pipeline/cut.ts";
import type { ResolvedSegment } from "../../pipeline/document-translation.ts";
import { isMinor } from "../../pipeline/entries.ts";
import { ruleAmong } from "../../pipeline/repeats.ts";
import type { Revision } from "./revision.ts";

/** Each action is a patch to a person's work, which someone else stores. */
export type Changes = Partial<Omit<SegmentWork, "kind" | "page" | "parts" | "source" | "labels" | "time">>;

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
  const decided = changes.status && { exception: undefined, unread: undefined, time: Date.now() };
  return [
    own?.key ?? randomUUID(),
    { kind: "segment", status: "draft", time: Date.now(), ...own?.work, ...place, ...decided, ...changes },
  ];
}

/** Adds to a comment whatever it does not hold yet. A note that holds all of it takes its place. */
export function withNotes(comment: string | undefined, ...notes: (string | undefined)[]): string | undefined {
  return notes.reduce((all, note) => {
    if (!note || all?.includes(note)) return all;
    return !all || note.includes(all) ? note : `${all}\n${note}`.slice(-LONGEST_TEXT);
  }, comment);
}

/** Whether a person, in another window, has given the segment a wording other than those that this one knows of. */
const hasOtherWording = (segment: ResolvedSegment, ...known: Markup[]): boolean =>
  isPersonal(segment) && !known.includes(segment.target);

/** Typing that began on a segment as it no longer is overwrites nothing: the text that gives way goes to the comment. */
export function edit(segment: ResolvedSegment, { target, seen }: Edit, t: Translate): Patch[number] {
  const comment = segment.own?.work.comment;
  if (seen && seen.source !== segment.source)
    return worked(segment, { comment: withNotes(comment, t("note.typedBefore", { text: target })) });
  const isClash = seen && hasOtherWording(segment, seen.target) && !target.startsWith(segment.target);
  const note = isClash ? t("note.otherWindow", { text: segment.target }) : undefined;
  return worked(segment, { target, status: "edited", comment: withNotes(comment, note) });
}

/** Replacing words says nothing of the rest: a draft stays unread, and what was confirmed stays so. */
export function replaceWords(segment: ResolvedSegment, target: Markup): Patch[number] {
  if (segment.status === "confirmed" || segment.status === "edited") return worked(segment, { target });
  return worked(segment, { target, status: "edited", unread: segment.status === "draft" });
}

/** With the `source` that the person saw, nothing is confirmed that has changed since. */
export function confirm(segment: ResolvedSegment, target: Markup, source: Markup | undefined): Patch {
  if (source !== undefined && source !== segment.source) throw new Failure("sourceChanged");
  if (source !== undefined && hasOtherWording(segment, target)) throw new Failure("editedElsewhere");
  return [worked(segment, { target, status: "confirmed" })];
}

/** Gives a segment back to the engine, on the reviewer's own request. */
export function revert(segment: ResolvedSegment): Patch {
  return [worked(segment, { status: "draft", target: undefined })];
}

export function transcribe(segment: ResolvedSegment, transcript: Markup): Patch {
  const isOwn = segment.tagging.read(transcript).length > 0 && transcript !== segment.tagging.source;
  const isOtherSource = (isOwn ? transcript : segment.tagging.source) !== segment.source;
  const unconfirmed = isOtherSource && segment.status === "confirmed" && { status: "edited" as const };
  return [worked(segment, { transcript: isOwn ? transcript : undefined, ...unconfirmed })];
}

/** What a person wrote stays under a segment that is left untranslated, and comes back with it. */
export function keep({ ledger }: Revision, segment: ResolvedSegment, kept: boolean): Patch {
  const own = segment.own?.work;
  const target = own?.status === "draft" ? undefined : own?.target;
  if (kept) return [worked(segment, { target, status: "kept" })];
  const isKeptAsRepeat =
    ruleAmong(ledger.repeatsOf(segment.source).filter((other) => other !== own))?.status === "kept";
  return [worked(segment, { target, status: target === undefined ? "draft" : "edited", exception: isKeptAsRepeat })];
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

/** The key of the marked region that a segment stands in. */
export function regionOf({ ledger }: Revision, segment: string): string | undefined {
  return ledger
    .on(pageOfBlock(segment), "region")
    .find(([, { page, box }]) => segment.startsWith(regionId(page, box)))?.[0];
}

/** Takes the work on its segments with it. */
export function removeRegion(revision: Revision, { id }: ResolvedSegment): Patch {
  const key = regionOf(revision, id);
  if (!key) throw new Failure("segmentGone");
  const inside = revision.translation
    .page(pageOfBlock(id))
    .segments.filter((other) => regionOf(revision, other.id) === key);
  return [key, ...inside.flatMap(({ own }) => own?.key ?? [])].map((removed) => [removed, null]);
}

/** Approving a page confirms its segments as they stand, so that nothing later changes them. */
export function approve(revision: Revision, page: number, approved: boolean): Patch {
  const open = revision.translation
    .page(page)
    .segments.filter((segment) => !isMinor(segment) && !/confirmed|kept/.test(segment.own?.work.status ?? ""));
  const settle = (segment: ResolvedSegment): Patch[number] =>
    worked(segment, segment.status === "kept" ? { status: "kept" } : { status: "confirmed", target: segment.target });
  return [...(approved ? open : []).map(settle), [`approval ${page}`, approved ? { kind: "approval", page } : null]];
}
