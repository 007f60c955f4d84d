import { basename } from "node:path";
import { Failure, type PlainErrorCode } from "../../../shared/errors.ts";
import { DOCUMENT_ENDINGS } from "../../../shared/exchange.ts";
import type { TranslateOptions } from "../../../shared/options.ts";
import type { Report } from "../../../shared/report.ts";
import type { Workshop } from "../../engines/neural/workers/workshop.ts";
import { openPdf, type PdfPage } from "../../formats/pdf/objects/file.ts";
import { imageFormatOf } from "../../formats/pdf/open/image-formats.ts";
import { imageDocuments, openSource, type SourceDocument } from "../../formats/pdf/open/source.ts";
import type { InkMask } from "../../formats/pdf/pixels/sighting.ts";
import { checkOutputs, writeOutput } from "../../support/files.ts";
import { checkEnding, checkTextEnding, exposedNotice, filesReadBy } from "../../support/outputs.ts";
import { joinBlocks, pageText } from "../report/findings.ts";
import { reportFormatOf } from "../scoring/report-file.ts";
import { type Listener, translateDocument } from "./translate-document.ts";

function checkUsage(
  { output, mask, text, report, reference, bilingual }: TranslateOptions,
  { file, image }: SourceDocument,
): void {
  const format = imageFormatOf(output);
  const maskFormat = mask && imageFormatOf(mask);
  const problems: [unknown, PlainErrorCode][] = [
    [format && !image, "outputMustBePdf"],
    [format && bilingual, "bilingualNeedsPdf"],
    [format && format !== "tiff" && file.pages.length > 1, "pagesNeedTiff"],
    [mask && !image, "maskForImages"],
    [mask && maskFormat !== "tiff" && (maskFormat !== "png" || file.pages.length > 1), "maskFormat"],
    [reference && bilingual, "bilingualReference"],
  ];
  const [, problem] = problems.find(([found]) => found) ?? [];
  if (problem) throw new Failure(problem);
  checkEnding(output, image ? DOCUMENT_ENDINGS : [".pdf"]);
  checkTextEnding(text);
  reportFormatOf(report);
}

/** `interline translate`: from one file to its translation, and whatever else was asked for. */
export async function translateFile(
  options: TranslateOptions,
  workshop: Workshop,
  tell: Listener["tell"],
): Promise<Report> {
  const { input, output, password } = options;
  const given = (...paths: (string | undefined)[]): string[] => paths.filter((path) => path !== undefined);
  const source = await openSource(input, password);
  checkUsage(options, source);
  await checkOutputs(
    given(output, options.report, options.mask, options.text),
    given(input, options.reference, options.truth, ...filesReadBy(options)),
    !!options.force,
  );
  // One that does not open should not be found out after the work.
  const editions = [];
  for (const path of given(options.reference, options.truth))
    editions.push(await (await import("../scoring/edition.ts")).openEdition(path, password));
  const isPrivate = [source, ...editions].some((each) => "file" in each && each.file.encryption);
  if (source.file.pages.length > 2) workshop.warmUp();

  const texts: string[] = source.file.pages.map(() => "");
  const masks = new Map<PdfPage, InkMask[]>();
  const transcripts: (string | undefined)[] = source.file.pages.map(() => undefined);
  const isTruthKnown = options.truth || (options.report && options.read === "pixels");
  const { pdf, report } = await translateDocument(source.file, options, workshop, {
    tell,
    page({ reading, page, segments }) {
      if (options.text) texts[page.number - 1] = pageText(page, segments);
      if (isTruthKnown && (reading.isScan || reading.seen.length > 0))
        transcripts[page.number - 1] = joinBlocks(page.blocks);
      if (options.mask)
        masks.set(
          reading.page,
          reading.seen.map(({ columns, toPage, bend }) => ({ columns, toPage, bend })),
        );
    },
  });
  const { image } = source;
  const format = imageFormatOf(output);
  const maskFormat = imageFormatOf(options.mask ?? "");
  if (image && format)
    await writeOutput(output, await (await imageDocuments()).renderAsImage(new Uint8Array(pdf), image, format));
  else {
    await openPdf(Buffer.from(pdf.buffer, pdf.byteOffset, pdf.length), password).catch((error) =>
      Promise.reject(new Failure("outputDoesNotOpen", { cause: error })),
    );
    await writeOutput(output, pdf);
  }
  if (image && options.mask && maskFormat)
    await writeOutput(options.mask, await (await imageDocuments()).textMask(image, masks, maskFormat));
  if (options.text) await writeOutput(options.text, texts.join("\f"), { isPrivate });
  if (isPrivate)
    report.notices.push(...given(options.text, options.report).map((path) => exposedNotice(basename(path))));
  if (!options.report && !options.reference && !options.truth) return report;
  return (await import("../scoring/assessment.ts")).assess(pdf, report, options, transcripts, {
    look: workshop.look,
    tell,
    isPrivate,
  });
}
