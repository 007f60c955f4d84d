import { Command, CommanderError } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { EXIT_CODES, Failure, messageOf } from "../../../shared/errors.ts";
import { addAlign } from "./commands/align.ts";
import { addAnalyse } from "./commands/analyse.ts";
import { openApp } from "./commands/app.ts";
import { addBatch } from "./commands/batch.ts";
import { addCheck } from "./commands/check.ts";
import { addDoctor } from "./commands/doctor.ts";
import { addEntries } from "./commands/entries.ts";
import { addExport } from "./commands/export.ts";
import { addImport } from "./commands/import.ts";
import { addModels } from "./commands/models.ts";
import { addProject } from "./commands/project.ts";
import { addReview } from "./commands/review.ts";
import { addScore } from "./commands/score.ts";
import { addText } from "./commands/text.ts";
import { addTranslate } from "./commands/translate.ts";
import { addWorker } from "./commands/worker.ts";
import { failWithStandardOutput, write } from "./standard-output.ts";
import { say } from "./terminal.ts";

const program = new Command("interline")
  .description(manifest.description)
  .version(manifest.version)
  .configureOutput({ writeOut: write })
  .exitOverride();

for (const add of [
  addTranslate,
  addBatch,
  addWorker,
  addText,
  addCheck,
  addScore,
  addReview,
  addExport,
  addImport,
  addAlign,
  addAnalyse,
  addProject,
  addEntries,
  addModels,
  addDoctor,
])
  add(program);

failWithStandardOutput();

if (process.send) {
  // A launcher that has been killed can pass on no signal.
  const stop = (): void => void (process.emit("SIGTERM", "SIGTERM") || process.exit(EXIT_CODES.interrupted));
  process.on("disconnect", stop).channel?.unref();
  if (!process.connected) stop();
}

try {
  // Left to guess, commander misreads the arguments inside the desktop app's Electron.
  await (process.argv.length > 2 ? program.parseAsync(process.argv) : openApp());
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : EXIT_CODES.usage;
  else {
    const kind = error instanceof Failure ? error.kind : "bug";
    say(`interline: ${kind === "bug" ? "internal error: " : ""}${messageOf(error)}`);
    process.exitCode = EXIT_CODES[kind];
  }
}
process.stdin.destroy();
