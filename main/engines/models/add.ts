import { createReadStream, createWriteStream, existsSync, statSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { Failure } from "../../../shared/errors.ts";
import { languageOf, pairOf, parseLanguage } from "../../../shared/languages.ts";
import type { AddProgress, AddRequest, Direction } from "../../../shared/models.ts";
import { addFonts, packIn, removeFonts } from "../../formats/pdf/fonts/install.ts";
import { FONT_PACKS, type FontPack, isInstalled, missingFonts } from "../../formats/pdf/fonts/packs.ts";
import { dataFolder } from "../../support/folders.ts";
import { sum } from "../../support/lists.ts";
import { readArchitecture } from "../neural/inference/model-config.ts";
import { filesOf, isIn, notAModel } from "../neural/inference/model-files.ts";
import { offerNamed } from "./catalogue.ts";
import { bytesHere, download } from "./download.ts";
import { cachedSnapshot, type HubFile, isOffline, listFiles } from "./hub.ts";
import { filesIn, nameOf } from "./inspect.ts";
import { downloadsFolder, EMBEDDED, installedAs, modelsFolder, namesIn } from "./installed.ts";
import { offersToImprove } from "./routes.ts";
import { PAPERS, Staging } from "./staging.ts";

export interface Adding {
  signal?: AbortSignal;
  onProgress?(progress: AddProgress): void;
}

/** A graph must stay under 2 GB, and a larger ZIP archive has another format. */
const LARGEST_FILE = 4e9;
const PROGRESS_MS = 100;

type Tell = (done: number, total: number) => void;

function requireSize(source: string, sizes: number[]): void {
  if (sizes.some((size) => size > LARGEST_FILE))
    throw new Failure("modelTooLarge", { source, size: sum(sizes), most: LARGEST_FILE });
}

async function copyModel(from: string, staging: Staging, signal: AbortSignal, tell: Tell): Promise<void> {
  await staging.discard();
  const files = [...filesIn(from), ...PAPERS.filter(isIn(from))];
  const sizes = files.map((file) => statSync(join(from, file)).size);
  requireSize(from, sizes);
  let done = 0;
  for (const file of files) {
    await mkdir(dirname(join(staging.folder, file)), { recursive: true });
    if (done === 0) await staging.requireRoom(sum(sizes));
    const input = createReadStream(join(from, file), { highWaterMark: 2 ** 20 });
    const copied = pipeline(input, createWriteStream(join(staging.folder, file), { flush: true }), { signal });
    input.on("data", ({ length }) => {
      done += length;
      tell(done, sum(sizes));
    });
    await copied;
  }
}

async function fetchModel(repository: string, staging: Staging, signal: AbortSignal, tell: Tell): Promise<void> {
  if (isOffline()) {
    const snapshot = cachedSnapshot(repository);
    if (snapshot) return copyModel(snapshot, staging, signal, tell);
    throw new Failure("cannotGet", { name: repository, cause: new Failure("hubOffline") });
  }
  const listed = new Map((await listFiles(repository, signal)).map((file) => [file.path, file]));
  const config = listed.get("config.json");
  if (!config) throw notAModel(repository, "modelLacksFile", { file: "config.json" });
  await download(repository, config, staging.folder, { signal, count: () => undefined });
  const needed = filesOf(readArchitecture(staging.folder).family, (file) => listed.has(file), repository);
  const files = [...PAPERS, ...needed].flatMap((path): HubFile | [] => listed.get(path) ?? []);
  const sizes = files.map(({ size }) => size);
  requireSize(repository, sizes);
  await staging.requireRoom(sum(files.map((file) => file.size - bytesHere(staging.folder, file))));
  for (const [index, file] of files.entries()) {
    const count = (bytes: number): void => tell(sum(sizes.slice(0, index)) + bytes, sum(sizes));
    count(bytesHere(staging.folder, file));
    await download(repository, file, staging.folder, { signal, count });
    count(file.size);
  }
}

async function install(
  source: string,
  isFolder: boolean,
  given: Direction | undefined,
  adding: Required<Adding>,
): Promise<string> {
  const own = nameOf(source)
    .replace(/[^\p{L}\p{N}._+-]+/gu, "-")
    .replace(/^[.-]+/, "");
  const name = offerNamed(own)?.name ?? (own && own !== EMBEDDED.name ? own : "own-model");
  const present = installedAs(name);
  if (present?.source === source && !isFolder && !given) return name;
  if (present && present.source !== source)
    throw new Failure("modelNameTaken", { model: name, source: `${present.source}` });
  using staging = await Staging.open(name);
  let told = -Infinity;
  const tell: Tell = (done, total) => {
    if (done < total && performance.now() - told < PROGRESS_MS) return;
    told = performance.now();
    adding.onProgress({ name, done, total });
  };
  try {
    await (isFolder ? copyModel : fetchModel)(source, staging, adding.signal, tell);
    adding.signal.throwIfAborted();
    await staging.install(source, given);
    return name;
  } catch (error) {
    const isUnusable = error instanceof Failure && (error.code === "notAModel" || error.kind === "limit");
    if (isFolder || isUnusable || namesIn(staging.folder).length === 0) await staging.discard();
    // The user knows the model by its source, not by the folder that it was checked in.
    throw error instanceof Failure && error.code === "notAModel"
      ? new Failure("notAModel", { place: source, cause: error.data.parameters.cause })
      : error;
  }
}

async function add({ model, from, to }: AddRequest, adding: Required<Adding>): Promise<string[]> {
  const fonts = async (pack: FontPack | undefined, folder?: string): Promise<string[]> => {
    if (!pack) return [];
    const onProgress: Tell = (done, total) => adding.onProgress({ name: pack.name, done, total });
    await addFonts(pack, { signal: adding.signal, onProgress, folder });
    return [pack.name];
  };
  if (!from !== !to) throw new Failure("halfAPair");
  const given =
    from && to ? { from: from.split(",").map(parseLanguage), to: to.split(",").map(parseLanguage) } : undefined;
  if (existsSync(model) && packIn(model)) return fonts(packIn(model), model);
  if (existsSync(join(model, "config.json"))) return [await install(resolve(model), true, given, adding)];
  if (model === EMBEDDED.name) return [model];
  const pack = FONT_PACKS.find(({ name }) => name === model.toLowerCase());
  if (pack) return fonts(pack);

  const [, source = "", target = ""] = /^([a-z]{2,3})-([a-z]{2,3}(?:[-_]\w+)*)$/i.exec(model) ?? [];
  const isPair = languageOf(source) && languageOf(target);
  const offer = model.includes("/") ? undefined : offerNamed(model);
  if (!isPair && !offer && (existsSync(model) || !/^\w[\w.-]*\/\w[\w.-]*$/.test(model)))
    throw existsSync(model)
      ? notAModel(model, "modelLacksFile", { file: "config.json" })
      : notAModel(model, "notOffered");
  const repositories = isPair
    ? offersToImprove(pairOf(parseLanguage(source), target)).map(({ repository }) => repository)
    : [offer?.repository ?? model];
  const names: string[] = [];
  for (const repository of repositories) names.push(await install(repository, false, given, adding));
  // A model for a single language brings its fonts. One for many leaves that to the first job that needs them.
  const [only, ...others] = isPair ? [target] : (installedAs(names[0])?.directions.flatMap(({ to }) => to) ?? []);
  return [...names, ...(only && others.length === 0 && !isOffline() ? await fonts(missingFonts(only)) : [])];
}

function asFailure(error: unknown): never {
  if (error instanceof Failure || !(error as NodeJS.ErrnoException).syscall) throw error;
  throw new Failure("cannotKeepModels", { folder: dataFolder(), cause: error });
}

/** Returns the names of what it has installed. This is the only thing that ever asks Hugging Face. */
export function addModel(
  request: AddRequest,
  { signal = new AbortController().signal, onProgress = () => undefined }: Adding = {},
): Promise<string[]> {
  return add(request, { signal, onProgress }).catch((error) => {
    if (signal.aborted) throw new Failure("interrupted");
    return asFailure(error);
  });
}

/** Removes a model with its prepared graphs, a font pack, or what a download has brought so far. */
export async function removeModel(wanted: string): Promise<string> {
  if (wanted === EMBEDDED.name) throw new Failure("embeddedStays");
  const pack = FONT_PACKS.find((other) => other.name === wanted.toLowerCase() && isInstalled(other));
  if (pack) return removeFonts(pack).then(() => pack.name, asFailure);
  const names = [modelsFolder(), downloadsFolder()].flatMap(namesIn).filter((name) => !name.startsWith("."));
  const name = installedAs(wanted)?.name ?? names.find((other) => other.toLowerCase() === wanted.toLowerCase());
  if (!name) throw new Failure("nothingToRemove", { model: wanted });
  using staging = await Staging.open(name).catch(asFailure);
  await Promise.all([staging.uninstall(), staging.discard()]).catch(asFailure);
  return name;
}
