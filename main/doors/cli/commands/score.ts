import type { Command } from "commander";
import { EXIT_CODES } from "../../../../shared/errors.ts";
import type { Measures, Scores } from "../../../../shared/report.ts";
import { counted } from "../../../../shared/wording.ts";
import { type ScoreOptions, score } from "../../library/index.ts";
import { forceOption, passwordOption } from "../options.ts";
import { checkStandardOutput, print } from "../standard-output.ts";
import { harmless, say, scoreLine } from "../terminal.ts";
import { inTerminal } from "../with-engine.ts";

function measuresLine({ structure, ssim, ...scores }: Measures): string {
  return [
    scoreLine(scores),
    structure && `Structure-BLEU ${structure.bleu.toFixed(2)} (${structure.paired.toFixed(0)}% paired)`,
    ssim !== undefined && `SSIM ${ssim.toFixed(3)}`,
  ]
    .filter(Boolean)
    .join("  ");
}

function linesOf(scores: Scores): string[] {
  const types = Object.entries(scores.types);
  return [
    ...(scores.files?.map((row) => `${row.file}  ${"error" in row ? `not scored: ${row.error}` : measuresLine(row)}`) ??
      scores.pages.map((page) => `Page ${page.page}  ${page.blank ? "no text" : measuresLine(page)}`)),
    ...(types.length > 1
      ? types.map(([type, own]) => `${counted(own.pages, `${type} page`)}  ${measuresLine(own)}`)
      : []),
    `All pages  ${measuresLine(scores)}`,
    scores.signature,
  ];
}

export function addScore(program: Command): void {
  program
    .command("score")
    .description("score any tool's translation against a reference, page by page")
    .argument("<output>", "a document, a text with form feeds, or a folder of them")
    .argument("<reference>", "the same")
    .option("--to <language>", "the language of both (default: told from the script)")
    .option("--pages <list>", "score only these pages of the output, such as 1-5,9")
    .option("--no-ssim", "do not render the pages, which takes most of the time")
    .option("--report <file>", "write a report, as .html or .json")
    .addOption(passwordOption())
    .addOption(forceOption())
    .option("--json", "print JSON")
    .action(async (output: string, reference: string, { json, ...options }: ScoreOptions & { json?: boolean }) => {
      checkStandardOutput([output, reference]);
      const scores = await score(output, reference, { ...options, ...inTerminal() });
      for (const notice of scores.notices) say(notice);
      print(json ? JSON.stringify(scores, null, 2) : linesOf(scores).map(harmless).join("\n"));
      if (scores.files?.some((file) => "error" in file)) process.exitCode = EXIT_CODES.partial;
    });
}
