import { readFileSync } from "node:fs";
import { distance } from "fastest-levenshtein";
import type { Engine } from "../../main/engines/engine.ts";
import { Engines } from "../../main/engines/registry.ts";
import { scoresOf, tally } from "../../main/jobs/report/metrics.ts";
import { splitSentences } from "../../main/language/sentences.ts";
import { translateTexts } from "../../main/pipeline/texts.ts";
import type { Aids } from "../../main/resources/aids.ts";
import { MemoryIndex } from "../../main/resources/memory/memory-index.ts";
import { fold } from "../../main/support/fold.ts";
import { quantile, sum } from "../../main/support/lists.ts";
import type { LanguagePair } from "../../shared/languages.ts";
import { toMarkup } from "../../shared/markup.ts";
import type { Unit } from "../../shared/resources.ts";
import type { Segment } from "../../shared/segment.ts";
import { data, printHead, printRow } from "./setup.ts";

const KNOWN = 1700;

function unitsOf(set: string, { from, to }: LanguagePair): Unit[] {
  const [sources, targets] = [from, to].map((language) =>
    readFileSync(data("text", "test", `${set}.${language}`), "utf8")
      .trimEnd()
      .split("\n"),
  );
  return sources.map((source, at) => ({ source, target: targets[at] }));
}

async function drafts(engine: Engine, pair: LanguagePair, units: Unit[], memory?: Aids["memory"]): Promise<string[]> {
  const sources = units.map(({ source }) => source);
  return (await translateTexts(sources, { pair, engine, aids: () => ({ memory }) })).map(({ text }) => text);
}

const bleuOf = (texts: string[], units: Unit[]): number =>
  scoresOf(texts.map((text, at) => tally(text, units[at].target, { cased: true }))).bleu;

/** BLEU without and with a memory of software help. */
async function gain(engine: Engine, pair: LanguagePair, set: string): Promise<number[]> {
  const help = unitsOf("help", pair);
  const memory = new MemoryIndex(help.slice(0, KNOWN));
  const units = (set === "help" ? help.slice(KNOWN) : unitsOf(set, pair)).filter(({ source }) => !memory.exact(source));
  return [bleuOf(await drafts(engine, pair, units), units), bleuOf(await drafts(engine, pair, units, memory), units)];
}

/** Characters to insert, delete or overtype, where each reference is confirmed before the next draft is read. */
async function keystrokes(engine: Engine, pair: LanguagePair): Promise<number[]> {
  const growing = new MemoryIndex();
  const units: Unit[] = [];
  const adapted: Promise<string[]>[] = [];
  for (const unit of unitsOf("help", pair)) {
    // What the memory offers now is kept, so that all drafts can be made in batches.
    const examples = growing.examples(unit.source);
    const memory = new MemoryIndex(examples);
    if (!growing.exact(unit.source)) {
      units.push(unit);
      adapted.push(drafts(engine, pair, [unit], Object.assign(memory, { examples: () => examples })));
    }
    growing.add(unit);
  }
  const keysFor = (texts: string[]): number => sum(texts.map((text, at) => distance(text, units[at].target)));
  const after = keysFor((await Promise.all(adapted)).flat());
  return [keysFor(await drafts(engine, pair, units)), after];
}

/** The median and the 95th percentile, for the first third of each reference. Others' load spoils only the wall time. */
async function completionTimes(engine: Engine, pair: LanguagePair): Promise<void> {
  const help = unitsOf("help", pair);
  const memory = new MemoryIndex(help.slice(0, KNOWN));
  const times = { "Wall time": [] as number[], "CPU time": [] as number[] };
  for (const { source, target } of help
    .slice(KNOWN)
    .filter(({ source }) => splitSentences(source, pair.from).length === 1)
    .slice(0, 60)) {
    const segment: Segment = { id: "1", source: toMarkup([fold(source)]), labels: {}, role: "text", context: {} };
    const request = { examples: memory.examples(source), urgent: true };
    // The segment has been drafted before anyone types in it.
    await engine.complete?.(segment, request, target);
    const start = { wall: performance.now(), cpu: process.cpuUsage() };
    await engine.complete?.(segment, request, target.slice(0, target.length / 3));
    times["Wall time"].push(performance.now() - start.wall);
    times["CPU time"].push(sum(Object.values(process.cpuUsage(start.cpu))) / 1000);
  }
  printHead("A completion, in ms", "Median", "95th percentile");
  for (const [name, all] of Object.entries(times))
    printRow(name, ...[0.5, 0.95].map((share) => Math.round(quantile(all, share))));
}

export async function adaptation(only = "", model?: string): Promise<void> {
  const engines = new Engines();
  const rows: [string, LanguagePair, (engine: Engine, pair: LanguagePair) => Promise<number[]>][] = [
    ["BLEU, help into English", { from: "de", to: "en" }, (engine, pair) => gain(engine, pair, "help")],
    ["BLEU, help into German", { from: "en", to: "de" }, (engine, pair) => gain(engine, pair, "help")],
    ["BLEU, newstest2014", { from: "de", to: "en" }, (engine, pair) => gain(engine, pair, "newstest2014")],
    ["Keystrokes in a review", { from: "de", to: "en" }, keystrokes],
  ];
  const set = await engines.of({ model, device: "cpu" });
  const engineFor = (pair: LanguagePair): Promise<Engine> => set.engine(pair, { beam: 1, device: "cpu" });
  printHead("Measure", "Without the memory", "With it");
  for (const [name, pair, measure] of rows.filter(([name]) => new RegExp(only).test(name)))
    printRow(name, ...(await measure(await engineFor(pair), pair)).map((figure) => Number(figure.toFixed(2))));
  if (new RegExp(only).test("completion")) await completionTimes(await engineFor(rows[0][1]), rows[0][1]);
  await engines.close();
}
