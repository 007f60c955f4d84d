import { readFileSync } from "node:fs";
import { alignTexts } from "../../../main/jobs/report/align.ts";
import { chrfOf, countCharacters } from "../../../main/jobs/report/metrics.ts";
import { pairPages } from "../../../main/jobs/report/pairing.ts";
import { type Evidence, pageQuality, segmentQuality, signsOf } from "../../../shared/quality.ts";
import { data } from "../setup.ts";
import { examplesOf, type STAND_INS } from "./corpora.ts";
import { ACT, editionOf } from "./journal.ts";
import type { Table } from "./results.ts";
import { dot, interval, leastSquares, mean, spearman } from "./statistics.ts";
import { translatePages, translateTexts } from "./systems.ts";

type Judged = Evidence & { chrf: number };

const PAIR = { from: "de", to: "en" } as const;
const FITTED_ON = { newstest2014: 1500, emea: 500, multi30k: 300 };

const chrf = (output: string, reference: string): number => chrfOf([countCharacters(output, reference)]);

async function judged(set: keyof typeof STAND_INS, size: number, training: boolean): Promise<Judged[]> {
  const examples = examplesOf(set, PAIR, size, training);
  const found = await translateTexts(
    examples.map(({ source }) => source),
    PAIR,
  );
  return found.map((evidence, at) => ({ ...evidence, chrf: chrf(evidence.target, examples[at].reference) }));
}

function rowOf(name: string, points: [number, number][], count: string | number = points.length, plain?: number) {
  const [low, high] = interval(points.length, (indexes) => spearman(indexes.map((at) => points[at])));
  const [estimated, actual] = [0, 1].map((side) => mean(points.map((point) => point[side])).toFixed(1));
  return [
    name,
    count,
    `${spearman(points).toFixed(2)} (${low.toFixed(2)} to ${high.toFixed(2)})`,
    plain?.toFixed(2) ?? "",
    estimated,
    actual,
  ];
}

function segmentRow(name: string, segments: Judged[], count?: string) {
  const plain = spearman(segments.map((segment) => [segment.score ?? 0, segment.chrf]));
  return rowOf(
    name,
    segments.map((segment) => [segmentQuality(segment), segment.chrf]),
    count,
    plain,
  );
}

/** The segments of a page get their references as pages do. Only those that needed the model count, each once. */
async function actRows(act: string) {
  const pages = await translatePages(readFileSync(data("journal", `${act}.de.pdf`)), PAIR);
  const references = (await editionOf(data("journal", `${act}.en.pdf`))).map((page) => page?.text ?? "");
  const { pairs } = pairPages(
    pages.map(({ text }) => text),
    references,
  );
  const all = new Map<string, Judged | undefined>();
  for (const { page, reference } of pairs) {
    const { segments } = pages[page - 1];
    const { matches } = alignTexts(
      segments.map(({ target }) => target),
      [reference],
    );
    for (const [at, segment] of segments.entries()) {
      const match = matches[at];
      if (segment.score !== undefined && !all.get(segment.source))
        all.set(segment.source, match && { ...segment, chrf: chrf(segment.target, match.text) });
    }
  }
  const aligned = [...all.values()].filter((segment) => segment !== undefined);
  const points = pairs.map(({ page, output, reference }): [number, number] => [
    pageQuality(pages[page - 1].segments.map((it) => ({ ...it, quality: segmentQuality(it) }))) ?? 0,
    chrf(output, reference),
  ]);
  return [segmentRow(`${act}, segments`, aligned, `${aligned.length} of ${all.size}`), rowOf(`${act}, pages`, points)];
}

export async function estimateTables(only = ""): Promise<Table[]> {
  const rows: Table["rows"] = [];
  if ("newstest2014".match(only))
    rows.push(segmentRow("newstest2014, sentences", await judged("newstest2014", Infinity, false)));
  if (ACT.match(only)) rows.push(...(await actRows(ACT)));
  return [
    {
      name: "estimate",
      head: ["Set", "n", "Rank correlation (95%)", "Confidence alone", "Mean estimate", "Mean chrF"],
      rows,
    },
  ];
}

/** Fits the estimate on training text. Each set is centred first, since only the order within a document matters. */
export async function fitTables(): Promise<Table[]> {
  const sets: number[][][] = [];
  for (const [set, size] of Object.entries(FITTED_ON)) {
    const found = (await judged(set as keyof typeof FITTED_ON, size, true)).filter(({ score }) => score !== undefined);
    sets.push(found.map((segment) => [segment.chrf, ...Object.values(signsOf(segment))]));
  }
  const [goal, ...columns] = sets[0][0].map((_, column) =>
    sets.flatMap((rows) => {
      const centre = mean(rows.map((row) => row[column]));
      return rows.map((row) => row[column] - centre);
    }),
  );
  const weights = leastSquares(columns, goal);
  const base = mean(sets.flat().map(([actual, ...signs]) => actual - dot(signs, weights)));
  const head = ["base", ...Object.keys(signsOf({ source: "", target: "", flags: [] }))];
  return [{ name: "fit", head, rows: [[base, ...weights].map((weight) => weight.toFixed(2))] }];
}
