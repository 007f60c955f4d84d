import { writeFileSync } from "node:fs";
import type { Judge, Question } from "../../../main/formats/pdf/arrange/judge.ts";
import { arrangePage } from "../../../main/formats/pdf/arrange/page.ts";
import type { Line, Run } from "../../../main/formats/pdf/page.ts";
import { last, remember } from "../../../main/support/lists.ts";
import { widthOf } from "../../../shared/geometry.ts";
import { seeded } from "../random.ts";
import { type Example, fitTrees } from "./boosting.ts";
import { printedDocuments } from "./print.ts";
import { type TaggedPage, taggedPagesOf } from "./tagged-pages.ts";

const TREES = { space: 80, wrap: 140 };
/** Real documents are few beside the made-up ones. */
const REAL_WEIGHT = 2;

/** As the reader of scans would find them: measured by their ink, and a little out of true. */
function asScanned(runs: Run[], random: () => number): Run[] {
  const drifts = new Map<number, number>();
  return runs.map((run) => {
    const noise = (ems: number): number => ems * run.style.size * (2 * random() - 1);
    const bearing = 0.04 * run.style.size;
    return {
      ...run,
      left: run.left + bearing + noise(0.07),
      right: run.right - bearing + noise(0.07),
      baseline: run.baseline + remember(drifts, run.baseline, () => noise(0.07)),
      seen: { line: 0, row: 0, confidence: 1 },
    };
  });
}

/** As in a script without capitals. */
const asCaseless = (runs: Run[]): Run[] => runs.map((run) => ({ ...run, text: run.text.replace(/\p{L}/gu, "क") }));

/** In a real file, a tab or a forced break parts text that its tags keep together. */
function isForced(question: Question, first: Line, second: Line): boolean {
  if (question === "space") return second.left - first.right > 1.2 * first.size;
  return widthOf(second) > widthOf(first) + 12 * first.size;
}

export function fitModels(documents: { pages: TaggedPage[]; isReal: boolean }[]): void {
  const examples: Record<Question, Example[]> = { space: [], wrap: [] };
  const random = seeded("variants");
  for (const { pages, isReal } of documents) {
    const teacher: Judge = (question, features, first, second) => {
      const { element } = last(first.runs);
      const other = second.runs[0].element;
      const answer = element === other;
      if (element === undefined || other === undefined || (isReal && answer && isForced(question, first, second)))
        return false;
      examples[question].push({ features, answer, weight: isReal ? REAL_WEIGHT : 1 });
      return answer;
    };
    for (const [index, { box, findings }] of pages.entries()) {
      const { runs } = findings;
      const variants = [
        runs,
        ...(index % 3 === 0 ? [asScanned(runs, random)] : []),
        ...(index % 6 === 1 ? [asCaseless(runs)] : []),
      ];
      for (const variant of variants)
        arrangePage(1, box, { ...findings, runs: structuredClone(variant) }, false, undefined, teacher);
    }
  }
  console.log(`Fitting on ${examples.space.length} gaps and ${examples.wrap.length} pairs of lines.`);
  const models = { space: fitTrees(examples.space, TREES.space), wrap: fitTrees(examples.wrap, TREES.wrap) };
  writeFileSync(
    new URL("../../../main/formats/pdf/arrange/models.json", import.meta.url),
    `${JSON.stringify(models)}\n`,
  );
}

/** Fits the models that cut rows into cells and join lines into paragraphs. */
export async function fitStructure(): Promise<void> {
  const documents = [];
  for (const path of await printedDocuments())
    documents.push({ pages: await taggedPagesOf(path), isReal: !path.includes("made-up") });
  fitModels(documents);
}
