import { createInterface } from "node:readline/promises";
import type { Command } from "commander";
import { EXIT_CODES } from "../../../../shared/errors.ts";
import { languageName, languageNamed, parseLanguage } from "../../../../shared/languages.ts";
import type { AddProgress, AddRequest, CompareRequest, Direction, ModelEntry } from "../../../../shared/models.ts";
import { usualQuality } from "../../../../shared/options.ts";
import { counted, formatBytes } from "../../../../shared/wording.ts";
import { EngineClient } from "../../../support/processes/engine-client.ts";
import { deviceOption } from "../options.ts";
import { print } from "../standard-output.ts";
import { say } from "../terminal.ts";
import { type Engine, interruption, supervise } from "../with-engine.ts";

const BAR_WIDTH = 30;
const LONGEST_LIST = 6;
const PURPOSES: Partial<Record<ModelEntry["kind"], string>> = {
  reader: "reads scans, also in zh and ja",
  fonts: "fonts",
  scoring: "BLEU in Japanese",
};

export function table(rows: string[][]): string {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column]))
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}

function shortly({ from, to }: Direction): string {
  return from.length > LONGEST_LIST && String(from) === String(to)
    ? `among ${from.length} languages`
    : `${from} → ${to}`;
}

export function modelTable(entries: ModelEntry[], language?: string): string {
  const rows = entries.map(({ name, kind, directions, bytes, licence, scores, state, isRemote }) => {
    const score = scores.find(({ from, to }) => from === language || to === language) ?? scores[0];
    return [
      name,
      isRemote ? "remote" : state.replace("available", ""),
      PURPOSES[kind] ?? directions.map(shortly).join("; "),
      bytes > 0 ? formatBytes(bytes) : "",
      licence,
      score ? `${score.bleu.toFixed(1)} ${score.from}-${score.to}, ${score.testSet}` : "",
    ];
  });
  return table([["NAME", "STATE", "LANGUAGES", "SIZE", "LICENCE", "PUBLISHED BLEU"], ...rows]);
}

async function list(tag: string | undefined, options: { installed?: boolean; json?: boolean }): Promise<void> {
  const language = tag === undefined ? undefined : parseLanguage(languageNamed(tag) ?? tag);
  const serves = ({ name, kind, directions }: ModelEntry): boolean =>
    !language ||
    name.startsWith(`fonts-${language}`) ||
    (kind === "reader" && ["zh", "ja"].includes(language)) ||
    (kind === "scoring" && language === "ja") ||
    directions.some(({ from, to }) => [...from, ...to].includes(language));
  const entries = (await import("../../../engines/models/list.ts"))
    .listModels()
    .filter((entry) => serves(entry) && (!options.installed || ["embedded", "installed"].includes(entry.state)));
  if (!options.json && language && entries.length === 0)
    return say(`No model for ${languageName(language)} is installed.`);
  print(options.json ? JSON.stringify(entries, null, 2) : modelTable(entries, language));
}

/** A bar on a terminal, and elsewhere a line for each tenth. */
function progressShower(): (progress: AddProgress) => void {
  let shown = "";
  return ({ name, done, total, isMeasuring }) => {
    if (isMeasuring) return say(`${name}: measuring its speed`);
    const filled = Math.round((BAR_WIDTH * done) / total);
    const amount = `${name}: ${Math.floor((100 * done) / total)}% of ${formatBytes(total)}`;
    const tenth = `${name} ${Math.floor((10 * done) / total)}`;
    if (process.stderr.isTTY)
      process.stderr.write(`\r\x1b[K${"█".repeat(filled)}${"░".repeat(BAR_WIDTH - filled)} ${amount}`);
    else if (tenth !== shown) say(amount);
    shown = tenth;
  };
}

/** Says what `best` stands for, and asks first where there is someone to ask. */
async function agreedBest(isAgreed = false): Promise<string | undefined> {
  const { requireBest } = await import("../../../engines/models/best.ts");
  const { name, bytes, licence, gpu, secondsPerPage } = await requireBest();
  say(`The best for this machine is ${name}: ${formatBytes(bytes)}, licence ${licence}.`);
  say(`Expect roughly ${secondsPerPage} s a page on ${gpu ?? "the CPU"}.`);
  if (isAgreed || !process.stdin.isTTY) return name;
  using terminal = createInterface({ input: process.stdin, output: process.stderr });
  return /^(?:y|$)/i.test(await terminal.question("Download it? [Y/n] ").catch(() => "no")) ? name : undefined;
}

function sayInstalled({ name, directions, licence, kind, source, secondsPerPage, isRemote }: ModelEntry): void {
  const facts = [...directions.map(shortly), kind === "server" ? source : `licence: ${licence}`];
  say(`${name} is installed (${facts.join("; ")})`);
  if (isRemote) say(`It is on another machine, and gets text only with: --model ${name}`);
  if (secondsPerPage !== undefined)
    say(`It takes ${secondsPerPage} s a page, so the default is --quality ${usualQuality(secondsPerPage)}.`);
}

async function add(
  models: string[],
  { yes, ...languages }: Omit<AddRequest, "model"> & { yes?: boolean },
): Promise<void> {
  const [{ addModel }, { listModels }] = await Promise.all([
    import("../../../engines/models/add.ts"),
    import("../../../engines/models/list.ts"),
  ]);
  const { downloadNews } = await import("../../../support/network/request.ts");
  downloadNews.on("waiting", (host, seconds) => say(`${host} is busy, and asks to wait ${seconds} s.`));
  const stop = new AbortController();
  interruption().catch(() => stop.abort());
  const onProgress = /^(?:1|on|yes|true)$/i.test(process.env.HF_HUB_DISABLE_PROGRESS_BARS ?? "")
    ? undefined
    : progressShower();
  for (const asked of models) {
    const model = asked.toLowerCase() === "best" ? await agreedBest(yes) : asked;
    if (model === undefined) continue;
    const names = await addModel({ ...languages, model }, { signal: stop.signal, onProgress });
    const entries = listModels().filter(({ name }) => names.includes(name));
    if (entries.length === 0) say(`Nothing more is needed for ${model}.`);
    entries.forEach(sayInstalled);
  }
}

async function remove(names: string[]): Promise<void> {
  const { removeModel } = await import("../../../engines/models/add.ts");
  for (const name of names) say(`Removed ${await removeModel(name)}`);
}

async function compare(request: CompareRequest & { json?: boolean }): Promise<void> {
  const engine: Engine = new EngineClient("engine.js", (event) => event.type === "notice" && say(event.text));
  const work = async (): Promise<void> => {
    const comparison = await engine.call("compareModels", request);
    const { from, to, words, signature, results } = comparison;
    const rows = results.flatMap((result) =>
      "error" in result
        ? []
        : [[result.model, result.bleu.toFixed(1), result.chrf.toFixed(1), result.wordsPerSecond.toFixed(0)]],
    );
    say(`${languageName(from)} to ${languageName(to)}, ${counted(words, "word")}. ${signature}`);
    print(request.json ? JSON.stringify(comparison, null, 2) : table([["MODEL", "BLEU", "chrF", "WORDS/S"], ...rows]));
    for (const result of results) if ("error" in result) say(`${result.model} failed: ${result.error}`);
    if (rows.length < results.length) process.exitCode = EXIT_CODES.partial;
  };
  await supervise(engine, work());
}

export function addModels(program: Command): void {
  const models = program
    .command("models")
    .description("list, add and remove models, for better translations and more languages");
  models
    .command("list", { isDefault: true })
    .description("show the installed models and those on offer, without using the network")
    .argument("[language]", "only those for this language")
    .option("--installed", "only the installed ones")
    .option("--json", "print JSON")
    .action(list);
  models
    .command("add")
    .description("download models from Hugging Face, copy them from files, or keep a server's address")
    .argument(
      "<model...>",
      "best, a language, a pair such as nl-en, a name from the list, a repository, a path or a URL",
    )
    .option("--yes", "do not ask before downloading the best model")
    .option("--from <languages>", "what the model translates from, if its files do not say")
    .option("--to <languages>", "what it translates into")
    .action(add);
  models
    .command("compare")
    .description("score every installed model on a text of your own, and time it")
    .argument("<source>", "a document, or text with one sentence a line")
    .argument("<reference>", "its translation, in the same form")
    .option("--from <language>", "the source language (default: detected)")
    .option("--to <language>", "the target language (default: detected)")
    .option("--model <name|path|url>", "try this one too; may be repeated", (name, names: string[] = []) => [
      ...names,
      name,
    ])
    .addOption(deviceOption().default("auto"))
    .option("--json", "print JSON")
    .action((source: string, reference: string, options) => compare({ ...options, source, reference }));
  models.command("remove").description("delete added models").argument("<name...>").action(remove);
}
