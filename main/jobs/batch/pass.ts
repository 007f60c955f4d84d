import { join, relative } from "node:path";
import pLimit from "p-limit";
import type { BatchEvent, BatchFile, BatchOptions, Summary } from "../../../shared/batch.ts";
import { Failure, type FailureKind } from "../../../shared/errors.ts";
import { pairOf, parseLanguage } from "../../../shared/languages.ts";
import { imageFormatOf } from "../../formats/pdf/open/image-formats.ts";
import { type Aids, loadAids } from "../../resources/aids.ts";
import { sum } from "../../support/lists.ts";
import { filesReadBy } from "../../support/outputs.ts";
import { Conversion, type Surroundings } from "./conversion.ts";
import { type Input, identityOf, type Listing, statOf } from "./inputs.ts";
import { extrasFor, type Runner } from "./job.ts";
import { OutputFolder } from "./output-folder.ts";
import { Gauge } from "./progress.ts";
import { referencesAmong } from "./references.ts";
import { type Settings, settingsOf } from "./settings.ts";
import { writeSummary } from "./summary.ts";

/** What lasts from one pass over the input folder to the next. */
export interface BatchContext {
  /** With real paths for the folders. */
  options: BatchOptions;
  listen(event: BatchEvent): void;
  signal: AbortSignal;
  /** The stamp of its project. It is taken once, so that a watch does not redo the folder after each confirmed sentence. */
  library?: string;
  /** Starts it when first asked, with no more engines than these. */
  runner(mostEngines: number): Promise<Runner>;
  /** Files that failed by their own fault, so that watching does not try them over and over. */
  hopeless: Map<string, Failure>;
}

export interface Found extends Listing {
  references: Input[];
  truths: Input[];
}

const OWN_FAULTS: FailureKind[] = ["unreadable", "password", "limit", "bug"];
const PROGRESS_MS = 500;
const ASSESSED_AT_ONCE = 16;

/** Gives each input its output's name. Those that have one from an earlier run choose first. */
async function nameOutputs(inputs: Input[], root: string, folder: OutputFolder, settings: Settings) {
  const wanted = ({ name }: Input): string =>
    settings.options.bilingual && imageFormatOf(name) ? `${name}.pdf` : name;
  const isOwner = (input: Input, name: string): boolean =>
    folder.ledger.get("entries", name)?.input === join(root, input.name);
  const mayTake = async (input: Input, name: string): Promise<boolean> => {
    const entry = folder.ledger.get("entries", name);
    if (!entry || isOwner(input, name)) return true;
    const owner = await statOf(entry.input);
    if (!owner || identityOf(owner) === input.identity) return true;
    return !!input.identity && entry.content === (await folder.ledger.digest(input.path).catch(() => undefined));
  };
  const names = new Map<Input, string>();
  for (const input of [...inputs.filter((each) => isOwner(each, wanted(each))), ...inputs])
    if (!names.has(input))
      names.set(
        input,
        await folder.claim(wanted(input), (name) => mayTake(input, name), extrasFor(input.name, settings.extras)),
      );
  return inputs.map((input) => ({ input, name: names.get(input) as string }));
}

async function convertAll(run: BatchContext, conversions: Conversion[], settings: Settings): Promise<void> {
  const { listen, signal, hopeless } = run;
  const files = conversions.map(({ file }) => file);
  const work = conversions.filter(({ file }) => file.state === "waiting");
  const skipped = run.options.references ? conversions.filter(({ file }) => file.segments !== undefined) : [];
  const gauge = new Gauge(
    files,
    work.map(({ file, input }) => ({ file, bytes: input.bytes })),
  );
  const showProgress = (): void => listen({ type: "progress", progress: gauge.read() });
  // Where one file is most of the work, it is better served by few engines with many cores each.
  const sizes = (work.length > 0 ? work : skipped).map(({ input }) => input.bytes + 1).sort((a, b) => b - a);
  const engines = Math.round(sum(sizes) / sizes[0]);
  const runner = () => run.runner(engines);
  const limit = pLimit(work.length > 0 ? (await runner()).capacity : ASSESSED_AT_ONCE);

  const convert = async (conversion: Conversion): Promise<void> => {
    const key = [conversion.input.name, conversion.input.stamp, settings.digest, await settings.model()].join("\n");
    try {
      if (hopeless.has(key)) throw hopeless.get(key);
      await conversion.translate(await runner());
      await conversion.score(runner);
    } catch (error) {
      if (error instanceof Failure && OWN_FAULTS.includes(error.kind)) hopeless.set(key, error);
      conversion.fail(error);
    }
  };
  showProgress();
  const clock = setInterval(showProgress, Math.max(PROGRESS_MS, files.length / 10));
  // The largest go first, so that the run does not end with one long file on one engine.
  await Promise.all([
    limit.map(
      work.toSorted((a, b) => b.input.bytes - a.input.bytes),
      async (conversion) => signal.aborted || convert(conversion),
    ),
    limit.map(skipped, async (conversion) => signal.aborted || conversion.score(runner)),
  ]).finally(() => clearInterval(clock));
  showProgress();
}

/** What was taken from the glossary depends on the source language, which may only now be known. */
async function tellOfGlossary({ options: { glossary, to }, listen }: BatchContext, files: BatchFile[]): Promise<void> {
  for (const from of new Set(files.flatMap((file) => (glossary && file.from) || []))) {
    const { notice } = await loadAids({ glossary }, pairOf(parseLanguage(from), to)).catch((): Aids => ({}));
    if (notice) listen({ type: "notice", text: notice });
  }
}

/** Brings the output folder up to date with the listed files, holding it against other runs meanwhile. */
export async function pass(run: BatchContext, { inputs, ignored, references, truths }: Found): Promise<Summary> {
  const { options, listen, signal } = run;
  const started = new Date();
  const settings = await settingsOf(options);
  const folder = await OutputFolder.open(options.output, signal, () =>
    listen({ type: "notice", text: `Waiting for another run that is writing to ${options.output}` }),
  );
  let conversions: Conversion[] = [];
  let announced = false;
  let finished = false;
  try {
    const around: Surroundings = {
      folder,
      settings,
      force: !!options.force,
      library: run.library,
      references: referencesAmong(references),
      truths: referencesAmong(truths),
      onChange: (file) => announced && listen({ type: "file", file: { ...file } }),
    };
    const aids = await Promise.all(filesReadBy(options).map(statOf));
    folder.protect(options.input, [
      ...[...inputs, ...references, ...truths].map(({ identity }) => identity),
      ...aids.map((aid) => aid && identityOf(aid)),
    ]);
    if (options.report) await folder.check([relative(options.output, options.report)], options.force);
    conversions = (await nameOutputs(inputs, options.input, folder, settings)).map(
      ({ input, name }) => new Conversion(input, join(options.input, input.name), name, around),
    );
    await pLimit(ASSESSED_AT_ONCE).map(
      conversions,
      async (conversion) => signal.aborted || conversion.assess().catch((error) => conversion.fail(error)),
    );
    const files: BatchFile[] = conversions.map(({ file }) => file);
    listen({ type: "files", files: structuredClone(files) });
    announced = true;
    if (!signal.aborted) await convertAll(run, conversions, settings);
    await tellOfGlossary(run, files);
    finished = !signal.aborted;
    const summary = await writeSummary(folder, options, { files, ignored, started, interrupted: !finished });
    listen({ type: "summary", summary });
    return summary;
  } finally {
    const blocked = conversions.filter(({ file }) => file.error?.kind === "unwritable");
    await folder.close((journal) => !finished || blocked.some((conversion) => conversion.journal === journal));
  }
}
