import { basename, parse } from "node:path";
import { Failure } from "../../../shared/errors.ts";
import type { ExportFormat } from "../../../shared/exchange.ts";
import { plainUnit } from "../../../shared/markup.ts";
import { type Entry, isFlagged, openProblems, ownEntries, type PageState } from "../../../shared/review.ts";
import type { Exported } from "../../../shared/review-api.ts";
import type { Output } from "../../formats/format.ts";
import type { Bitext, Row } from "../../resources/exchange/bitext.ts";
import { checkEnding } from "../../support/outputs.ts";
import { makeReport } from "./report.ts";
import { sentRowOf } from "./returned-row.ts";
import type { Session } from "./session.ts";

const ROW_STATUS: Record<Entry["status"], Row["status"]> = {
  draft: "draft",
  memory: "draft",
  repeat: "confirmed",
  edited: "edited",
  confirmed: "confirmed",
  kept: "kept",
};

const inOrder = ({ pages }: Session): PageState[] => [...pages.values()].sort((a, b) => a.number - b.number);

const MOST_NAMED = 8;

async function documentOf(session: Session, output: Output): Promise<Omit<Exported, "name">> {
  const { bytes, report, isPrivate } = await session.written(output);
  const failures = report.pages.flatMap(({ page, error }) =>
    error ? session.t("export.pageKept", { page, cause: error }) : [],
  );
  const flagged = inOrder(session).flatMap(({ number, entries }) => (entries.some(isFlagged) ? number : []));
  const list = flagged.slice(0, MOST_NAMED).join(", ") + (flagged.length > MOST_NAMED ? ", …" : "");
  const reminder = flagged.length > 0 ? [session.t("export.flagged", { count: flagged.length, pages: list })] : [];
  return { bytes, notices: [...failures, ...report.notices, ...reminder], partial: failures.length > 0, isPrivate };
}

function rowOf(entry: Entry, isApproved: boolean): Row {
  const { id, page, source, target, labels, comment, status, quality } = entry;
  const origin = status === "draft" ? "engine" : status === "memory" || status === "repeat" ? status : "person";
  return {
    id,
    page,
    source,
    target,
    labels,
    comment,
    status: isApproved && status === "confirmed" ? "approved" : ROW_STATUS[status],
    assessment: { origin, estimate: origin === "engine" ? quality : undefined, problems: openProblems(entry) },
  };
}

async function bitextOf(session: Session): Promise<Bitext> {
  const { tags } = (await session.whole()).translation;
  const rows = inOrder(session).flatMap((state) =>
    [...ownEntries(state), ...state.entries.filter(({ detached }) => detached)].map((entry) =>
      rowOf(entry, state.approved),
    ),
  );
  return { ...tags, name: basename(session.document.path), digest: session.document.id, rows };
}

async function contentOf(session: Session, format: Exclude<ExportFormat, "pdf">): Promise<Uint8Array | string> {
  const { translation, sentFiles } = await session.revision;
  const { tags } = translation;
  if (format === "report-html" || format === "report-json") {
    if (!session.report) await makeReport(session);
    return session.report?.[format] ?? "";
  }
  if (format === "xliff" || format === "docx") {
    const bitext = await bitextOf(session);
    const id = sentFiles.add(bitext.rows.map(sentRowOf));
    if (format === "docx") return (await import("../../resources/exchange/table.ts")).writeTable({ ...bitext, id });
    return (await import("../../resources/exchange/xliff.ts")).writeXliff({ ...bitext, id });
  }
  const { writeTmx } = await import("../../resources/exchange/tmx.ts");
  const confirmed = (await bitextOf(session)).rows.filter(
    ({ status }) => status === "confirmed" || status === "approved",
  );
  if (confirmed.length === 0) throw new Failure("nothingConfirmed");
  const units = confirmed.map(plainUnit);
  return writeTmx(new Map(units.map((unit) => [JSON.stringify(unit), unit])).values(), tags);
}

/** The format `pdf` is the translated document, whose `ending` is that of the original unless another is given. */
export async function exportAs(
  session: Session,
  format: ExportFormat,
  { bilingual, unreadNote, ending = session.document.file.endings[0] }: Partial<Output> = {},
): Promise<Exported> {
  const { translation, notice } = await session.revision;
  const { from, to } = translation.tags;
  const aboutGlossary = notice ? [notice] : [];
  const stem = parse(session.document.path).name;
  const both = `${from}-${to}`;
  const name = {
    pdf: `${stem}.${bilingual ? { side: both, alternate: `${both}.alternate` }[bilingual] : to}.${ending}`,
    docx: `${stem}.${both}.docx`,
    xliff: `${stem}.${both}.xlf`,
    tmx: `${stem}.${both}.tmx`,
    "report-html": `${stem}.${to}.report.html`,
    "report-json": `${stem}.${to}.report.json`,
  }[format];
  if (format === "pdf") {
    checkEnding(name, session.document.file.endings);
    const { notices, ...document } = await documentOf(session, { ending, bilingual, unreadNote });
    return { name, ...document, notices: [...aboutGlossary, ...notices] };
  }
  const isPrivate = !!session.document.file.secret;
  const notices = [...aboutGlossary, ...(isPrivate ? [session.t("export.exposed")] : [])];
  return { name, bytes: Buffer.from(await contentOf(session, format)), notices, isPrivate };
}
