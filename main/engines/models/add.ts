import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { Failure } from "../../../shared/errors.ts";
import { type LanguagePair, languageNamed, languageOf, pairOf, parseLanguage } from "../../../shared/languages.ts";
import type { AddProgress, AddRequest } from "../../../shared/models.ts";
import { missingFonts } from "../../formats/pdf/fonts/packs.ts";
import { dataFolder } from "../../support/folders.ts";
import { addPack, holdsPack, removePack } from "../../support/packs/install.ts";
import { isInstalled, type Pack } from "../../support/packs/pack.ts";
import { hasBinaries, isGguf, LLAMA_CPP } from "../llm/gguf/binaries.ts";
import { isServer } from "../llm/server/address.ts";
import { notAModel } from "../neural/inference/model-files.ts";
import { addBinaries, removeBinaries } from "./add-binaries.ts";
import { addGguf, addServer } from "./add-llm.ts";
import { addNeural } from "./add-neural.ts";
import { addReader, holdsReader } from "./add-reader.ts";
import { requireBest } from "./best.ts";
import { offerNamed } from "./catalogue.ts";
import { isOffline } from "./hub.ts";
import { nameOf } from "./inspect.ts";
import {
  downloadsFolder,
  EMBEDDED,
  installedAs,
  installedReader,
  modelNameFor,
  modelsFolder,
  namesIn,
} from "./installed.ts";
import { llmOfferNamed } from "./llm-catalogue.ts";
import { type Addition, hubSource, localSource } from "./model-source.ts";
import { PACKS, packNamed } from "./packs.ts";
import { READER } from "./reader-files.ts";
import { offersToImprove } from "./routes.ts";
import { Staging } from "./staging.ts";

export interface Adding {
  signal?: AbortSignal;
  onProgress?(progress: AddProgress): void;
}

const PROGRESS_MS = 100;
/** After a colon comes the quantisation of a GGUF model, as llama.cpp and Ollama write it. */
const REPOSITORY = /^\w[\w.-]*\/\w[\w.-]*(?::[\w.-]+)?$/;

async function install(addition: Addition, isLocal: boolean): Promise<string> {
  const { origin, given, signal } = addition;
  const own = modelNameFor(nameOf(origin).replace(/[.-]gguf(?=:|$)/i, ""));
  const name = (offerNamed(own) ?? llmOfferNamed(own))?.name ?? own;
  const present = installedAs(name);
  if (present && present.source !== origin)
    throw new Failure("modelNameTaken", { model: name, source: `${present.source}` });
  if (present && !isLocal && !given) {
    if (present.kind === "gguf") await addBinaries(addition);
    return name;
  }
  using staging = await Staging.open(name);
  try {
    const source = isLocal ? localSource(origin) : await hubSource(origin.split(":")[0], signal);
    const isLlm = source.files.some(isGguf) && (!source.has("config.json") || /gguf/i.test(nameOf(origin)));
    await (isLlm ? addGguf : addNeural)(source, staging, addition);
    return name;
  } catch (error) {
    const isUnusable = error instanceof Failure && (error.code === "notAModel" || error.kind === "limit");
    if (isLocal || isUnusable || namesIn(staging.folder).length === 0) await staging.discard();
    // The user knows the model by its source, not by the folder that it was checked in.
    throw error instanceof Failure && error.code === "notAModel"
      ? new Failure("notAModel", { place: origin, cause: error.data.parameters.cause })
      : error;
  }
}

/** A pair such as nl-de, or both ways between English and a language. */
function pairsNamed(name: string): LanguagePair[] | undefined {
  const [, source = "", target = ""] = /^([a-z]{2,3})-([a-z]{2,3}(?:[-_]\w+)*)$/i.exec(name) ?? [];
  if (languageOf(source) && languageOf(target)) return [pairOf(parseLanguage(source), target)];
  const tag = languageNamed(name);
  return tag ? [pairOf(parseLanguage(tag), "en"), pairOf("en", tag)] : undefined;
}

function additionOf({ model, from, to }: AddRequest, { signal, onProgress }: Required<Adding>): Addition {
  if (!from !== !to) throw new Failure("halfAPair");
  let told = -Infinity;
  return {
    origin: model,
    given: from && to ? { from: from.split(",").map(parseLanguage), to: to.split(",").map(parseLanguage) } : undefined,
    signal,
    transferOf: (name) => ({
      signal,
      tell(done, total) {
        if (done < total && performance.now() - told < PROGRESS_MS) return;
        told = performance.now();
        onProgress({ name, done, total });
      },
    }),
    onMeasuring: (name) => onProgress({ name, done: 0, total: 0, isMeasuring: true }),
  };
}

async function add(request: AddRequest, adding: Required<Adding>): Promise<string[]> {
  const addition = additionOf(request, adding);
  const model = request.model.toLowerCase() === "best" ? (await requireBest()).name : request.model;
  const withPack = async (pack: Pack | undefined, folder?: string): Promise<string[]> => {
    if (!pack) return [];
    await addPack(pack, { signal: adding.signal, onProgress: addition.transferOf(pack.name).tell, folder });
    return [pack.name];
  };
  if (isServer(model)) return [await addServer(addition)];
  if (model === LLAMA_CPP) return addBinaries(addition).then(() => [model]);
  if (model === EMBEDDED.name) return [model];
  const held = existsSync(model) && PACKS.find((pack) => holdsPack(model, pack));
  if (held) return withPack(held, model);
  const local = existsSync(model) ? localSource(model) : undefined;
  if (local?.has("config.json") || local?.files.some(isGguf))
    return [await install({ ...addition, origin: resolve(model) }, true)];
  const pack = packNamed(model);
  if (pack) return withPack(pack);
  if (local && holdsReader(model)) return [await addReader(addition, resolve(model))];
  const isReader = [READER.name, READER.detector, READER.recogniser].some(
    (name) => name.toLowerCase() === model.toLowerCase(),
  );
  if (isReader) return [installedReader()?.name ?? (await addReader(addition))];

  const pairs = pairsNamed(model);
  const offer = model.includes("/") ? undefined : (offerNamed(model) ?? llmOfferNamed(model));
  if (!pairs && !offer && local) throw notAModel(model, "modelLacksFile", { file: "config.json" });
  if (!pairs && !offer && !REPOSITORY.test(model)) throw notAModel(model, "notOffered");
  const repositories = pairs?.flatMap(offersToImprove).map(({ repository }) => repository) ?? [
    offer?.repository ?? model,
  ];
  const names: string[] = [];
  for (const origin of new Set(repositories)) names.push(await install({ ...addition, origin }, false));
  // A model for a single language brings its fonts. One for many leaves that to the first job that needs them.
  const [only, ...others] = pairs
    ? [pairs.at(-1)?.locale]
    : (installedAs(names[0])?.directions.flatMap(({ to }) => to) ?? []);
  return [...names, ...(only && others.length === 0 && !isOffline() ? await withPack(missingFonts(only)) : [])];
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

/** Removes a model with its prepared graphs, a pack, or what a download has brought so far. */
export async function removeModel(wanted: string): Promise<string> {
  if (wanted === EMBEDDED.name) throw new Failure("embeddedStays");
  if (wanted === LLAMA_CPP && hasBinaries()) return removeBinaries().then(() => wanted, asFailure);
  const pack = packNamed(wanted);
  if (pack && isInstalled(pack)) return removePack(pack).then(() => pack.name, asFailure);
  const names = [modelsFolder(), downloadsFolder()].flatMap(namesIn).filter((name) => !name.startsWith("."));
  const name = installedAs(wanted)?.name ?? names.find((other) => other.toLowerCase() === wanted.toLowerCase());
  if (!name) throw new Failure("nothingToRemove", { model: wanted });
  using staging = await Staging.open(name).catch(asFailure);
  await Promise.all([staging.uninstall(), staging.discard()]).catch(asFailure);
  return name;
}
