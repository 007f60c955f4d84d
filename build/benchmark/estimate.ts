import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  type Fit,
  type Judged,
  ownnessOf,
  qualityOf,
  riskOf,
  signsOf,
  type Weights,
} from "../../main/checks/estimate.ts";
import { problemsOf } from "../../main/checks/problems.ts";
import { gatherEvidence, judgeFor } from "../../main/pipeline/judge.ts";
import { sum } from "../../main/support/lists.ts";
import type { LanguagePair } from "../../shared/languages.ts";
import { toMarkup } from "../../shared/markup.ts";
import type { Problem } from "../../shared/review.ts";
import { cached, codeOf } from "./published/cache.ts";
import { logisticFit, mean } from "./published/statistics.ts";
import { engines } from "./published/systems.ts";
import { data, printHead, printRow } from "./setup.ts";

interface Example extends LanguagePair {
  /** Examples of one document are left out together. */
  document: string;
  kind: "draft" | "reference" | "commercial" | "mismatch";
  source: string;
  target: string;
  isWrong: boolean;
}

type Rated = Example & Judged & { problems: Problem[] };

const FIT_FILE = join(import.meta.dirname, "../../main/checks/estimate-fit.json");
/** Every so many references are also paired with the next segment's source, as examples of another's wrong translation. */
const MISMATCH_EVERY = 5;
/** Such pairs are rarer in real files than here. */
const MISMATCH_WEIGHT = 0.25;
const COMMERCIAL_EVERY = 6;

const linesOf = (...path: string[]): string[] =>
  readFileSync(data(...path), "utf8")
    .trimEnd()
    .split("\n");

function examples(): Example[] {
  const labelled = linesOf("office", "segments.jsonl").map((line) => JSON.parse(line));
  const office = labelled.flatMap(({ document, from, to, source, draft, reference, label }, at): Example[] => {
    const common = { document, from, to, source };
    const next = labelled[at + 1];
    const hasMismatch = at % MISMATCH_EVERY === 0 && next?.document === document && next.reference !== reference;
    return [
      { ...common, kind: "draft", target: draft, isWrong: label === "wrong" },
      { ...common, kind: "reference", target: reference, isWrong: false },
      ...(hasMismatch ? [{ ...common, kind: "mismatch" as const, target: next.reference, isWrong: true }] : []),
    ];
  });
  const targets = linesOf("text", "test", "wmt22-en-de.online.de");
  const commercial = linesOf("text", "test", "wmt22-en-de.en").map(
    (source, at): Example => ({
      document: `wmt22 ${Math.floor(at / 700)}`,
      from: "en",
      to: "de",
      kind: "commercial",
      source,
      target: targets[at],
      isWrong: false,
    }),
  );
  return [...office, ...commercial.filter((_, at) => at % COMMERCIAL_EVERY === 0)];
}

async function rated(all: Example[]): Promise<Rated[]> {
  const questions = all.map(({ from, to, source, target }) => ({ from, to, source, target }));
  const version = codeOf("main/engines/neural", "main/language", "main/pipeline", "models/embedded");
  const evidence = await cached("evidence", version, questions, (open) =>
    Promise.all(
      open.map(async ({ from, to, ...texts }) => {
        const judge = await judgeFor({ from, to }, engines, { device: "cpu" });
        return judge ? gatherEvidence(texts, judge, { from, to }) : {};
      }),
    ),
  );
  return all.map((example, at) => {
    const { from, to, source, target } = example;
    const subject = { source: toMarkup([source]), target: toMarkup([target]), labels: {}, status: "edited" as const };
    const problems = problemsOf(subject, { pair: { from, to }, flags: [] }).filter(({ grade }) => grade !== "note");
    return { ...example, ...evidence[at], problems };
  });
}

function weightsFor(name: keyof Omit<Fit, "thresholds">, rows: Rated[], weightOf: (row: Rated) => number): Weights {
  const signs = rows.map((row) => signsOf(row)[name]);
  const weights = logisticFit(
    signs.map(Object.values),
    rows.map(({ isWrong }) => Number(isWrong)),
    rows.map(weightOf),
  );
  return Object.fromEntries(Object.keys(signs[0]).map((sign, at) => [sign, Number(weights[at].toFixed(3))]));
}

/** A plain run has only the forward pass, and only of its own drafts. */
const asInPlainRun = (row: Rated): Rated => ({
  ...row,
  forward: row.forward?.map((word) => ({ ...word, shortfall: 0 })),
  backward: undefined,
});

/** The threshold at which as many drafts are flagged as are wrong, so that precision and recall are the same. */
function thresholdFor(drafts: Rated[], fit: Fit): number {
  const risks = drafts.map((row) => (row.problems.length > 0 ? 1 : riskOf(row, fit).risk)).sort((a, b) => b - a);
  return Number(risks[drafts.filter(({ isWrong }) => isWrong).length].toFixed(3));
}

function fitOn(all: Rated[]): Fit {
  const rows = all.filter(({ forward, backward }) => forward && backward);
  const drafts = rows.filter(({ kind }) => kind === "draft");
  const fit: Fit = {
    forward: weightsFor("forward", drafts, ownnessOf),
    both: weightsFor("both", drafts, () => 1),
    foreign: weightsFor(
      "foreign",
      rows,
      (row) => (1 - ownnessOf(row)) * (row.kind === "mismatch" ? MISMATCH_WEIGHT : 1),
    ),
    thresholds: { forward: 0, both: 0 },
  };
  return {
    ...fit,
    thresholds: { forward: thresholdFor(drafts.map(asInPlainRun), fit), both: thresholdFor(drafts, fit) },
  };
}

type Outcome = Example & { quality: number; isFlagged: boolean };

const outcomeOf = (row: Rated, fit: Fit): Outcome => ({
  ...row,
  quality: qualityOf(row, row.problems, fit),
  isFlagged: row.problems.length > 0 || riskOf(row, fit).isDoubtful,
});

const percent = (rows: Outcome[], holds: (row: Outcome) => boolean): string =>
  `${(100 * mean(rows.map((row) => Number(holds(row))))).toFixed(1)}%`;

function draftFigures(drafts: Outcome[]): string[] {
  const wrong = drafts.filter(({ isWrong }) => isWrong);
  const others = drafts.filter(({ isWrong }) => !isWrong);
  const area = mean(
    wrong.map((bad) => sum(others.map((good) => (1 + Math.sign(good.quality - bad.quality)) / 2)) / others.length),
  );
  const flagged = drafts.filter(({ isFlagged }) => isFlagged);
  return [area.toFixed(3), percent(wrong, ({ isFlagged }) => isFlagged), percent(flagged, ({ isWrong }) => isWrong)];
}

/** Measures the estimate on each document with a fit to the others. If it `writes`, the fit to all becomes the product's. */
export async function estimate(writes: boolean): Promise<void> {
  const all = await rated(examples());
  const both: Outcome[] = [];
  const plain: Outcome[] = [];
  for (const [document, own] of Map.groupBy(all, (row) => row.document)) {
    const fit = fitOn(all.filter((row) => row.document !== document));
    both.push(...own.map((row) => outcomeOf(row, fit)));
    plain.push(...own.filter(({ kind }) => kind === "draft").map((row) => outcomeOf(asInPlainRun(row), fit)));
  }
  const ofKind = (wanted: Example["kind"]): Outcome[] => both.filter(({ kind }) => kind === wanted);
  printHead("Passes", "Area under the curve", "Wrong drafts flagged", "Flagged drafts wrong");
  printRow("Forwards", ...draftFigures(plain));
  printRow("Both ways", ...draftFigures(ofKind("draft")));
  printHead("Other translations", "n", "Flagged");
  for (const kind of ["reference", "commercial", "mismatch"] as const)
    printRow(
      kind,
      ofKind(kind).length,
      percent(ofKind(kind), ({ isFlagged }) => isFlagged),
    );
  if (writes) writeFileSync(FIT_FILE, `${JSON.stringify(fitOn(all), null, 2)}\n`);
}
