import { writeFile } from "node:fs/promises";
import { extname, join, relative } from "node:path";
import {
  type BatchFile,
  type BatchOptions,
  FILE_STATES,
  flagCount,
  remarksOf,
  SUMMARY_FORMATS,
  type Summary,
  type SummaryFormat,
} from "../../../shared/batch.ts";
import { parseLocale } from "../../../shared/languages.ts";
import { toCsv } from "../../resources/exchange/csv.ts";
import { writing } from "../../support/files.ts";
import { sum } from "../../support/lists.ts";
import type { OutputFolder } from "./output-folder.ts";
import { summaryHtml } from "./summary-html.ts";

const NAME = "interline-summary";

export const formatOf = (path = ""): SummaryFormat | undefined =>
  SUMMARY_FORMATS.find((format) => extname(path).toLowerCase() === `.${format}`);

function summaryCsv({ files }: Summary): string {
  const head =
    "File,State,From,To,Pages,Failed pages,Segments,Flags,Quality,BLEU,chrF,Misread,Seconds,Remarks,Output".split(",");
  const rows = files.map((file) => [
    ...[file.name, file.state, file.from, file.to, file.pages, file.failedPages?.length, file.segments],
    file.flags && flagCount(file),
    ...[file.quality, file.score?.bleu, file.score?.chrf, file.misread].map(
      (score) => score && Math.round(100 * score) / 100,
    ),
    ...[file.seconds, remarksOf(file).join(" "), file.flags && file.output],
  ]);
  return toCsv([head, ...rows.map((row) => row.map((cell) => cell ?? ""))]);
}

const WRITERS: Record<SummaryFormat, (summary: Summary, path: string) => string> = {
  html: summaryHtml,
  csv: summaryCsv,
  json: (summary) => `${JSON.stringify(summary, null, 2)}\n`,
};

function meanScore(files: BatchFile[]): Summary["score"] {
  const scored = files.flatMap(({ score, pages = 1 }) => (score ? { ...score, pages } : []));
  const mean = (metric: "bleu" | "chrf"): number =>
    sum(scored.map((file) => file[metric] * file.pages)) / sum(scored.map(({ pages }) => pages));
  if (scored.length === 0) return undefined;
  return { bleu: mean("bleu"), chrf: mean("chrf"), signature: scored[0].signature, files: scored.length };
}

/** A summary that someone has changed stays as it is, and the new one gets a numbered name. */
export async function writeSummary(
  folder: OutputFolder,
  { input, output, to, report, force }: BatchOptions,
  { started, ...outcome }: Pick<Summary, "files" | "ignored" | "interrupted"> & { started: Date },
): Promise<Summary> {
  const mayReplace = async (name: string) =>
    !(await folder.isInput(name)) && (force || ["missing", "own"].includes(await folder.standing(name)));
  const targets: { format: SummaryFormat; name: string }[] = [];
  for (const format of SUMMARY_FORMATS)
    targets.push({ format, name: await folder.claim(`${NAME}.${format}`, mayReplace) });
  const count = (state: string): number => outcome.files.filter((file) => file.state === state).length;
  const summary: Summary = {
    ...{ version: 1, input, output, to: parseLocale(to), started: started.toISOString() },
    seconds: Math.round((Date.now() - started.getTime()) / 100) / 10,
    counts: Object.fromEntries(FILE_STATES.map((state) => [state, count(state)])) as Summary["counts"],
    score: meanScore(outcome.files),
    paths: Object.fromEntries(targets.map(({ format, name }) => [format, join(output, name)])) as Summary["paths"],
    ...outcome,
    files: outcome.files.map(({ failure: _, ...file }) => file),
  };
  const extra = formatOf(report);
  if (report && extra) targets.push({ format: extra, name: relative(output, report) });
  const files = targets.map(({ name }, index) => ({ name, staged: join(folder.work, `summary-${index}`) }));
  for (const [index, { format, name }] of targets.entries()) {
    const path = join(output, name);
    await writing(path, () => writeFile(files[index].staged, WRITERS[format](summary, path), { flush: true }));
  }
  await folder.publish(files, force);
  return summary;
}
