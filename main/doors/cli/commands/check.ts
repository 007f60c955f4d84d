import type { Command } from "commander";
import { counted } from "../../../../shared/wording.ts";
import { type CheckOptions, check } from "../../library/index.ts";
import { deviceOption, forceOption } from "../options.ts";
import { checkStandardOutput, print } from "../standard-output.ts";
import { harmless, say } from "../terminal.ts";
import { inTerminal } from "../with-engine.ts";

export function addCheck(program: Command): void {
  program
    .command("check")
    .description("check anyone's translation for lost facts and likely errors")
    .argument("<file>", "XLIFF, TMX, or a .tsv of two columns with no header and no quoting")
    .option("--from <language>", "the source language (default: as the file says, or detected)")
    .option("--to <language>", "the target language (default: as the file says, or detected)")
    .option("--glossary <file>", "terms to check for, as CSV, TSV, .xlsx or TBX")
    .option("--report <file>", "write a report, as .html or .json")
    .option("--json", "print every segment as JSON")
    .addOption(deviceOption())
    .addOption(forceOption())
    .action(async (file: string, { json, ...options }: CheckOptions & { json?: boolean }) => {
      checkStandardOutput([file]);
      const checked = await check(file, { ...options, ...inTerminal() });
      const { segments, notices } = checked;
      const lines = segments.flatMap(({ source, target, problems }, index) =>
        problems.length > 0
          ? [`${index + 1}  ${source}`, `    ${target}`, ...problems.map(({ text }) => `    ! ${text}`)]
          : [],
      );
      if (json) print(JSON.stringify(checked, null, 2));
      else if (lines.length > 0) print(lines.map(harmless).join("\n"));
      for (const notice of notices) say(notice);
      say(
        `${segments.filter(({ flags }) => flags.length > 0).length} of ${counted(segments.length, "segment")} flagged`,
      );
    });
}
