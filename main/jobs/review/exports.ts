import { basename, parse } from "node:path";
import type { ExportFormat } from "../../../shared/exchange.ts";
import { plainUnit } from "../../../shared/markup.ts";
import type { Bilingual } from "../../../shared/options.ts";
import { type Entry, isFlagged, ownEntries, type PageState } from "../../../shared/review.ts";
import type { Exported, Upload } from "../../../shared/review-api.ts";
import type { Bitext, Row } from "../../resources/exchange/bitext.ts";
import { exposedNotice } from "../../support/outputs.ts";
import type { Run } from "./run.ts";
import { translatedPdf } from "./translated-pdf.ts";

const ROW_STATUS: Record<Entry["status"], Row["status"]> = {
  draft: "draft",
  memory: "draft",
  repeat: "confirmed",
  edited: "edited",
  confirmed: "confirmed",
  kept: "kept",
};

const inOrder = ({ pages }: Run): PageState[] => [...pages.values()].sort((a, b) => a.number - b.number);

const MOST_NAMED = 8;

async function pdfOf(run: Run, bilingual?: Bilingual): Promise<Omit<Exported, "name">> {
  const { pdf, report } = await translatedPdf(run, bilingual);
  const failures = report.pages.flatMap(({ page, error }) =>
    error ? `Page ${page} was kept in the original: ${error}.` : [],
  );
  const flagged = inOrder(run).flatMap(({ number, entries }) => (entries.some(isFlagged) ? number : []));
  const list = flagged.slice(0, MOST_NAMED).join(", ") + (flagged.length > MOST_NAMED ? " and others" : "");
  const reminder =
    flagged.length > 0 ? [`Segments are still flagged on page${flagged.length > 1 ? "s" : ""} ${list}.`] : [];
  return { bytes: pdf, notices: [...failures, ...report.notices, ...reminder], partial: failures.length > 0 };
}

/** Scores the translation as it stands, and keeps the report for export. Returns its page. */
export async function makeReport(run: Run, reference: Upload | undefined): Promise<string> {
  const { pdf, report } = await translatedPdf(run);
  const { look } = await run.workshop;
  const { path, password } = run.document;
  const [{ completeReport }, { reportJson }] = await Promise.all([
    import("../scoring/complete-report.ts"),
    import("../scoring/report-file.ts"),
  ]);
  const made = await completeReport(pdf, report, {
    look,
    reference,
    password,
    title: basename(path),
  });
  run.report = { "report-html": made.html, "report-json": reportJson(made.report) };
  return made.html;
}

async function bitextOf(run: Run): Promise<Bitext> {
  const { tags } = await run.whole();
  const rows = inOrder(run).flatMap((state) =>
    [...ownEntries(state), ...state.entries.filter(({ detached }) => detached)].map(
      ({ id, page, source, target, labels, comment, status }): Row => ({
        id,
        page,
        source,
        target,
        labels,
        comment,
        status: state.approved && status === "confirmed" ? "approved" : ROW_STATUS[status],
      }),
    ),
  );
  return { ...tags, name: basename(run.document.path), digest: run.document.id, rows };
}

async function contentOf(run: Run, format: Exclude<ExportFormat, "pdf">): Promise<Uint8Array | string> {
  const { library, tags } = await run.revision;
  if (format === "report-html" || format === "report-json") {
    if (!run.report) await makeReport(run, undefined);
    return run.report?.[format] ?? "";
  }
  if (format === "docx") return (await import("../../resources/exchange/table.ts")).writeTable(await bitextOf(run));
  if (format === "xliff") return (await import("../../resources/exchange/xliff.ts")).writeXliff(await bitextOf(run));
  if (format === "glossary-csv" || format === "glossary-tbx")
    return (await import("../../resources/exchange/glossary.ts")).writeGlossary(
      library.terms(),
      tags,
      format === "glossary-csv" ? "csv" : "tbx",
    );
  const { writeTmx } = await import("../../resources/exchange/tmx.ts");
  if (format === "memory") return writeTmx(library.units(), tags);
  const confirmed = (await bitextOf(run)).rows.filter(({ status }) => status === "confirmed" || status === "approved");
  const units = confirmed.map(plainUnit);
  return writeTmx(new Map(units.map((unit) => [JSON.stringify(unit), unit])).values(), tags);
}

export async function exportAs(run: Run, format: ExportFormat, bilingual?: Bilingual): Promise<Exported> {
  const { from, to } = (await run.revision).tags;
  const stem = parse(run.document.path).name;
  const both = `${from}-${to}`;
  const name = {
    pdf: `${stem}.${bilingual ? both : to}.pdf`,
    docx: `${stem}.${both}.docx`,
    xliff: `${stem}.${both}.xlf`,
    tmx: `${stem}.${both}.tmx`,
    "report-html": `${stem}.${to}.report.html`,
    "report-json": `${stem}.${to}.report.json`,
    memory: `memory.${both}.tmx`,
    "glossary-csv": `glossary.${both}.csv`,
    "glossary-tbx": `glossary.${both}.tbx`,
  }[format];
  if (format === "pdf") return { name, ...(await pdfOf(run, bilingual)) };
  const isPrivate = !!run.document.file.encryption && !/memory|glossary/.test(format);
  const notices = isPrivate ? [exposedNotice("This file")] : [];
  return { name, bytes: Buffer.from(await contentOf(run, format)), notices, isPrivate };
}
