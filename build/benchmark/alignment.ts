import { readFileSync } from "node:fs";
import { Engines } from "../../main/engines/registry.ts";
import { align } from "../../main/jobs/align/align.ts";
import { type Drafted, pairSentences } from "../../main/jobs/align/pairs.ts";
import { quickDrafts } from "../../main/pipeline/texts.ts";
import { range, sum } from "../../main/support/lists.ts";
import type { Unit } from "../../shared/resources.ts";
import { seeded } from "./random.ts";
import { data, printHead, printRow } from "./setup.ts";

const PAIR = { from: "de", to: "en" } as const;
const TEXTS = { newstest2014: 500, iwslt14: 400, emea: 200 };
/** Lines that are kept back, to stand in for others. */
const SPARE = 40;
const LONGEST_LINK = 4;

const percent = (part: number, whole: number): string => `${((100 * part) / whole).toFixed(1)}%`;
const sentenceOf = (text: string, draft = text): Drafted => ({ text, draft, page: 1, role: "text" });
const keyOf = ({ source, target }: Unit): string => `${source}\n${target}`;

/** Of a hundred lines, five go missing on each side, three are replaced by others, and five each are split and merged. */
function disturbed(german: string[], drafts: string[], english: string[]) {
  const random = seeded(1);
  const spare = english.slice(-SPARE);
  const sources: Drafted[] = [];
  const targets: string[] = [];
  let pairable = 0;
  for (let line = 0; line < german.length - SPARE - 1; line++) {
    const chance = random();
    const lines = chance >= 0.13 && chance < 0.23 ? [line, ++line] : [line];
    const [own, drafted, translated] = [german, drafts, english].map((side) => lines.map((at) => side[at]));
    const isMerged = lines.length > 1 && chance >= 0.18;
    const source = isMerged
      ? own.map((text, at) => sentenceOf(text, drafted[at]))
      : [sentenceOf(own.join(" "), drafted.join(" "))];
    if (chance < 0.05 || chance >= 0.1) sources.push(...source);
    if (chance >= 0.1 && chance < 0.13) targets.push(...spare.splice(0, 1));
    else if (chance >= 0.05) targets.push(...(isMerged ? [translated.join(" ")] : translated));
    if (chance >= 0.13) pairable += source.length;
  }
  return { sources, targets: targets.map((text) => sentenceOf(text)), pairable };
}

/** How much of the acts is paired, and how right the pairs are where the truth is known. */
export async function alignment(): Promise<void> {
  const engines = new Engines();
  printHead("Act", "Sentences", "Paired", "Without doubt");
  for (const act of ["gdpr", "nis2"]) {
    const [sources, targets] = ["de", "en"].map((language) => [data("journal", `${act}.${language}.pdf`)]);
    const { files } = await align({ sources, targets, read: "auto", device: "cpu" }, engines, () => undefined);
    const [{ sentences, paired, sure }] = files;
    printRow(act, sentences, percent(paired, sentences), percent(sure, sentences));
  }
  printHead("Disturbed text", "Sure pairs that are right", "Found as sure", "Found at all");
  for (const [name, count] of Object.entries(TEXTS)) {
    const [german, english] = ["de", "en"].map((language) =>
      readFileSync(data("text", "test", `${name}.${language}`), "utf8").split("\n", count),
    );
    const { sources, targets, pairable } = disturbed(german, await quickDrafts(german, PAIR, "cpu", engines), english);
    const stretch = (start: number, length: number): string =>
      keyOf({
        source: german.slice(start, start + length).join(" "),
        target: english.slice(start, start + length).join(" "),
      });
    const truth = new Set(range(count).flatMap((start) => range(LONGEST_LINK).map((more) => stretch(start, more + 1))));
    const pairs = pairSentences(sources, targets, PAIR);
    const sure = pairs.filter(({ doubt }) => !doubt);
    const [rightAndSure, right] = [sure, pairs].map((some) => some.filter((pair) => truth.has(keyOf(pair))));
    const shares = [rightAndSure, right].map((some) => percent(sum(some.map(({ sentences }) => sentences)), pairable));
    printRow(name, `${rightAndSure.length} of ${sure.length}`, ...shares);
  }
  await engines.close();
}
