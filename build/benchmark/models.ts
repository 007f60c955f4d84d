import { readFileSync } from "node:fs";
import { join } from "node:path";
import { modelFolder } from "../../main/engines/models/installed.ts";
import { sourceFor } from "../../main/engines/neural/guards/model-pass.ts";
import { respelled } from "../../main/engines/neural/guards/stand-ins.ts";
import { Runner } from "../../main/engines/neural/workers/runner.ts";
import { scoresOf, tally } from "../../main/jobs/report/metrics.ts";
import { conventionEdits } from "../../main/language/conventions.ts";
import { data, interline, printHead, printRow, run } from "./setup.ts";

const EVERY = 5;

const linesOf = (text: string): string[] => text.trimEnd().split("\n");
const sample = (language: string): string[] =>
  linesOf(readFileSync(data("text", "test", `newstest2014.${language}`), "utf8")).filter((_, at) => at % EVERY === 0);

/** The model and the search alone: no sentence splitting, stand-ins, checks or conventions. */
async function bare(lines: string[]): Promise<string[]> {
  const runner = new Runner(modelFolder("t5-small"), "cpu");
  const leg = { ...runner.vocabulary(), config: runner.config, pair: { from: "en", to: "de" } as const };
  const translate = async (line: string): Promise<string> => {
    const { pieces } = await runner.translate(sourceFor(leg, respelled(line, [], leg.tokenizer)).source, 1, false);
    return pieces.map((piece) => leg.tokenizer.textOf(piece)).join("");
  };
  return Promise.all(lines.map(translate)).finally(() => runner.close());
}

function withConventions(line: string): string {
  return conventionEdits(line, "de").reduceRight(
    (text, edit) => text.slice(0, edit.start) + edit.text + text.slice(edit.end),
    line,
  );
}

/** t5-small, fetched by name, against transformers in the Python that INTERLINE_BENCHMARK_PYTHON names. */
export async function againstTransformers(): Promise<void> {
  const english = sample("en");
  const reference = sample("de");
  const through = (command: string[]): string[] => linesOf(run(command, Buffer.from(english.join("\n"))).toString());
  const ours = (model: string): string[] =>
    through(interline("text", "--from", "en", "--to", "de", "--device", "cpu", "--model", model));
  run(interline("models", "add", "t5-small"));
  const theirs = through([
    process.env.INTERLINE_BENCHMARK_PYTHON ?? "python3",
    join(import.meta.dirname, "t5_reference.py"),
    "google-t5/t5-small",
  ]);
  const systems = {
    "transformers, float": theirs,
    "our search alone, int8": await bare(english),
    "transformers, with our German quotes and spacing": theirs.map(withConventions),
    "`interline text --model t5-small`": ours("t5-small"),
    "`interline text --model embedded`": ours("embedded"),
  };
  printHead(`English to German, ${english.length} lines`, "BLEU");
  for (const [name, lines] of Object.entries(systems))
    printRow(name, scoresOf(lines.map((line, at) => tally(line, reference[at]))).bleu.toFixed(2));
}
