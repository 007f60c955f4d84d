import {
  type BatchEvent,
  type BatchFile,
  type BatchOptions,
  type BatchProgress,
  FILE_STATES,
  remarksOf,
  STATE_NAMES,
  type Summary,
  spokenTime,
} from "../../../shared/batch.ts";
import { EXIT_CODES, Failure } from "../../../shared/errors.ts";
import { languageName } from "../../../shared/languages.ts";
import { counted } from "../../../shared/wording.ts";
import { runBatch } from "../../jobs/batch/run-batch.ts";
import { print } from "./standard-output.ts";
import { say, scoreLine } from "./terminal.ts";
import { interruptionSignal } from "./with-engine.ts";

const BAR_WIDTH = 20;
/** Between lines of progress in a log. */
const LOG_EVERY_MS = 30_000;

function progressLine({ files, pages, secondsLeft }: BatchProgress): string {
  const left = secondsLeft === undefined ? "" : `, about ${spokenTime(secondsLeft)} left`;
  return `${files.done}/${files.total} files, ${pages.done}/${pages.exact ? "" : "~"}${pages.total} pages${left}`;
}

function showSummary({ counts, score, seconds, files, paths }: Summary): void {
  const states = FILE_STATES.filter((state) => counts[state] > 0).map(
    (state) => `${counts[state]} ${STATE_NAMES[state]}`,
  );
  say(`${counted(files.length, "file")} in ${spokenTime(seconds)}${states.length > 0 ? `: ${states.join(", ")}` : ""}`);
  say(`Summary: ${paths.html}`);
  if (score) print(`${scoreLine(score)}  over ${counted(score.files, "file")}`);
}

function terminal(): (event: BatchEvent) => void {
  const said = new Map<string, Set<string>>();
  let logged = performance.now();
  const showFile = (file: BatchFile): void => {
    const isNew = file.state === "translated" || file.state === "partial";
    // The run that translated it has made the other remarks.
    const remarks = remarksOf(file.state === "skipped" ? { ...file, notices: [], score: undefined } : file);
    const lines = [
      ...(isNew ? [`${counted(file.pages ?? 0, "page")} from ${languageName(file.from ?? "und")}`] : []),
      ...remarks,
    ];
    for (const line of lines) if (!said.get(file.name)?.has(line)) say(`${file.name}: ${line}`);
    said.set(file.name, new Set(lines));
  };
  return (event) => {
    if (event.type === "notice") say(event.text);
    else if (event.type === "summary") showSummary(event.summary);
    else if (event.type === "file") showFile(event.file);
    else if (event.type === "files") for (const file of event.files) showFile(file);
    else if (process.stderr.isTTY) {
      const filled = Math.round((BAR_WIDTH * event.progress.pages.done) / Math.max(1, event.progress.pages.total));
      const line = `${"█".repeat(filled)}${"░".repeat(BAR_WIDTH - filled)} ${progressLine(event.progress)}`;
      process.stderr.write(`\r\x1b[K${line.slice(0, (process.stderr.columns || 80) - 1)}`);
    } else if (performance.now() - logged > LOG_EVERY_MS) {
      logged = performance.now();
      say(progressLine(event.progress));
    }
  };
}

export async function runInTerminal(options: BatchOptions): Promise<void> {
  const signal = interruptionSignal();
  if (options.watch) say(`Watching ${options.input}; stop with Ctrl+C`);
  const { counts, files } = await runBatch(options, terminal(), signal);
  if (signal.aborted) throw new Failure("batchInterrupted");
  if (counts.failed + counts.partial > 0 || files.some(({ unscored }) => unscored))
    process.exitCode = EXIT_CODES.partial;
}
