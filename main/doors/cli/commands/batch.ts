import { type Command, Option } from "commander";
import { type BatchOptions, REPORT_FORMATS } from "../../../../shared/batch.ts";
import { withDocumentOptions, withPatienceOptions } from "../options.ts";

type Given = Omit<BatchOptions, "input"> & { reference?: string };

export function addBatch(program: Command): void {
  withPatienceOptions(withDocumentOptions(program.command("batch")))
    .description("translate every document under a folder")
    .argument("<folder>")
    .requiredOption("-o, --output <folder>", "where the translations go, in the same subfolders")
    .option("--references <folder>", "score each output against the file of the same name there")
    .addOption(new Option("--reference <folder>").hideHelp())
    .option("--truth <folder>", "score what is read from pixels against the true texts there")
    .option("--report <file>", "also write the summary to this HTML, CSV or JSON file")
    .addOption(new Option("--reports <format>", "write a report beside each output").choices(REPORT_FORMATS))
    .option("--text", "write each translation as plain text too")
    .option("--mask", "write where each image has text too")
    .option("--watch", "keep running, and translate files as they arrive or change")
    .option("--queue <url>", "hand the files to workers, through the Redis server at this redis:// URL")
    .action(async (input: string, { reference, references = reference, ...options }: Given) =>
      (await import("../batch-terminal.ts")).runInTerminal({ ...options, references, input }),
    );
}
