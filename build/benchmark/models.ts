import { readFileSync } from "node:fs";
import { join } from "node:path";
import { scoresOf, tally } from "../../main/jobs/report/metrics.ts";
import { data, interline, printHead, printRow, run } from "./setup.ts";

const EVERY = 8;

const linesOf = (text: string): string[] => text.trimEnd().split("\n");

/** Every eighth line of WMT22, and the office segments from English into German. */
function testSets(): Record<string, { source: string; reference: string }[]> {
  const read = (...path: string[]): string[] => linesOf(readFileSync(data(...path), "utf8"));
  const [english, german] = ["en", "de"].map((language) => read("text", "test", `wmt22-en-de.${language}`));
  return {
    WMT22: english.map((source, at) => ({ source, reference: german[at] })).filter((_, at) => at % EVERY === 0),
    office: read("office", "segments.jsonl")
      .map((line) => JSON.parse(line))
      .filter(({ to }) => to === "de"),
  };
}

/** A T5, fetched by name, against transformers in the Python that INTERLINE_BENCHMARK_PYTHON names. */
export async function againstTransformers(model = "t5-base"): Promise<void> {
  const sets = Object.entries(testSets());
  const english = sets.flatMap(([, pairs]) => pairs.map(({ source }) => source));
  const through = (command: string[]): string[] => linesOf(run(command, Buffer.from(english.join("\n"))).toString());
  const ours = (name: string): string[] =>
    through(interline("text", "--from", "en", "--to", "de", "--device", "cpu", "--model", name));
  run(interline("models", "add", model));
  const python = process.env.INTERLINE_BENCHMARK_PYTHON ?? "python3";
  const systems = {
    [`${model} in transformers`]: through([python, join(import.meta.dirname, "t5_reference.py"), `google-t5/${model}`]),
    [model]: ours(model),
    embedded: ours("embedded"),
  };
  printHead("English to German", ...sets.flatMap(([name, { length }]) => [`${name} (${length}), BLEU`, "chrF"]));
  for (const [name, lines] of Object.entries(systems)) {
    const scores = sets.map(([, pairs]) =>
      scoresOf(pairs.map(({ reference }) => tally(lines.shift() ?? "", reference, { cased: true }))),
    );
    printRow(name, ...scores.flatMap(({ bleu, chrf }) => [bleu.toFixed(2), chrf.toFixed(2)]));
  }
}
