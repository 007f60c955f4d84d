import { type Command, Option } from "commander";
import { EXIT_CODES, Failure } from "../../../shared/errors.ts";
import type { ExportFormat } from "../../../shared/exchange.ts";
import type { Bilingual, Device, ReadingPath } from "../../../shared/options.ts";
import { DEFAULT_PROJECT } from "../../../shared/projects.ts";
import type { JobOptions, ReviewApi, ReviewEvent } from "../../../shared/review-api.ts";
import { OFFICE_ENDINGS } from "../../formats/office/kinds.ts";
import { DOCUMENT_ENDINGS } from "../../formats/registry.ts";
import { checkOutputs, endingOf, writeOutput } from "../../support/files.ts";
import { filesReadBy } from "../../support/outputs.ts";
import { EngineClient } from "../../support/processes/engine-client.ts";
import {
  bilingualOption,
  deviceOption,
  forceOption,
  passwordOption,
  readOption,
  unreadNoteOption,
  withEngineOptions,
} from "./options.ts";
import { say, showProgress } from "./terminal.ts";
import { supervise } from "./with-engine.ts";
import { ensureProject } from "./with-project.ts";

export interface ReviewOptions {
  from?: string;
  to?: string;
  read?: ReadingPath;
  device?: Device;
  password?: string;
  project?: string;
}

export interface OutputOptions extends JobOptions {
  output?: string;
  as?: "document" | "table";
  bilingual?: Bilingual;
  unreadNote?: string;
  force?: boolean;
}

export type Engine = EngineClient<ReviewApi, ReviewEvent>;

const OUTPUTS: Record<string, ExportFormat> = { docx: "docx", xlf: "xliff", xliff: "xliff", tmx: "tmx" };

export function withReviewOptions(command: Command): Command {
  return command
    .option("--to <language>", "the target language (default: as the document was last opened)")
    .option("--from <language>", "the source language (default: detected)")
    .addOption(readOption())
    .addOption(deviceOption())
    .addOption(passwordOption());
}

export const withOutputOptions = (command: Command): Command =>
  withEngineOptions(command)
    .addOption(
      new Option(
        "--as <kind>",
        "what a .docx holds (default: the document for a Word file, otherwise the bilingual table)",
      ).choices(["document", "table"]),
    )
    .addOption(bilingualOption())
    .addOption(unreadNoteOption())
    .addOption(forceOption());

/** Opens a document with its stored work, lets `change` act on it, and writes the output if one was asked for. */
export async function withReview(
  inputs: [document: string, ...others: string[]],
  {
    output,
    as,
    bilingual,
    unreadNote,
    force,
    password,
    from,
    to,
    read,
    device,
    project,
    ...job
  }: ReviewOptions & OutputOptions,
  change?: (engine: Engine, document: string) => Promise<void>,
): Promise<void> {
  const ending = endingOf(output ?? "");
  if (as && ending !== "docx") throw new Failure("asForWord");
  const isWordDocument =
    ending === "docx" && (as ? as === "document" : OFFICE_ENDINGS.word.includes(endingOf(inputs[0])));
  const format = (!isWordDocument && OUTPUTS[ending]) || (DOCUMENT_ENDINGS.includes(ending) ? "pdf" : undefined);
  if (output !== undefined && !format) throw new Failure("exportFormat");
  if (bilingual && format !== "pdf") throw new Failure("bilingualNeedsPdf");
  if (output) await checkOutputs([output], [...inputs, ...filesReadBy(job)], !!force);
  const done = new Set<number>();
  const pages = { total: 0 };
  const engine: Engine = new EngineClient("review.js", (event) => {
    for (const { number } of event.type === "pages" ? event.pages : [])
      if (!done.has(number) && pages.total > 0) showProgress(done.add(number).size, pages.total);
  });
  const work = async (): Promise<void> => {
    if (project !== undefined) await ensureProject(project);
    const {
      id: document,
      shapes,
      project: found,
    } = await engine.call("open", {
      project,
      source: { path: inputs[0] },
      password,
      settings: { from, to, read, device },
      job,
      paused: true,
    });
    pages.total = shapes.length;
    if (project === undefined && found.id !== DEFAULT_PROJECT)
      say(`The document belongs to the project "${found.name}".`);
    await change?.(engine, document);
    if (!output || !format) return;
    const { bytes, notices, partial, isPrivate } = await engine.call("export", {
      document,
      format,
      bilingual,
      unreadNote,
      ending,
    });
    await writeOutput(output, bytes, { isPrivate });
    for (const line of [`Wrote ${output}`, ...notices]) say(line);
    if (partial) process.exitCode = EXIT_CODES.partial;
  };
  await supervise(engine, work());
}
