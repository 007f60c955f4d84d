import { stat } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { Failure } from "../../../shared/errors.ts";
import { parseLanguage } from "../../../shared/languages.ts";
import type { GivenFile } from "../../../shared/options.ts";
import type { FileScores, ScoreRequest, Scores } from "../../../shared/report.ts";
import type { Looker } from "../../formats/pdf/read/page-reader.ts";
import { checkOutputs, nameOfFile, writeOutput } from "../../support/files.ts";
import { range } from "../../support/lists.ts";
import { exposedNotice } from "../../support/outputs.ts";
import { selectPages } from "../../support/page-range.ts";
import { type Comparison, measuresOf, scoresFrom } from "../report/comparison.ts";
import type { Thumbnails } from "../report/html/pages.ts";
import { pageKey, reportHtml } from "../report/html/report-page.ts";
import { type Comparing, compareEditions } from "./compare.ts";
import { openEdition, pageCountOf } from "./edition.ts";
import { pairFolders } from "./folder-pairs.ts";
import { reportFormatOf, reportJson } from "./report-file.ts";

type Compare = (output: GivenFile, reference: GivenFile, file?: string) => Promise<Comparison>;

const isFolder = async (path: GivenFile): Promise<boolean> =>
  typeof path === "string" && !!(await stat(path).catch(() => undefined))?.isDirectory();

/** A file that fails costs only its own scores. */
async function compareFolders(
  output: string,
  reference: string,
  compare: Compare,
): Promise<Comparison & { files: FileScores[] }> {
  const { pairs, unused } = await pairFolders(output, reference);
  const files: FileScores[] = [];
  const all: (Comparison & { file: string })[] = [];
  for (const pair of pairs) {
    if ("error" in pair) {
      files.push(pair);
      continue;
    }
    try {
      const comparison = await compare(join(output, pair.file), join(reference, pair.reference), pair.file);
      all.push({ ...comparison, file: pair.file });
      files.push({ ...pair, ...measuresOf(comparison.pages), pages: comparison.pages.length });
    } catch (error) {
      if (!(error instanceof Failure) || error.kind === "unwritable") throw error;
      files.push({ ...pair, error: error.message });
    }
  }
  const [first] = files;
  if (!first) throw new Failure("nothingToScore", { folder: output });
  if (all.length === 0 && "error" in first) throw new Failure("noneScored", { file: first.file, reason: first.error });
  const spare = `${unused.slice(0, 8).join(", ")}${unused.length > 8 ? ` and ${unused.length - 8} more` : ""}`;
  return {
    files,
    alignment: all.some(({ alignment }) => alignment === "content") ? "content" : "number",
    notices: [
      ...all.flatMap(({ file, notices }) => notices.map((notice) => `${file}: ${notice}`)),
      ...(spare ? [`References without an output: ${spare}.`] : []),
    ],
    signatures: [...new Set(all.flatMap(({ signatures }) => signatures))],
    pages: all.flatMap(({ file, pages }) => pages.map((page) => ({ ...page, file }))),
  };
}

/** `interline score`: any tool's output against a reference, or a folder of each. */
export async function score(request: ScoreRequest, look: Looker, tell?: Comparing["tell"]): Promise<Scores> {
  const { output, reference, password, report, ssim = true } = request;
  const format = reportFormatOf(report);
  const language = request.to === undefined ? undefined : parseLanguage(request.to);
  const [areFolders, otherIsFolder] = await Promise.all([output, reference].map(isFolder));
  const [outputName, referenceName] = [output, reference].map(nameOfFile);
  if (areFolders !== otherIsFolder) {
    const [folder, other] = areFolders ? [outputName, referenceName] : [referenceName, outputName];
    throw new Failure("folderAndFile", { folder, other });
  }
  if (report) await checkOutputs([report], [outputName, referenceName], !!request.force);

  const thumbnails = new Map<string, Thumbnails>();
  let isPrivate = false;
  const compare: Compare = async (own, wanted, file) => {
    if (report && file) await checkOutputs([report], [own, wanted].map(nameOfFile), true);
    const editions = [await openEdition(own, password), await openEdition(wanted, password)] as const;
    isPrivate ||= editions.some((edition) => "file" in edition && edition.file.encryption);
    const pages = selectPages(range(pageCountOf(editions[0])), request.pages, true).map((index) => index + 1);
    const found = await compareEditions(...editions, {
      look,
      tell,
      language,
      pages,
      ssim,
      thumbnails: format === "html",
    });
    for (const [page, likeness] of found.likenesses) thumbnails.set(pageKey(page, file), likeness);
    return found.comparison;
  };
  const { files, ...comparison } = areFolders
    ? await compareFolders(outputName, referenceName, compare)
    : { ...(await compare(output, reference)), files: undefined };
  if (report) {
    const scores = { ...scoresFrom(comparison, true), files };
    const [title, name] = [outputName, referenceName].map((path) => basename(resolve(path)));
    await writeOutput(
      report,
      format === "html" ? reportHtml({ title, reference: name, scores, thumbnails }) : reportJson(scores),
      { isPrivate },
    );
    if (isPrivate) comparison.notices.push(exposedNotice(basename(report)));
  }
  return { ...scoresFrom(comparison, false), files };
}
