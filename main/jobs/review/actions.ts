import { randomUUID } from "node:crypto";
import { Failure } from "../../../shared/errors.ts";
import { type Box, centreOf } from "../../../shared/geometry.ts";
import type { Markup } from "../../../shared/markup.ts";
import { isPersonal, isSettled } from "../../../shared/review.ts";
import { pageOfBlock } from "../../../shared/segment.ts";
import type { Patch, SegmentWork } from "../../../shared/work.ts";
import { phrasesOf } from "../../formats/pdf/segments/phrases.ts";
import { sentenceOf } from "../../formats/pdf/segments/segments.ts";
import type { Tagging } from "../../formats/pdf/segments/tagging.ts";
import type { Cut } from "./attach.ts";
import { isMinor } from "./page-state.ts";
import { isBoxOf, type Piece, type Revision } from "./revision.ts";

/** Each action is a patch to a person's work, which someone else stores. */
type Changes = Partial<Pick<SegmentWork, "target" | "status" | "comment" | "transcript" | "score">>;

/** Finds segments by id, working out each page only once. */
export function finder(revision: Revision): (id: string) => Piece {
  const pages = new Map<number, Piece[]>();
  return (id) => {
    const page = pageOfBlock(id);
    if (!pages.has(page)) pages.set(page, revision.pieces(page).pieces);
    const piece = pages.get(page)?.find((other) => other.id === id);
    if (!piece) throw new Failure("segmentGone");
    return piece;
  };
}

export function worked({ parts, tagging, own }: Cut, changes: Changes): Patch[number] {
  const place = { page: pageOfBlock(parts[0].block), parts, source: tagging.source, labels: tagging.labels };
  return [
    own?.key ?? randomUUID(),
    { kind: "segment", status: "draft", ...own?.work, ...place, ...changes, time: Date.now() },
  ];
}

export async function byMachine(
  revision: Revision,
  tagging: Tagging,
  transcript: Markup | undefined,
): Promise<Changes> {
  const passage = transcript ? tagging.retyped(transcript) : tagging.passage;
  const translation = await revision.drafter.stages.urgent.sentence(sentenceOf(passage));
  return { status: "draft", target: tagging.ofPhrases(phrasesOf(passage, translation)), score: translation.score };
}

export async function alternativesTo(revision: Revision, { tagging, own, draft }: Piece): Promise<Markup[]> {
  const passage = own?.work.transcript ? tagging.retyped(own.work.transcript) : tagging.passage;
  const found = await revision.drafter.stages.urgent.alternatives(sentenceOf(passage));
  return [
    ...new Set([...found.map((one) => tagging.ofPhrases(phrasesOf(passage, one))), ...(draft ? [draft.target] : [])]),
  ];
}

/** Leaves alone whatever a person has written, also while the model was at work. */
export async function retranslate(revision: Revision, ids: string[]): Promise<Patch> {
  const pieces = ids.map(finder(revision)).filter((piece) => !isPersonal(piece));
  const changes = await Promise.all(
    pieces.map(({ tagging, own }) => byMachine(revision, tagging, own?.work.transcript)),
  );
  const now = pieces.map(({ id }) => id).map(finder(revision));
  return now.flatMap((piece, index) =>
    isPersonal(piece) || piece.source !== pieces[index].source ? [] : [worked(piece, changes[index])],
  );
}

/** Gives a segment back to the machine, on the reviewer's own request. */
export async function revert(revision: Revision, piece: Piece): Promise<Patch> {
  return [worked(piece, await byMachine(revision, piece.tagging, piece.own?.work.transcript))];
}

export function transcribe(piece: Piece, transcript: Markup): Patch {
  const isOwn = piece.tagging.read(transcript).length > 0 && transcript !== piece.tagging.source;
  return [worked(piece, { transcript: isOwn ? transcript : undefined })];
}

/** What a person wrote stays under a segment that is left untranslated, and comes back with it. */
export function keep(piece: Piece, kept: boolean): Patch {
  const target = piece.status === "draft" ? undefined : piece.own?.work.target;
  return [worked(piece, { target, status: kept ? "kept" : target === undefined ? "draft" : "edited" })];
}

export function resize(revision: Revision, id: string, box: Box | undefined): Patch {
  const block = revision.block(id);
  if (!block) throw new Failure("blockGone");
  const [key = randomUUID()] = revision.ledger.on(block.page, "box").findLast(([, work]) => isBoxOf(work, block)) ?? [];
  return [[key, box ? { kind: "box", page: block.page, over: [...centreOf(block)], box } : null]];
}

export function markRegion(page: number, box: Box): Patch {
  return [[`region ${page} ${Math.round(box.left)} ${Math.round(box.top)}`, { kind: "region", page, box }]];
}

/** Approving a page confirms its segments as they stand, so that nothing later changes them. */
export function approve(revision: Revision, page: number, approved: boolean): Patch {
  const open = revision
    .pieces(page)
    .pieces.filter((piece) => !isMinor(piece) && !(isSettled(piece) && isPersonal(piece)));
  return [
    ...(approved ? open : []).map((piece) => worked(piece, { status: "confirmed", target: piece.target })),
    [`approval ${page}`, approved ? { kind: "approval", page } : null],
  ];
}
