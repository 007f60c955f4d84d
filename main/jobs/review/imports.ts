import { randomUUID } from "node:crypto";
import { Failure } from "../../../shared/errors.ts";
import { languageOf } from "../../../shared/languages.ts";
import { plainText } from "../../../shared/markup.ts";
import { isPersonal, ownEntries } from "../../../shared/review.ts";
import { counted } from "../../../shared/wording.ts";
import type { Patch, SegmentWork } from "../../../shared/work.ts";
import type { ResolvedSegment } from "../../pipeline/document-translation.ts";
import type { Bitext, Row } from "../../resources/exchange/bitext.ts";
import { fold } from "../../support/fold.ts";
import { finder, worked } from "./actions.ts";
import type { Session } from "./session.ts";

const WORK_STATUS: Record<Row["status"], SegmentWork["status"]> = {
  draft: "edited",
  edited: "edited",
  confirmed: "confirmed",
  approved: "confirmed",
  kept: "kept",
};

const wordsOf = (markup: string): string => fold(plainText(markup));

/** What a row changes in its segment. `exported` is when the file left: work since then is not in it, and must not be lost. */
function changeFor(row: Row, segment: ResolvedSegment, exported: number): { patch: Patch; clashes: boolean } {
  const { target = "", status } = row;
  const mine = segment.own?.work;
  const isSame = (other?: string): boolean => other?.trim() === target.trim();
  const isUntouched = status === "draft" && (isSame(segment.target) || isSame(segment.draft?.target));
  const isNewer = isPersonal(segment) && (mine?.time ?? 0) > exported;
  const isKnown =
    isSame(segment.target) && (isNewer || WORK_STATUS[status] === segment.status || segment.status === "repeat");
  const applies = (target.trim() !== "" || status === "kept") && !isUntouched && !isKnown;
  const clashes = applies && isNewer && !isSame(segment.target);
  const notes = [
    mine?.comment && !row.comment?.includes(mine.comment) ? mine.comment : undefined,
    row.comment,
    clashes ? `Before the import: ${segment.target}` : undefined,
  ];
  const comment =
    mine?.comment?.includes(row.comment ?? "") && !clashes
      ? mine.comment
      : notes.filter(Boolean).join("\n") || undefined;
  const wording = applies ? { status: WORK_STATUS[status], ...(status !== "kept" && { target }) } : {};
  return { patch: applies || comment !== mine?.comment ? [worked(segment, { ...wording, comment })] : [], clashes };
}

/** Takes in a file that has come back from a CAT tool. A row goes by its id if its source is the same, or else by its source. */
export async function importBitext(
  session: Session,
  bitext: Bitext,
  exported: number,
): Promise<{ patch: Patch; notices: string[] }> {
  const { pair } = (await session.revision).translation;
  if (bitext.digest && bitext.digest !== session.document.id)
    throw new Failure("xliffOfOtherDocument", { name: bitext.name });
  if (bitext.to && languageOf(bitext.to) !== pair.to)
    throw new Failure("xliffOfOtherLanguage", { found: bitext.to, wanted: pair.to });
  const revision = await session.whole();
  const entries = [...session.pages.values()].sort((a, b) => a.number - b.number).flatMap(ownEntries);
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  const taken = new Map<Row, string>();
  for (const row of bitext.rows) {
    const entry = byId.get(row.id);
    if (entry && wordsOf(entry.source) === wordsOf(row.source) && byId.delete(row.id)) taken.set(row, row.id);
  }
  const spare = Map.groupBy(byId.values(), ({ source }) => wordsOf(source));
  const find: ReturnType<typeof finder> = finder(revision);
  const patch: Patch = [];
  let changed = 0;
  let clashes = 0;
  let unplaced = 0;
  let placed = 0;
  for (const row of bitext.rows) {
    const id = taken.get(row) ?? spare.get(wordsOf(row.source))?.shift()?.id;
    if (id) {
      const change = changeFor(row, find(id), exported);
      patch.push(...change.patch);
      changed = changed + change.patch.length;
      clashes = clashes + Number(change.clashes);
      placed = placed + 1;
    } else if (row.target?.trim()) {
      const { source, target, labels, comment } = row;
      const page = Math.min(Math.max(1, row.page || 1), session.document.file.pageCount);
      const key = revision.ledger.get(row.id) ? row.id : randomUUID();
      patch.push([
        key,
        {
          kind: "segment",
          page,
          parts: [],
          source,
          target,
          labels,
          comment,
          status: WORK_STATUS[row.status],
          time: Date.now(),
        },
      ]);
      unplaced++;
    }
  }
  if (placed === 0) throw new Failure("xliffUnrelated");
  for (const [page, rows] of Map.groupBy(bitext.rows, (row) => row.page))
    if (
      session.pages.has(page) &&
      rows.some(({ status }) => status === "approved") &&
      rows.every(({ status }) => status === "approved" || status === "kept")
    )
      patch.push([`approval ${page}`, { kind: "approval", page }]);
  const notices = [
    `${counted(changed, "segment")} changed.`,
    clashes > 0 &&
      `${counted(clashes, "segment")} had also been edited here since the export; that wording is now in the comment.`,
    unplaced > 0 &&
      `${counted(unplaced, "translation")} found no such source text, and will be listed on their pages in review.`,
  ];
  return { patch, notices: notices.filter((notice) => notice !== false) };
}
