import type { Command } from "commander";
import { EXIT_CODES } from "../../../../shared/errors.ts";
import { type TranslateFileOptions, translateFile } from "../../library/index.ts";
import { offerModelOnce } from "../model-offer.ts";
import { withDocumentOptions } from "../options.ts";
import { showReport } from "../terminal.ts";
import { inTerminal } from "../with-engine.ts";

export function addTranslate(program: Command): void {
  withDocumentOptions(program.command("translate"))
    .description("translate a document")
    .argument("<input>", "a PDF, an image, a Word, PowerPoint or Excel file, Markdown or text")
    .requiredOption("-o, --output <file>", "the translation; its ending chooses the format")
    .option("--reference <file>", "score the output against this translation: a document, or text with form feeds")
    .option("--truth <file>", "score what is read from pixels against the source's true text")
    .option("--report <file>", "write the flags and scores page by page, as .html or .json")
    .option("--text <file>", "also write the translation as plain text")
    .option("--mask <file>", "also write where an image has text, as PNG or TIFF")
    .action(async (input: string, options: TranslateFileOptions & { output: string }) => {
      const { report } = await translateFile(input, { ...options, ...inTerminal() });
      showReport(report, options.output);
      if (report.model === "embedded" && options.model === undefined) await offerModelOnce();
      const isUnscored = options.reference && !report.scores;
      if (isUnscored || report.pages.some(({ error }) => error)) process.exitCode = EXIT_CODES.partial;
    });
}
