import { hash } from "node:crypto";
import { type Entry, isSettled, type PageState, type Problem } from "../../../shared/review.ts";
import type { Fit } from "../../formats/format.ts";
import type { Keyed } from "../../pipeline/cut.ts";
import type { ResolvedPage } from "../../pipeline/document-translation.ts";
import { entryOf } from "../../pipeline/entries.ts";
import { regionOf } from "./actions.ts";
import { sourceOfWork } from "./ledger.ts";
import type { Revision } from "./revision.ts";

function detachedEntry({ key, work }: Keyed): Entry[] {
  const { page, labels, status, comment, transcript, target = "" } = work;
  if (status === "draft" && !comment && !transcript) return [];
  const text = "This text is not on the page as it is now read, so your translation is kept here";
  const problems: Problem[] = [{ check: "detached", grade: "error", text }];
  return [
    {
      id: key,
      page,
      source: sourceOfWork(work),
      target,
      labels,
      status,
      comment,
      problems,
      quality: 100,
      detached: true,
    },
  ];
}

const isUntouched = ({ status }: Entry): boolean => status === "draft" || status === "memory";

/** A translation that changes without the reviewer's doing says so, since they may have read it already. */
function marked(entry: Entry, before: Entry | undefined): Entry {
  if (!before || !isUntouched(before) || !isUntouched(entry) || before.source !== entry.source) return entry;
  const earlier = before.earlier ?? before.target;
  return earlier === entry.target ? entry : { ...entry, earlier };
}

export function stateOf(
  revision: Revision,
  page: ResolvedPage,
  fit: Fit,
  before?: PageState,
): Omit<PageState, "version"> {
  const { translation, ledger } = revision;
  const { number, segments, detached } = page;
  const shown = new Map(before?.entries.map((entry) => [entry.id, entry]));
  const entries = segments.map((segment) => ({
    ...marked(entryOf(segment, translation, fit), shown.get(segment.id)),
    inRegion: !!regionOf(revision, segment.id),
  }));
  const drawn = [
    segments.map(({ parts, target, status }) => [parts, target, status === "kept"]),
    ledger.on(number, "box"),
    ledger.on(number, "region"),
  ];
  return {
    number,
    print: hash("sha1", JSON.stringify(drawn), "base64url"),
    entries: [...entries, ...detached.flatMap(detachedEntry)],
    approved: ledger.on(number, "approval").length > 0 && entries.every((entry) => entry.minor || isSettled(entry)),
    unread: fit.unread,
  };
}
