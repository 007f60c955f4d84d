import type { Command } from "commander";
import { pagesOption } from "../options.ts";
import {
  type OutputOptions,
  type ReviewOptions,
  withOutputOptions,
  withReview,
  withReviewOptions,
} from "../with-review.ts";

export function addExport(program: Command): void {
  withOutputOptions(withReviewOptions(program.command("export")))
    .description("write a document's translation, with all corrections, as a document, XLIFF, a table or TMX")
    .argument("<document>", "the original document")
    .requiredOption("-o, --output <file>", "its ending chooses the format: the document's own, .xlf, .docx or .tmx")
    .addOption(pagesOption())
    .action((document: string, options: ReviewOptions & OutputOptions) => withReview([document], options));
}
