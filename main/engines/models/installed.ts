import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Failure } from "../../../shared/errors.ts";
import { dataFolder, EMBEDDED_MODEL } from "../../support/folders.ts";
import { type Candidate, MERIT, offerNamed } from "./catalogue.ts";

/** Written last into an added model's folder. */
export const MANIFEST = "interline-model.json";

export interface Manifest extends Omit<Candidate, "name"> {
  version: 1;
  /** The repository or folder that it came from. */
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

/** The newest first, which is how a tie in merit is settled. */
export function installedModels(): Model[] {
  const models = namesIn(modelsFolder()).flatMap(added);
  return [...models.sort((a, b) => (b.added ?? 0) - (a.added ?? 0)), EMBEDDED];
}

export function installedAs(name: string): Model | undefined {
  return installedModels().find((model) =>
    [model.name, model.source].some((own) => own?.toLowerCase() === name.toLowerCase()),
  );
}

/** The folder of what `--model` names. */
export function modelFolder(name = EMBEDDED.name): string {
  if (name !== EMBEDDED.name && existsSync(join(name, "config.json"))) return resolve(name);
  const installed = installedAs(name);
  if (installed) return installed.folder;
  const offer = existsSync(name) ? undefined : offerNamed(name);
  if (offer) throw new Failure("modelNotInstalled", { model: offer.name });
  throw new Failure("unknownModel", { model: name, folder: resolve(name) });
}

/** The languages that some installed model translates from. */
export const servedLanguages = (): Set<string> =>
  new Set(installedModels().flatMap(({ directions }) => directions.flatMap(({ from }) => from)));
