import { writeFileSync } from "node:fs";
import { endFeatures, isWide, sequelFeatures } from "../../../main/formats/pdf/arrange/flow.ts";
import type { Judge, Question } from "../../../main/formats/pdf/arrange/judge.ts";
import { arrangePage } from "../../../main/formats/pdf/arrange/page.ts";
import words from "../../../main/formats/pdf/arrange/words.json" with { type: "json" };
import type { Block, Line } from "../../../main/formats/pdf/page.ts";
import { last, remember } from "../../../main/support/lists.ts";
import { union, widthOf } from "../../../shared/geometry.ts";
import { seeded } from "../random.ts";
import { type Example, fitTrees } from "./boosting.ts";
import { printedDocuments } from "./print.ts";
import { type TaggedPage, taggedPagesOf } from "./tagged-pages.ts";
import { VARIANTS } from "./variants.ts";
import { countWords } from "./words.ts";

const TREES: Record<Question, number> = {
  space: 120,
  wrap: 300,
  blank: 50,
  unfinished: 30,
  sequel: 60,
  centre: 70,
  right: 70,
  justify: 40,
  heading: 50,
  cell: 50,
};
/** In log odds. Two cells run together do more harm than one cut in two, and real headings are less plain than ours. */
const LEANINGS: Partial<Record<Question, number>> = {
  space: -0.3,
  wrap: -0.3,
  blank: 1.2,
  unfinished: 1.5,
  sequel: -0.5,
  heading: 2,
  centre: -0.3,
  right: -1,
};
/** Office files are few beside the web pages. */
const OFFICE_WEIGHT = 2;

/** In an Office file, a tab or a forced break parts text that its tags keep together. */
function isForced(question: Question, first: Line, second: Line): boolean {
  if (question === "space") return second.left - first.right > 1.2 * first.size;
  return question === "blank" || widthOf(second) > widthOf(first) + widthOf(second.runs[0]) + first.size;
}

/** Nothing where the page's tags do not tell. */
function trueAnswer({ truths }: TaggedPage, question: Question, first: Line, second?: Line): boolean | undefined {
  const { element = -1 } = last(first.runs);
  const truth = truths.get(element);
  if (!truth) return undefined;
  if (second) {
    const other = second.runs[0].element;
    const isMisleading = !truth.align && element === other && isForced(question, first, second);
    return other === undefined || isMisleading ? undefined : element === other;
  }
  if (question === "cell") return truth.role === "cell";
  // Writers make headings with bold type as often as with a style.
  if (!truth.align) return undefined;
  return question === truth.role || question === truth.align;
}

/** The end of a column could fall before any line of running text, so some are asked about as if it did. */
function askAcrossBreaks(blocks: Block[], teacher: Judge, random: () => number): void {
  const texts = blocks.filter(({ role, structure }) => role === "text" && structure?.role !== "cell");
  const partOf = (block: Block, lines: Line[]): Block => ({
    ...block,
    ...union(lines),
    lines,
    measure: lines.length > 1 ? block.measure : lines[0].right,
  });
  for (const [index, block] of texts.entries()) {
    const at = 1 + Math.floor(random() * block.lines.length);
    const before = partOf(block, block.lines.slice(0, at));
    const after = at < block.lines.length ? partOf(block, block.lines.slice(at)) : texts[index + 1];
    if (!after || !isWide(before)) continue;
    teacher("unfinished", endFeatures(before), last(before.lines), after.lines[0]);
    teacher("sequel", sequelFeatures(before, after), last(before.lines), after.lines[0]);
  }
}

function save(name: string, value: unknown): void {
  writeFileSync(new URL(`../../../main/formats/pdf/arrange/${name}`, import.meta.url), `${JSON.stringify(value)}\n`);
}

export async function fitModels(documents: AsyncIterable<TaggedPage[]>): Promise<void> {
  const counted = countWords();
  // The features must already go by the new counts.
  for (const key of Object.keys(words)) Reflect.deleteProperty(words, key);
  Object.assign(words, counted);
  const examples = new Map<Question, Example[]>();
  const random = seeded("variants");
  let turn = 0;
  for await (const pages of documents) {
    for (const page of pages) {
      const weight = page.truths.values().some(({ align }) => align) ? 1 : OFFICE_WEIGHT;
      const teacher: Judge = (question, features, first, second) => {
        const answer = trueAnswer(page, question, first, second);
        if (answer !== undefined)
          remember(examples, question, () => []).push({ features: Float32Array.from(features), answer, weight });
        return !!answer;
      };
      const { box, findings } = page;
      const copy = findings.runs.map((run) => ({ ...run }));
      for (const runs of [VARIANTS[turn++ % VARIANTS.length](copy, random), findings.runs])
        askAcrossBreaks(arrangePage(1, box, { ...findings, runs }, false, undefined, teacher).blocks, teacher, random);
    }
  }
  const models = [...examples].map(([question, own]) => {
    console.log(`Fitting "${question}" on ${own.length} examples.`);
    return [question, [[-1, LEANINGS[question] ?? 0], ...fitTrees(own, TREES[question])]];
  });
  save("words.json", counted);
  save("models.json", Object.fromEntries(models));
}

/** Fits the models that cut rows into cells, join lines into paragraphs and tell what each block is. */
export async function fitStructure(): Promise<void> {
  async function* documents(): AsyncGenerator<TaggedPage[]> {
    for (const path of await printedDocuments()) yield taggedPagesOf(path);
  }
  await fitModels(documents());
}
