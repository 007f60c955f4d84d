import { rmSync } from "node:fs";
import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { EXIT_CODES, Failure, messageOf } from "../../shared/errors.ts";
import {
  BILINGUAL_WAYS,
  DEVICES,
  READING_PATHS,
  type TextOptions,
  type TranslateOptions,
} from "../../shared/options.ts";
import { EngineClient } from "../jobs/engine-client.ts";
import { temporarySibling } from "../support/atomic-write.ts";
import { say, scoreLine, showEvent, showReport } from "./terminal.ts";
import { translateLines } from "./text-command.ts";

const WIDEST_BEAM = 16;

function parseBeam(text: string): number {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= WIDEST_BEAM) return Number(text);
  throw new InvalidArgumentError(`It takes a whole number from 1 to ${WIDEST_BEAM}.`);
}

/** Runs a command with an engine, and leaves neither that nor a half-written output behind. */
async function withEngine(
  use: (engine: EngineClient) => Promise<void>,
  outputs: (string | undefined)[] = [],
): Promise<void> {
  const engine = new EngineClient(showEvent);
  const interrupted = new Promise((_, reject) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"])
      process.on(signal, () => reject(new Failure("interrupted", "interrupted")));
  });
  try {
    await Promise.race([use(engine), interrupted]);
  } finally {
    await engine.stop();
    await Promise.allSettled(
      outputs.map(async (path) => path && rmSync(temporarySibling(path, engine.pid), { force: true })),
    );
  }
}

function withTextOptions(command: Command): Command {
  return command
    .requiredOption("--to <language>", "the target language: en, de, fr or ro")
    .option("--from <language>", "the source language (default: detected)")
    .option("--model <name|folder>", "the model (default: embedded)")
    .addOption(new Option("--device <device>", "where the model runs").choices(DEVICES).default("auto"))
    .option("--beam <width>", "translations to weigh at once; wider is slower and a little better", parseBeam, 1);
}

const program = new Command("interline").description(manifest.description).version(manifest.version).exitOverride();

withTextOptions(program.command("translate"))
  .description("translate a PDF or an image")
  .argument("<input>", "a PDF, PNG, JPEG, WebP or TIFF")
  .requiredOption("-o, --output <file>", "the translation; its ending chooses the format")
  .option("--pages <list>", "translate only these pages, such as 1-5,9")
  .addOption(
    new Option("--read <path>", "read the text layer, the pixels, or whichever is sound")
      .choices(READING_PATHS)
      .default("auto"),
  )
  .addOption(new Option("--bilingual <way>", "keep the original beside or before each page").choices(BILINGUAL_WAYS))
  .option("--password <password>", "the password of an encrypted PDF")
  .option("--reference <pdf>", "score the output against this translation")
  .option("--report <file.json>", "write the flags and scores, page by page")
  .option("--text <file>", "also write the translation as plain text")
  .option("--mask <file>", "also write where an image has text, as PNG or TIFF")
  .option("--force", "replace existing outputs")
  .action((input: string, options: Omit<TranslateOptions, "input">) =>
    withEngine(
      async (engine) => {
        const report = await engine.call("translate", { ...options, input });
        showReport(report, options.output);
        if (report.pages.some(({ error }) => error)) process.exitCode = EXIT_CODES.partial;
      },
      [options.output, options.report, options.text, options.mask],
    ),
  );

withTextOptions(program.command("text"))
  .description("translate lines from standard input to standard output")
  .action((options: TextOptions) => withEngine((engine) => translateLines(engine, options)));

program
  .command("score")
  .description("score a translated PDF against a reference, page by page")
  .argument("<output>")
  .argument("<reference>")
  .option("--password <password>", "the password of an encrypted PDF")
  .option("--json", "print JSON")
  .action((output: string, reference: string, { json, password }: { json?: boolean; password?: string }) =>
    withEngine(async (engine) => {
      const scores = await engine.call("score", { output, reference, password });
      const table = [
        ...scores.pages.map((page) => `Page ${page.page}  ${scoreLine(page)}`),
        `All pages  ${scoreLine(scores)}`,
        scores.signature,
      ];
      console.log(json ? JSON.stringify(scores, null, 2) : table.join("\n"));
    }),
  );

// A reader such as `head` may stop listening early.
process.stdout.on("error", () => process.exit());

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : EXIT_CODES.usage;
  else {
    const kind = error instanceof Failure ? error.kind : "bug";
    say(`interline: ${kind === "bug" ? "internal error: " : ""}${messageOf(error)}`);
    process.exitCode = EXIT_CODES[kind];
  }
}
process.stdin.destroy();
