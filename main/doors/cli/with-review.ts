import { extname } from "node:path";
import type { Command } from "commander";
import { EXIT_CODES, Failure } from "../../../shared/errors.ts";
import type { ExportFormat } from "../../../shared/exchange.ts";
import type { Bilingual, Device, ReadingPath } from "../../../shared/options.ts";
import type { ReviewApi, ReviewEvent } from "../../../shared/review-api.ts";
import { checkOutputs, writeOutput } from "../../support/files.ts";
import { EngineClient } from "../../support/processes/engine-client.ts";
import { bilingualOption, deviceOption, forceOption, passwordOption, readOption } from "./options.ts";
import { say, showEvent } from "./terminal.ts";
import { supervise } from "./with-engine.ts";

export interface ReviewOptions {
  from?: string;
  to?: string;
  read?: ReadingPath;
  device?: Device;
  password?: string;
}

export interface OutputOptions {
  output?: string;
  bilingual?: Bilingual;
  force?: boolean;
}

export type Engine = EngineClient<ReviewApi, ReviewEvent>;

const OUTPUTS: Record<string, ExportFormat> = { pdf: "pdf", docx: "docx", xlf: "xliff", xliff: "xliff", tmx: "tmx" };

const endingOf = (path: string): string => extname(path).slice(1).toLowerCase();

export function withReviewOptions(command: Command): Command {
  return command
    .option("--to <language>", "the target language (default: as the document was last opened)")
    .option("--from <language>", "the source language (default: detected)")
    .addOption(readOption())
    .addOption(deviceOption())
    .addOption(passwordOption());
}

export const withOutputOptions = (command: Command): Command =>
  command.addOption(bilingualOption()).addOption(forceOption());

/** Opens a document with its stored work, lets `change` act on it, and writes the output if one was asked for. */
export async function withReview(
  inputs: [document: string, ...others: string[]],
  { output, bilingual, force, password, ...settings }: ReviewOptions & OutputOptions,
  change?: (engine: Engine, document: string) => Promise<void>,
): Promise<void> {
  const format = OUTPUTS[endingOf(output ?? "")];
  if (output !== undefined && !format) throw new Failure("exportFormat");
  if (bilingual && format !== "pdf") throw new Failure("bilingualNeedsPdf");
  if (output) await checkOutputs([output], inputs, !!force);
  const done = new Set<number>();
  const pages = { total: 0 };
  const engine: Engine = new EngineClient("review.js", (event) => {
    for (const { number } of event.type === "pages" ? event.pages : [])
      if (!done.has(number) && pages.total > 0)
        showEvent({ type: "progress", done: done.add(number).size, total: pages.total });
  });
  const work = async (): Promise<void> => {
    const { id: document, shapes } = await engine.call("open", {
      source: { path: inputs[0] },
      password,
      settings,
      paused: true,
    });
    pages.total = shapes.length;
    await change?.(engine, document);
    if (!output) return;
    const { bytes, notices, partial, isPrivate } = await engine.call("export", { document, format, bilingual });
    await writeOutput(output, bytes, { isPrivate });
    for (const line of [`Wrote ${output}`, ...notices]) say(line);
    if (partial) process.exitCode = EXIT_CODES.partial;
  };
  await supervise(engine, work(), []);
}
