import { randomUUID } from "node:crypto";
import { Failure } from "../../../shared/errors.ts";
import { languageOf } from "../../../shared/languages.ts";
import { ownEntries } from "../../../shared/review.ts";
import type { Patch } from "../../../shared/work.ts";
import type { Bitext, Row } from "../../resources/exchange/bitext.ts";
import type { SentRow } from "../../resources/store/sent-files.ts";
import { finder, worked } from "./actions.ts";
import { withExceptions } from "./repeats.ts";
import { isAsSent, outcomeOf, sourceKeyOf, WORK_STATUS, withTagsOf } from "./returned-row.ts";
import type { Revision } from "./revision.ts";
import type { Session } from "./session.ts";

type Findable = Pick<SentRow, "id" | "source">;

/** Finds each row's partner: by its id if the source is the same, or else the next one with that source. */
function partnersOf<Other extends Findable>(rows: Findable[], others: Other[]): (Other | undefined)[] {
  const free = new Map(others.map((other) => [other.id, other]));
  const byId = rows.map(({ id, source }) => {
    const other = free.get(id);
    return other?.source === source && free.delete(id) ? other : undefined;
  });
  const bySource = Map.groupBy(free.values(), ({ source }) => source);
  return rows.map(({ source }, index) => byId[index] ?? bySource.get(source)?.shift());
}

const findable = (row: { id: string; source: string }): Findable => ({ id: row.id, source: sourceKeyOf(row) });

/** A file with a digest but no id is from release 0.2. One with neither, such as memoQ's, may stem from any export. */
function originsOf({ id, digest }: Bitext, { sentFiles }: Revision): SentRow[][] {
  return id === undefined && digest ? [] : sentFiles.find(id);
}

/** A translation whose source is not in the document is kept as work that belongs to no segment. */
function detachedWork(row: Row, { ledger }: Revision, pageCount: number): Patch[number] {
  const { source, target, labels, comment } = row;
  const page = Math.min(Math.max(1, row.page), pageCount);
  const isSame = ledger.get(row.id)?.kind === "segment";
  const [twin] =
    ledger
      .on(page, "segment")
      .find(([, work]) => work.parts.length === 0 && work.source === source && work.target === target) ?? [];
  const status = WORK_STATUS[row.status];
  return [
    isSame ? row.id : (twin ?? randomUUID()),
    { kind: "segment", page, parts: [], source, target, labels, comment, status, time: Date.now() },
  ];
}

function approvalsIn(rows: Row[], changed: Set<Row>): Patch {
  return [...Map.groupBy(rows, ({ page }) => page)].flatMap(([page, own]): Patch => {
    const isApproved = own.every(({ status }) => status === "approved" || status === "kept");
    const isNew = own.some((row) => row.status === "approved" && changed.has(row));
    return page > 0 && isApproved && isNew ? [[`approval ${page}`, { kind: "approval", page }]] : [];
  });
}

/** Takes in a file that has come back from a CAT tool. */
export async function importBitext(
  session: Session,
  bitext: Bitext,
  exportedByOldRelease: number,
): Promise<{ patch: Patch; notices: string[] }> {
  const { document, t } = session;
  const { pair } = (await session.revision).translation;
  if (bitext.digest && bitext.digest !== document.id) throw new Failure("xliffOfOtherDocument", { name: bitext.name });
  if (bitext.to && languageOf(bitext.to) !== pair.to)
    throw new Failure("xliffOfOtherLanguage", { found: bitext.to, wanted: pair.to });
  const revision = await session.whole();
  const rows = bitext.rows.map(findable);
  const entries = [...session.pages.values()].sort((a, b) => a.number - b.number).flatMap(ownEntries);
  const places = partnersOf(rows, entries.map(findable));
  const origins = originsOf(bitext, revision).map((file) => partnersOf(rows, file));
  if (![places, ...origins].flat().some(Boolean)) throw new Failure("xliffUnrelated");

  const find = finder(revision);
  const hasStates = bitext.rows.some(({ status }) => status !== "edited");
  const patch: Patch = [];
  const changed = new Set<Row>();
  const counts = { file: 0, here: 0, unplaced: 0 };
  for (const [index, row] of bitext.rows.entries()) {
    const sent = origins.flatMap((file) => file[index] ?? []);
    const place = places[index];
    if (place) {
      const segment = find(place.id);
      const circumstances = { sent, exportedByOldRelease, hasStates, t };
      const { changes, winner } = outcomeOf(withTagsOf(segment.source, row), segment, circumstances);
      if (winner) counts[winner]++;
      if (!changes.imported) continue;
      patch.push(worked(segment, changes));
      if (winner !== "here") changed.add(row);
    } else if (row.target?.trim() && !isAsSent(row, sent)) {
      patch.push(detachedWork(row, revision, document.file.pageCount));
      counts.unplaced++;
    }
  }
  const remarks = (["file", "here", "unplaced"] as const).filter((kind) => counts[kind] > 0);
  return {
    patch: [...withExceptions(revision.ledger, patch), ...approvalsIn(bitext.rows, changed)],
    notices: [
      t("import.changed", { count: changed.size }),
      ...remarks.map((kind) => t(`import.${kind}`, { count: counts[kind] })),
    ],
  };
}
