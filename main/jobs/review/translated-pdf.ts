import { setImmediate as breathe } from "node:timers/promises";
import type { Flag } from "../../../shared/flags.ts";
import { plainUnit } from "../../../shared/markup.ts";
import type { Bilingual } from "../../../shared/options.ts";
import { pageQuality } from "../../../shared/quality.ts";
import type { PageReport, Report } from "../../../shared/report.ts";
import { isFlagged, openProblems, ownEntries, type PageState } from "../../../shared/review.ts";
import { Drawings } from "../../formats/pdf/objects/drawings.ts";
import { PageWriter } from "../../formats/pdf/write/page-writer.ts";
import { MemoryIndex } from "../../resources/memory/memory-index.ts";
import { reportPage } from "../report/findings.ts";
import { finishDocument } from "../translate/finish-document.ts";
import { PageReports } from "../translate/page-reports.ts";
import type { Run } from "./run.ts";

const UPCOMING = 32;

/** A report shows the flags and scores that the window does, where confirming answers a warning. */
function asReviewed(report: PageReport, state: PageState): PageReport {
  const flagged = state.entries
    .filter((entry) => isFlagged(entry) && !entry.detached)
    .map((entry) => ({
      segment: entry.id,
      ...plainUnit(entry),
      quality: entry.quality,
      flags: openProblems(entry).map(({ check }) => check as Flag),
    }));
  return {
    ...report,
    quality: pageQuality(ownEntries(state)),
    findings: [...flagged, ...report.findings.filter(({ segment }) => !segment)],
    weakest: report.weakest?.filter(({ segment }) => !flagged.some((finding) => finding.segment === segment)),
  };
}

/** The whole translation as it stands. A page that fails stays in the original, and the report says why. */
export async function translatedPdf(run: Run, bilingual?: Bilingual): Promise<{ pdf: Uint8Array; report: Report }> {
  const { library, pair } = await run.whole();
  const workshop = await run.workshop;
  const file = await run.document.again();
  const drawings = new Drawings(file);
  const writer = new PageWriter(file, drawings, workshop.erase);
  const reports = new PageReports();
  for (const original of file.pages) {
    const { number } = original;
    try {
      const { sheet, page, segments, settings } = await run.galley(number);
      const drawing = await drawings.draw(original, file.pages.slice(number, number + UPCOMING));
      const reading = { ...sheet.reading, page: original, drawing };
      await writer.write(reading, page, settings);
      reports.add(asReviewed(reportPage(reading, segments, settings), run.pages.get(number) as PageState));
    } catch (error) {
      reports.fail(number, error);
    }
    await breathe();
  }
  reports.requireSome();
  // Bookmarks follow the headings as they have been corrected.
  const corrected = [...run.pages.values()]
    .flatMap(ownEntries)
    .filter(({ status, target }) => status !== "draft" && target.trim());
  const memory = new MemoryIndex(corrected.map(plainUnit));
  const translator = await workshop.translator(pair, 1, { glossary: library.glossary, memory });
  const { pdf, notices } = await finishDocument(file, writer, translator, {
    pages: file.pages,
    bilingual,
  });
  await run.document.again(pdf);
  return { pdf, report: reports.report(pair, workshop, notices) };
}
