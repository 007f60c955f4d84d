import type { EngineEvent } from "../../../shared/api.ts";
import { localeOf, pairOf, parseLocale } from "../../../shared/languages.ts";
import type { DocumentOptions } from "../../../shared/options.ts";
import type { Report } from "../../../shared/report.ts";
import type { Workshop } from "../../engines/neural/workers/workshop.ts";
import { requireFonts } from "../../formats/pdf/fonts/packs.ts";
import type { PdfFile } from "../../formats/pdf/objects/file.ts";
import { selectPages } from "../../formats/pdf/open/page-range.ts";
import { PageReader } from "../../formats/pdf/read/page-reader.ts";
import { joinerFor } from "../../formats/pdf/segments/segments.ts";
import { typesetPage } from "../../formats/pdf/typeset/page.ts";
import { PageWriter } from "../../formats/pdf/write/page-writer.ts";
import { sharedAids } from "../../resources/shared-aids.ts";
import { reportPage } from "../report/findings.ts";
import { finishDocument } from "./finish-document.ts";
import { PageReports } from "./page-reports.ts";
import { type TranslatedPage, translatePages } from "./pipeline.ts";
import { Steps } from "./steps.ts";
import { survey } from "./survey.ts";

export interface Listener {
  tell(event: EngineEvent): void;
  page?(page: TranslatedPage): void;
}

/** Translates an open file, which it uses up. A page that fails stays as it was, and the report says why. */
export async function translateDocument(
  file: PdfFile,
  options: DocumentOptions,
  workshop: Workshop,
  listener: Listener,
): Promise<{ pdf: Uint8Array; report: Report }> {
  requireFonts(parseLocale(options.to));
  const pages = selectPages(file.pages, options.pages, !!options.batch);
  const reports = new PageReports();
  const progressed = (): void => listener.tell({ type: "progress", done: reports.count, total: pages.length });
  using steps = await Steps.of(file, pages, options.batch, progressed);

  const reader = new PageReader(file, options.read, steps.looking(workshop.look));
  const { language, monoIsCode } = await survey(file.pages, reader, options);
  const pair = pairOf(language, options.to);
  listener.tell(workshop.announce(pair));
  const translator = steps.translating(await workshop.translator(pair, options.beam, await sharedAids(options, pair)));
  const writer = new PageWriter(file, reader.drawings, steps.erasing(workshop.erase));

  const stages = { reader, translator, monoIsCode, joins: joinerFor(pair.from, workshop.tokenizer) };
  await translatePages(
    pages,
    { ...stages, readAhead: workshop.workers },
    {
      async done({ reading, page, segments }) {
        const settings = typesetPage(page, segments, localeOf(pair));
        await writer.write(reading, page, settings);
        listener.page?.({ reading, page, segments });
        reports.add(reportPage(reading, segments, settings));
        progressed();
      },
      failed(page, error) {
        reports.fail(page.number, error);
        progressed();
      },
    },
  );
  reports.requireSome();

  const { pdf, notices } = await finishDocument(file, writer, translator, { pages, bilingual: options.bilingual });
  return { pdf, report: reports.report(pair, workshop, notices) };
}
