import { hash } from "node:crypto";
import { type Markup, parseMarkup, plainText, tagsOf, toMarkup } from "../../../shared/markup.ts";
import type { Translate } from "../../../shared/messages/index.ts";
import type { SegmentWork } from "../../../shared/work.ts";
import type { ResolvedSegment } from "../../pipeline/document-translation.ts";
import type { Row } from "../../resources/exchange/bitext.ts";
import type { SentRow } from "../../resources/store/sent-files.ts";
import { fold } from "../../support/fold.ts";
import { type Changes, withNotes } from "./actions.ts";

export const WORK_STATUS: Record<Row["status"], SegmentWork["status"]> = {
  draft: "edited",
  edited: "edited",
  confirmed: "confirmed",
  approved: "confirmed",
  kept: "kept",
};

/** Tools change the white space of what they pass on. */
const shortDigest = (text = ""): string =>
  hash("sha256", text.replace(/[ \p{Cc}]+/gu, " ").trim(), "base64url").slice(0, 12);

const wordingOf = ({ status, target }: { status: string; target?: Markup }): string =>
  status === "kept" ? "kept" : shortDigest(target);

export const sourceKeyOf = ({ source }: { source: Markup }): string => shortDigest(fold(plainText(source)));

export function sentRowOf(row: Row): SentRow {
  return {
    id: row.id,
    source: sourceKeyOf(row),
    wording: wordingOf(row),
    comment: shortDigest(row.comment),
    isConfirmed: WORK_STATUS[row.status] === "confirmed",
  };
}

/** A tool's working file numbers the tags anew, but its source has them in the same order as ours. */
export function withTagsOf(source: Markup, row: Row): Row {
  const [ours, theirs] = [source, row.source].map((markup) => tagsOf(markup).filter(({ kind }) => kind !== "close"));
  const correspond = ours.length === theirs.length && ours.every(({ kind }, index) => kind === theirs[index].kind);
  if (!correspond || row.target === undefined) return row;
  const ids = new Map(theirs.map(({ id }, index) => [id, ours[index].id]));
  const inlines = parseMarkup(row.target).map((inline) =>
    typeof inline === "string" ? inline : { ...inline, id: ids.get(inline.id) ?? inline.id },
  );
  return { ...row, target: toMarkup(inlines) };
}

export interface Circumstances {
  /** What the row was when it left: one state if its file is known, several if only its document is, or none. */
  sent: SentRow[];
  /** When release 0.2 last exported the document. It kept no more than that. */
  exportedByOldRelease: number;
  /** A tool that drops all states does not mean to take back a confirmation. */
  hasStates: boolean;
  t: Translate;
}

export interface Outcome {
  changes: Changes;
  /** Where both the file and a person here have a wording of their own, whose stands. The other is in the comment. */
  winner?: "file" | "here";
}

export const isAsSent = (row: Row, sent: SentRow[]): boolean => sent.some(({ wording }) => wording === wordingOf(row));

function statusChange(row: Row, segment: ResolvedSegment, { sent, hasStates }: Circumstances): Changes {
  const { isConfirmed, wording } = sentRowOf(row);
  const isConfirmedHere = segment.status === "confirmed" || segment.status === "repeat";
  const isAsItLeft = sent.some((other) => other.wording === wording && other.isConfirmed === isConfirmed);
  if (isAsItLeft || isConfirmed === isConfirmedHere || row.status === "kept") return {};
  if (isConfirmed) return { status: "confirmed", target: segment.target };
  return hasStates && isAsSent(row, sent) ? { status: "edited", target: segment.target } : {};
}

function wordingChange(row: Row, segment: ResolvedSegment, circumstances: Circumstances): Outcome & { note?: string } {
  const { sent, exportedByOldRelease, t } = circumstances;
  const own = segment.own?.work.status === "draft" ? undefined : segment.own?.work;
  const taken: Changes = { status: WORK_STATUS[row.status], ...(row.status !== "kept" && { target: row.target }) };
  if (row.target === undefined && row.status !== "kept") return { changes: {} };
  if (wordingOf(row) === wordingOf(segment)) return { changes: statusChange(row, segment, circumstances) };
  if (isAsSent(row, sent)) {
    // A draft that was confirmed there has become a person's wording, though nobody changed it.
    const wasConfirmedThere = taken.status === "confirmed" && !sent.some(({ isConfirmed }) => isConfirmed);
    return { changes: wasConfirmedThere && !own ? taken : {} };
  }
  if (sent.length === 0 && row.status === "draft" && row.target === segment.draft?.target) return { changes: {} };
  if (!own || sent.some(({ wording }) => wording === wordingOf(segment))) return { changes: taken };
  const mayBeStale = sent.length === 0 && (row.status === "draft" || own.time > exportedByOldRelease);
  return mayBeStale
    ? { changes: {}, winner: "here", note: t("note.inFile", { text: row.target ?? row.source }) }
    : { changes: taken, winner: "file", note: t("note.beforeImport", { text: segment.target }) };
}

/** What a row that has come back changes in its segment: only what was changed in the file since it left. */
export function outcomeOf(row: Row, segment: ResolvedSegment, circumstances: Circumstances): Outcome {
  const { wording, comment, isConfirmed } = sentRowOf(row);
  const imported = shortDigest(`${wording} ${comment} ${isConfirmed}`);
  const own = segment.own?.work;
  // The file has been here before, and what was done with this row since then stands.
  if (own?.imported === imported) return { changes: {} };
  const { changes, winner, note } = wordingChange(row, segment, circumstances);
  const isNewComment = !circumstances.sent.some((sent) => sent.comment === comment);
  const notes = withNotes(own?.comment, isNewComment ? row.comment : undefined, note);
  const all = notes === own?.comment ? changes : { ...changes, comment: notes };
  return { changes: Object.keys(all).length > 0 ? { ...all, imported } : {}, winner };
}
