import { type Command, Option } from "commander";
import { type AnalyseRequest, type Analysis, BANDS, type Counts, MEASURES } from "../../../../shared/analysis.ts";
import { EXIT_CODES, messageOf } from "../../../../shared/errors.ts";
import { counted } from "../../../../shared/wording.ts";
import { checkOutputs, endingOf, writeOutput } from "../../../support/files.ts";
import { checkEnding, filesReadBy } from "../../../support/outputs.ts";
import { analyse } from "../../library/index.ts";
import { deviceOption, forceOption, passwordOption, readOption } from "../options.ts";
import { checkStandardOutput, print, write } from "../standard-output.ts";
import { harmless, say } from "../terminal.ts";
import { inTerminal } from "../with-engine.ts";

interface Options extends Omit<AnalyseRequest, "files" | "terms"> {
  output?: string;
  csv?: boolean;
  json?: boolean;
  terms?: string;
  force?: boolean;
}

const HEADINGS = ["", "Segments", "Words", "Characters", "With spaces"];
const COLUMN = 13;

function tableOf(title: string, counts: Counts): string {
  const rows = [...BANDS, { band: "total", title: "Total" } as const].map((each) => [
    each.title,
    ...MEASURES.map((measure) => counts[each.band][measure].toLocaleString("en")),
  ]);
  const lines = [HEADINGS, ...rows].map(
    ([first, ...cells]) => `  ${first.padEnd(8)}${cells.map((cell) => cell.padStart(COLUMN)).join("")}`,
  );
  return [harmless(title), ...lines].join("\n");
}

function tablesOf({ files, counts }: Analysis): string {
  const read = files.filter(({ pages }) => pages > 0);
  const tables = read.map((file) =>
    tableOf(`${file.name} (${file.language}, ${counted(file.pages, "page")})`, file.counts),
  );
  return [...tables, ...(read.length > 1 ? [tableOf(`All ${read.length} files`, counts)] : [])].join("\n\n");
}

async function run(files: string[], { output, csv, json, terms, force, ...options }: Options): Promise<void> {
  const inputs = [...files, ...filesReadBy(options)];
  if (output) checkEnding(output, ["csv", "json"]);
  if (terms) checkEnding(terms, ["csv"]);
  checkStandardOutput(inputs);
  await checkOutputs(
    [output, terms].filter((path) => path !== undefined),
    inputs,
    !!force,
  );
  const analysis = await analyse(files, { ...options, terms: !!terms, ...inTerminal() });
  const { analysisCsv, analysisJson } = await import("../../../jobs/analyse/analysis-file.ts");
  if (output) await writeOutput(output, endingOf(output) === "json" ? analysisJson(analysis) : analysisCsv(analysis));
  if (csv || json) write(json ? analysisJson(analysis) : analysisCsv(analysis));
  else print(tablesOf(analysis));
  for (const notice of analysis.notices) say(notice);
  if (terms && analysis.terms) {
    const { found, ...pair } = analysis.terms;
    const { writeGlossary } = await import("../../../resources/exchange/glossary.ts");
    const suggested = found.map(({ source, target, count }) => ({
      source,
      target,
      note: `in ${counted(count, "sentence")}`,
    }));
    await writeOutput(terms, writeGlossary(suggested, pair, "csv"), { isPrivate: !!options.password });
    say(
      `Wrote ${terms}: ${counted(found.length, "recurring term")}, with machine translations. Correct them before you use it.`,
    );
  }
  for (const { name, trouble } of analysis.files) if (trouble) say(`${name}: ${messageOf(trouble)}`);
  if (analysis.files.some(({ trouble }) => trouble)) process.exitCode = EXIT_CODES.partial;
}

export function addAnalyse(program: Command): void {
  program
    .command("analyse")
    .alias("analyze")
    .description("count words and characters by repeats and matches, for a quote")
    .argument("<files...>", "documents, or folders of them")
    .option("--to <language>", "the target language, which a memory needs")
    .option("--from <language>", "the source language (default: detected)")
    .option("--memory <file.tmx>", "count matches with this memory")
    .option("--project <name>", "count matches with this project's memory")
    .addOption(new Option("--csv", "print CSV").conflicts("json"))
    .option("--json", "print JSON")
    .option("-o, --output <file>", "also write the counts, as .csv or .json")
    .option("--terms <file.csv>", "write the recurring terms, as a glossary to be corrected")
    .option("--glossary <file>", "leave these out of the recurring terms")
    .addOption(readOption().default("auto"))
    .addOption(deviceOption().default("auto"))
    .addOption(passwordOption())
    .addOption(forceOption())
    .action(run);
}
