import type { Command } from "commander";
import { Failure } from "../../../../shared/errors.ts";
import { importFormatOf } from "../../../../shared/exchange.ts";
import { reading } from "../../../support/files.ts";
import { say } from "../terminal.ts";
import {
  type OutputOptions,
  type ReviewOptions,
  withOutputOptions,
  withReview,
  withReviewOptions,
} from "../with-review.ts";

export function addImport(program: Command): void {
  withOutputOptions(withReviewOptions(program.command("import")))
    .description("take in a document's XLIFF or bilingual table, or a memory or glossary for its languages")
    .argument("<document>", "the original document")
    .argument("<file>", "XLIFF, the bilingual Word table, TMX, or a glossary as CSV, TSV or TBX")
    .option("-o, --output <file>", "also export the result, as the document, .xlf, .docx or .tmx")
    .action(async (original: string, name: string, options: ReviewOptions & OutputOptions) => {
      const format = importFormatOf(name);
      if (!format) throw new Failure("importFormat", { name });
      const bytes = await reading(name, async (content) => content);
      await withReview([original, name], options, async (engine, document) => {
        const { notices } = await engine.call("import", { document, format, file: { name, bytes } });
        for (const notice of notices) say(notice);
      });
    });
}
