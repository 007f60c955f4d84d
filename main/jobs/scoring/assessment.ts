import { basename } from "node:path";
import { Failure } from "../../../shared/errors.ts";
import type { TranslateOptions } from "../../../shared/options.ts";
import type { Report, TranscriptScores } from "../../../shared/report.ts";
import type { Writing } from "../../support/atomic-write.ts";
import { writeOutput } from "../../support/files.ts";
import { scoreTranscript } from "../report/transcript.ts";
import type { Comparing } from "./compare.ts";
import { completeReport } from "./complete-report.ts";
import { openEdition, readEdition } from "./edition.ts";
import { reportFormatOf, reportJson } from "./report-file.ts";

type Tools = Pick<Comparing, "look" | "tell">;

/** With --read pixels, the input's own text layer is the true text of the pages that have one. */
async function transcriptScores(
  { input, truth, password }: TranslateOptions,
  { pages }: Report,
  transcripts: (string | undefined)[],
  { look }: Tools,
): Promise<TranscriptScores | undefined> {
  const wanted = (page: number): boolean => !!truth || transcripts[page - 1] !== undefined;
  const read = await readEdition(await openEdition(truth ?? input, password), wanted, {
    look,
    path: "text",
    step() {},
  });
  const truths = read.map((page) => page?.text ?? "");
  const types = new Map(pages.map(({ page, type }) => [page, type]));
  const known = transcripts.map((text, index) => (truth || truths[index] ? text : undefined));
  return scoreTranscript(known, truths, (page) => types.get(page));
}

/** Scores a translation that has been written, and writes its report. A reference that is of no use costs only the scores. */
export async function assess(
  translated: Uint8Array | string[],
  begun: Report,
  options: TranslateOptions & { output: string },
  transcripts: (string | undefined)[],
  { isPrivate, ...tools }: Tools & Writing,
): Promise<Report> {
  const { output, reference, password, truth } = options;
  const format = reportFormatOf(options.report);
  const noted = (text: string): void => void begun.notices.push(text);
  if (transcripts.some((text) => text !== undefined))
    begun.transcript = await transcriptScores(options, begun, transcripts, tools);
  if (truth && !begun.transcript) noted("No page was both read from pixels and found in the true text.");
  const detail = format === "json" ? "data" : (format ?? "scores");
  const alternate = options.bilingual === "alternate";
  const complete = (against?: TranslateOptions["reference"]) =>
    completeReport(translated, begun, {
      ...tools,
      reference: against,
      password,
      alternate,
      detail,
      title: basename(output),
    });
  const { report, html } = await complete(reference).catch((error) => {
    if (!(error instanceof Failure && reference)) throw error;
    noted(`Nothing was scored: ${error.message}.`);
    return complete();
  });
  if (options.report) await writeOutput(options.report, format === "html" ? html : reportJson(report), { isPrivate });
  return report;
}
