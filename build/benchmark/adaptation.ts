import { readFileSync } from "node:fs";
import { distance } from "fastest-levenshtein";
import type { Engine } from "../../main/engines/engine.ts";
import { Engines } from "../../main/engines/registry.ts";
import { scoresOf, tally } from "../../main/jobs/report/metrics.ts";
import { translateTexts } from "../../main/pipeline/texts.ts";
import type { Aids } from "../../main/resources/aids.ts";
import { MemoryIndex } from "../../main/resources/memory/memory-index.ts";
import { sum } from "../../main/support/lists.ts";
import type { LanguagePair } from "../../shared/languages.ts";
import type { Unit } from "../../shared/resources.ts";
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

export async function adaptation(only = "", model?: string): Promise<void> {
  const engines = new Engines();
  const rows: [string, LanguagePair, (engine: Engine, pair: LanguagePair) => Promise<number[]>][] = [
    ["BLEU, help into English", { from: "de", to: "en" }, (engine, pair) => gain(engine, pair, "help")],
    ["BLEU, help into German", { from: "en", to: "de" }, (engine, pair) => gain(engine, pair, "help")],
    ["BLEU, newstest2014", { from: "de", to: "en" }, (engine, pair) => gain(engine, pair, "newstest2014")],
    ["Keystrokes in a review", { from: "de", to: "en" }, keystrokes],
  ];
  printHead("Measure", "Without the memory", "With it");
  for (const [name, pair, measure] of rows.filter(([name]) => new RegExp(only).test(name))) {
    const engine = await (await engines.of({ model, device: "cpu" })).engine(pair, { beam: 1, device: "cpu" });
    printRow(name, ...(await measure(engine, pair)).map((figure) => Number(figure.toFixed(2))));
  }
  await engines.close();
}
