import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Failure } from "../../../shared/errors.ts";
import { dataFolder, EMBEDDED_MODEL } from "../../support/folders.ts";
import { LLAMA_CPP } from "../llm/gguf/binaries.ts";
import { isRemote, parseAddress } from "../llm/server/address.ts";
import { type Candidate, MERIT, offerNamed } from "./catalogue.ts";
import { llmOfferNamed } from "./llm-catalogue.ts";
import { READER } from "./reader-files.ts";

/** Written last into an added model's folder. */
export const MANIFEST = "interline-model.json";

export interface Manifest extends Omit<Candidate, "name"> {
  version: 1;
  /** Missing for Marian, M2M100 and T5. */
  kind?: "gguf" | "server" | "reader";
  /** The name of a GGUF model's file. */
  file?: string;
  /** A language model's speed, as measured when it was added. */
  secondsPerPage?: number;
  /** The repository or folder that it came from, or a server's address. */
  source: string;
  licence: string;
  bytes: number;
  /** Of its files' contents. */
  digest: string;
  /** In milliseconds since 1970. */
  added: number;
}

export interface Model extends Candidate, Partial<Omit<Manifest, keyof Candidate>> {
  folder: string;
}

export const EMBEDDED: Model = {
  name: "embedded",
  folder: EMBEDDED_MODEL,
  directions: [
    { from: ["de", "fr", "ro"], to: ["en"] },
    { from: ["en"], to: ["de", "fr", "ro"] },
  ],
  merit: MERIT.embedded,
};

export const modelsFolder = (): string => join(dataFolder(), "models");
/** A model stays here until all of it has arrived and been checked. */
export const downloadsFolder = (): string => join(dataFolder(), "downloads");

export const namesIn = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder).sort() : []);

function added(name: string): Model | [] {
  const folder = join(modelsFolder(), name);
  try {
    const manifest: Manifest = JSON.parse(readFileSync(join(folder, MANIFEST), "utf8"));
    return Array.isArray(manifest.directions) ? { ...manifest, name, folder } : [];
  } catch {
    // Whatever else lies there is no model, and must not stop the others from working.
    return [];
  }
}

/** The added reader of scans, which is no translator and so not among the models below. */
export const installedReader = (): Model | undefined =>
  [added(READER.name)].flat().find(({ kind }) => kind === "reader");

/** Of every kind. The newest come first, which is how a tie in merit is settled. */
export function everyInstalled(): Model[] {
  const models = namesIn(modelsFolder())
    .flatMap(added)
    .filter(({ kind }) => kind !== "reader");
  return [...models.sort((a, b) => (b.added ?? 0) - (a.added ?? 0)), EMBEDDED];
}

/** The models that are not language models. */
export const installedModels = (): Model[] => everyInstalled().filter(({ kind }) => !kind);

/** The language models that may be used unasked, the strongest first. A server on another machine is never among them. */
export const localLlms = (): Model[] =>
  everyInstalled()
    .filter((model) => model.kind && !isRemoteModel(model))
    .sort((a, b) => b.merit - a.merit);

export const isRemoteModel = ({ kind, source = "" }: Model): boolean =>
  kind === "server" && isRemote(parseAddress(source));

/** A name that can be a folder's on any system. */
export function modelNameFor(text: string): string {
  const name = text.replace(/[^\p{L}\p{N}._+@-]+/gu, "-").replace(/^[.-]+/, "");
  return name && ![EMBEDDED.name, LLAMA_CPP, READER.name].includes(name) ? name : "own-model";
}

export function installedAs(name: string): Model | undefined {
  return everyInstalled().find((model) =>
    [model.name, model.source].some((own) => own?.toLowerCase() === name.toLowerCase()),
  );
}

/** The folder of what `--model` names. */
export function modelFolder(name = EMBEDDED.name): string {
  if (name !== EMBEDDED.name && existsSync(join(name, "config.json"))) return resolve(name);
  const installed = installedAs(name);
  if (installed) return installed.folder;
  const offer = existsSync(name) ? undefined : (offerNamed(name) ?? llmOfferNamed(name));
  if (offer) throw new Failure("modelNotInstalled", { model: offer.name });
  throw new Failure("unknownModel", { model: name, folder: resolve(name) });
}

/** The languages that some installed model translates from. */
export const servedLanguages = (): Set<string> =>
  new Set([...installedModels(), ...localLlms()].flatMap(({ directions }) => directions.flatMap(({ from }) => from)));
