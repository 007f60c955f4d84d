import { basename, resolve } from "node:path";
import type { Command } from "commander";
import { type AlignedFile, type AlignedPair, type AlignRequest, DOUBTS } from "../../../../shared/alignment.ts";
import { EXIT_CODES, Failure, messageOf } from "../../../../shared/errors.ts";
import { counted } from "../../../../shared/wording.ts";
import { checkOutputs, writeOutput } from "../../../support/files.ts";
import { checkEnding, exposedNotice } from "../../../support/outputs.ts";
import { align } from "../../library/index.ts";
import { deviceOption, forceOption, passwordOption, readOption } from "../options.ts";
import { checkStandardOutput, print } from "../standard-output.ts";
import { harmless, say } from "../terminal.ts";
import { inTerminal } from "../with-engine.ts";
import { ensureProject } from "../with-project.ts";

interface Options extends Omit<AlignRequest, "sources" | "targets"> {
  output?: string;
  doubtful?: string;
  project?: string;
  force?: boolean;
}

function lineFor({ name, target, sentences, paired, sure, trouble }: AlignedFile): string {
  const counts =
    sentences > 0 &&
    `${paired.toLocaleString("en")} of ${counted(sentences, "sentence")} paired, ${paired - sure} of them doubtful`;
  return `${name}${target ? ` and ${target}` : ""}: ${[counts, trouble && messageOf(trouble)].filter(Boolean).join("; ")}`;
}

const shown = ({ file, page, doubt, source, target }: AlignedPair): string =>
  [`${file}, page ${page}: ${doubt && DOUBTS[doubt]}`, `  ${source}`, `  ${target}`].map(harmless).join("\n");

async function run(
  source: string,
  target: string,
  { output, doubtful, project, force, ...options }: Options,
): Promise<void> {
  if (!output && !project) throw new Failure("alignNeedsOutput");
  const outputs = [output, doubtful].filter((path) => path !== undefined);
  for (const path of outputs) checkEnding(path, ["tmx"]);
  checkStandardOutput([source, target]);
  await checkOutputs(outputs, [source, target], !!force);
  const { pairs, files, isPrivate, ...tags } = await align(source, target, { ...options, ...inTerminal() });
  const { sure = [], unsure = [] } = Object.groupBy(pairs, ({ doubt }) => (doubt ? "unsure" : "sure"));
  const { writeTmx } = await import("../../../resources/exchange/tmx.ts");
  const save = async (path: string, units: AlignedPair[]): Promise<void> => {
    await writeOutput(path, writeTmx(units, tags), { isPrivate });
    say(`Wrote ${path}: ${counted(units.length, "unit")}`);
    if (isPrivate) say(exposedNotice(basename(path)));
  };
  for (const file of files) say(lineFor(file));
  if (output) await save(output, sure);
  if (project) {
    const { entriesOf } = await import("../../../jobs/projects/library-files.ts");
    const change = entriesOf(await ensureProject(project), "units", tags).add(sure, basename(resolve(source)));
    say(`${counted(sure.length, "unit")} added to the memory of "${project}", as change ${change}.`);
    if (isPrivate) say(exposedNotice("The memory"));
  }
  if (doubtful) await save(doubtful, unsure);
  else if (unsure.length > 0) {
    print(unsure.map(shown).join("\n\n"));
    say(
      `Left out as doubtful: ${counted(unsure.length, "pair")}, printed above. --doubtful FILE.tmx keeps them for review.`,
    );
  }
  if (files.some(({ trouble }) => trouble)) process.exitCode = EXIT_CODES.partial;
}

export function addAlign(program: Command): void {
  program
    .command("align")
    .description("turn past translations into a memory")
    .argument("<source>", "a document, or a folder of them")
    .argument("<target>", "its translation, or a folder of them")
    .option("-o, --output <file.tmx>", "the memory, of the pairs that are sure")
    .option("--project <name>", "add those pairs to this project's memory")
    .option("--doubtful <file.tmx>", "write the doubtful pairs there, instead of printing them")
    .option("--from <language>", "the source language (default: detected)")
    .option("--to <language>", "the target language (default: detected)")
    .addOption(readOption().default("auto"))
    .addOption(deviceOption().default("auto"))
    .addOption(passwordOption())
    .addOption(forceOption())
    .action(run);
}
