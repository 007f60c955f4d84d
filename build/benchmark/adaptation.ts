import { readFileSync, writeFileSync } from "node:fs";
import type { Engine } from "../../main/engines/engine.ts";
import { inSentences } from "../../main/engines/neural/guards/examples.ts";
import { Engines } from "../../main/engines/registry.ts";
import { scoresOf, tally } from "../../main/jobs/report/metrics.ts";
import { splitSentences } from "../../main/language/sentences.ts";
import { translateTexts } from "../../main/pipeline/texts.ts";
import type { Aids } from "../../main/resources/aids.ts";
import { writeTmx } from "../../main/resources/exchange/tmx.ts";
import { MemoryIndex } from "../../main/resources/memory/memory-index.ts";
import { fold } from "../../main/support/fold.ts";
import { quantile, remember, sum } from "../../main/support/lists.ts";
import type { LanguagePair } from "../../shared/languages.ts";
import { plainText, toMarkup } from "../../shared/markup.ts";
import type { Match, Unit } from "../../shared/resources.ts";
import type { Segment } from "../../shared/segment.ts";
import { type Complete, EDITING, keysWithCompletion } from "./keystrokes.ts";
import { type Choice, examplesOf } from "./published/corpora.ts";
import { sampleOf } from "./random.ts";
import { data, interline, type Measured, measure, peer, printHead, printRow, run, work } from "./setup.ts";

const KNOWN = 1700;
const LARGE = 200_000;
const PAIR = { from: "de", to: "en" } as const;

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

const segmentOf = (source: string): Segment => ({
  id: "1",
  source: toMarkup([fold(source)]),
  labels: {},
  role: "text",
  context: {},
});

/** All references are confirmed in order, and the keys are counted for a sample of those that are not repeats. */
async function review(engine: Engine, pair: LanguagePair, size: number): Promise<void> {
  const units = unitsOf("help", pair).flatMap((unit) => inSentences(unit, pair));
  const sample = new Set(sampleOf(units, size, "review"));
  const growing = new MemoryIndex();
  const turns = units.flatMap((unit) => {
    // What the memory offers now is kept, so that all drafts can be made in batches.
    const examples = sample.has(unit) && !growing.exact(unit.source) && growing.examples(unit.source);
    growing.add(unit);
    return examples ? { unit, examples } : [];
  });
  const keysFor = async ({ unit, examples }: { unit: Unit; examples?: Match[] }): Promise<number[]> => {
    const memory = examples && Object.assign(new MemoryIndex(examples), { examples: () => examples });
    const [draft] = await drafts(engine, pair, [unit], memory);
    const known = new Map<string, Promise<string>>();
    const complete: Complete = (typed) =>
      remember(known, typed, async () =>
        plainText((await engine.complete?.(segmentOf(unit.source), { examples }, typed)) ?? "").slice(typed.length),
      );
    const keys = Object.values(EDITING).map(async (editing) => [
      editing(draft, unit.target),
      await keysWithCompletion(draft, unit.target, complete, editing),
    ]);
    return (await Promise.all(keys)).flat();
  };
  const [plain, adapted] = await Promise.all([
    Promise.all(turns.map(({ unit }) => keysFor({ unit }))),
    Promise.all(turns.map(keysFor)),
  ]);
  printHead(
    `Keys for ${turns.length} segments`,
    "Static drafts",
    "With completion",
    "Adaptive drafts",
    "With completion",
  );
  for (const [way, name] of Object.keys(EDITING).entries()) {
    const totals = (rows: number[][]): number[] => [0, 1].map((at) => sum(rows.map((row) => row[2 * way + at])));
    printRow(`Editing ${name}`, ...totals(plain), ...totals(adapted));
  }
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
    const segment = segmentOf(source);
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

const translation = (...options: string[]): string[] =>
  interline("translate", data("journal", "nis2.de.pdf"), "--to", "en", "-o", work("nis2.pdf"), "--force", ...options);

/** One act is aligned into a memory for the other. */
function acts(): void {
  const [source, target] = ["de", "en"].map((language) => data("journal", `gdpr.${language}.pdf`));
  run(interline("align", source, target, "-o", work("gdpr.tmx"), "--force"));
  const scoreWith = (...options: string[]): string => {
    run(translation(...options));
    return String(run(peer("score", work("nis2.pdf"), data("journal", "nis2.en.pdf")))).trim();
  };
  printHead("Text", "Without the memory", "With the GDPR");
  printRow("NIS 2", scoreWith(), scoreWith("--memory", work("gdpr.tmx")));
}

/** Law, news, captions and everyday talk. The time to read and index them is that of a run on a single sentence. */
function largeMemory(pair: LanguagePair): void {
  const units = (["emea", "newstest2014", "multi30k", "iwslt14"] as const)
    .flatMap((set) => examplesOf(set, pair, LARGE, true))
    .slice(0, LARGE)
    .map(({ source, reference }) => ({ source, target: reference }));
  writeFileSync(work("large.tmx"), writeTmx(units, pair));
  const memory = ["--memory", work("large.tmx")];
  const sentence = (...options: string[]): Measured =>
    measure(interline("text", "--from", pair.from, "--to", pair.to, ...options), Buffer.from("Es regnet im Norden."));
  sentence(...memory);
  const runs = {
    "One sentence": [sentence(), sentence(...memory)],
    "NIS 2": [measure(translation()), measure(translation(...memory))],
  };
  printHead("Text", "Without a memory", `With ${LARGE} units`);
  for (const [name, both] of Object.entries(runs))
    printRow(name, ...both.map(({ seconds, megabytes }) => `${seconds} s, ${megabytes} MB`));
}

export async function adaptation({ only = "", model, sentences }: Choice): Promise<void> {
  const engines = new Engines();
  const set = await engines.of({ model, device: "cpu" });
  const engineFor = (pair: LanguagePair): Promise<Engine> => set.engine(pair, { beam: 1, device: "cpu" });
  const isChosen = (name: string): boolean => new RegExp(only).test(name);
  const rows: [string, LanguagePair, string][] = [
    ["help into English", PAIR, "help"],
    ["help into German", { from: "en", to: "de" }, "help"],
    ["newstest2014", PAIR, "newstest2014"],
  ];
  for (const [at, [name, pair, text]] of rows.filter(([name]) => isChosen(name)).entries()) {
    if (at === 0) printHead("BLEU", "Without the memory", "With it");
    printRow(name, ...(await gain(await engineFor(pair), pair, text)).map((figure) => figure.toFixed(2)));
  }
  if (isChosen("keystrokes")) await review(await engineFor(PAIR), PAIR, sentences);
  if (isChosen("completion")) await completionTimes(await engineFor(PAIR), PAIR);
  await engines.close();
  if (isChosen("acts")) acts();
  if (isChosen("large")) largeMemory(PAIR);
}
