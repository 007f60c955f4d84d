import { basename } from "node:path";
import pLimit from "p-limit";
import type { EngineEvent } from "../../../shared/api.ts";
import type { Checked, CheckedSegment, CheckRequest } from "../../../shared/check.ts";
import { Failure } from "../../../shared/errors.ts";
import type { Flag } from "../../../shared/flags.ts";
import { type LanguagePair, languageName, pairOf, parseLanguage } from "../../../shared/languages.ts";
import { plainUnit } from "../../../shared/markup.ts";
import { documentQuality, pageQuality } from "../../../shared/quality.ts";
import type { PageReport } from "../../../shared/report.ts";
import { assess } from "../../checks/problems.ts";
import type { Engine } from "../../engines/engine.ts";
import { EMBEDDED, servedLanguages } from "../../engines/models/installed.ts";
import type { Engines } from "../../engines/registry.ts";
import { detectLanguage } from "../../language/detect-language.ts";
import { gatherEvidence, judgeFor } from "../../pipeline/judge.ts";
import { type Aids, loadAids } from "../../resources/aids.ts";
import { untagged } from "../../segments/rewrite.ts";
import { checkOutputs, nameOfFile, reading, writeOutput } from "../../support/files.ts";
import { reportHtml } from "../report/html/report-page.ts";
import { reportFormatOf, reportJson } from "../scoring/report-file.ts";
import { checkFormatOf, type PairRow, type Pairs, readPairs } from "./read-pairs.ts";

/** Enough for the model's batches to be of like length, and few enough for a large memory to fit. */
const ROWS_AT_ONCE = 2000;
const SAMPLED_ROWS = 200;

function pairFor(pairs: Pairs, request: CheckRequest): LanguagePair {
  const tagOf = (side: "from" | "to"): string => {
    const texts = pairs.rows.slice(0, SAMPLED_ROWS).map((row) => plainUnit(row)[side === "from" ? "source" : "target"]);
    const tag = request[side] ?? pairs[side] ?? detectLanguage(texts, undefined, servedLanguages());
    if (!tag) throw new Failure("checkLanguages");
    return tag;
  };
  const pair = pairOf(parseLanguage(tagOf("from")), tagOf("to"));
  if (pair.from === pair.to && !(request.from && request.to)) throw new Failure("checkLanguages");
  return pair;
}

async function checkRow(
  row: PairRow,
  pair: LanguagePair,
  judge: Engine | undefined,
  { glossary }: Aids,
): Promise<CheckedSegment> {
  const { labels } = row;
  const source = row.source.normalize("NFC");
  const target = row.target?.normalize("NFC") ?? "";
  const texts = { source: untagged(source), target: untagged(target) };
  const isKept = row.status === "kept" || !texts.source.trim();
  const evidence = judge && !isKept ? await gatherEvidence(texts, judge, pair) : {};
  const { problems, quality } =
    isKept && !target.trim()
      ? { problems: [], quality: 100 }
      : assess({ source, target, labels, status: isKept ? "kept" : "draft" }, { pair, flags: [], glossary, evidence });
  const open = problems.filter(({ grade }) => grade !== "note");
  return {
    ...plainUnit(row),
    quality: Math.round(10 * quality) / 10,
    flags: open.map(({ check }) => check as Flag),
    problems: open.map(({ check, text, words = [], sourceWords = [] }) => ({
      flag: check as Flag,
      text,
      words,
      sourceWords,
    })),
  };
}

/** A file that names no pages is one page. */
function pagesOf(rows: PairRow[], segments: CheckedSegment[]): PageReport[] {
  const byPage = Map.groupBy(segments.entries(), ([at]) => rows[at].page || 1);
  return [...byPage].map(([page, own]) => ({
    page,
    read: "text",
    segments: own.length,
    quality: pageQuality(own.map(([, segment]) => segment)),
    findings: own.flatMap(([at, { problems, ...segment }]) =>
      problems.length > 0 ? { ...segment, segment: String(at + 1), notes: problems.map(({ text }) => text) } : [],
    ),
  }));
}

/** Runs the checks and the estimate on anyone's translation. */
export async function check(
  request: CheckRequest,
  engines: Engines,
  tell: (event: EngineEvent) => void,
): Promise<Checked> {
  const { input, report, force = false } = request;
  const name = nameOfFile(input);
  checkFormatOf(name);
  const format = reportFormatOf(report);
  await checkOutputs(
    report ? [report] : [],
    [input, request.glossary].filter((path) => typeof path === "string"),
    force,
  );
  const pairs = await reading(input, (bytes) => readPairs(name, bytes, request));
  if (!pairs.rows.some(({ source }) => source.trim())) throw new Failure("nothingToCheck", { name });
  const pair = pairFor(pairs, request);
  const aids = await loadAids({ glossary: request.glossary }, pair);
  const judge = await judgeFor(pair, engines, { device: request.device ?? "auto" });
  const languages = `${languageName(pair.from)} to ${languageName(pair.to)}`;
  tell({ type: "notice", text: `Checking ${languages}` });
  const unrated = `The embedded model does not translate ${languages}, so the estimate goes by the checks alone.`;
  const notices = [aids.notice, judge ? undefined : unrated].filter((notice) => notice !== undefined);
  const segments = await pLimit(ROWS_AT_ONCE).map(pairs.rows, (row) => checkRow(row, pair, judge, aids));
  const pages = pagesOf(pairs.rows, segments);
  const checked: Checked = { from: pair.from, to: pair.to, quality: documentQuality(pages), notices, segments };
  if (report) {
    const shown = { ...checked, pages, model: EMBEDDED.name, device: judge?.account().device ?? "cpu" };
    const html = (): string => reportHtml({ title: basename(name), report: shown, thumbnails: new Map() });
    await writeOutput(report, format === "html" ? html() : reportJson(shown));
  }
  return checked;
}
