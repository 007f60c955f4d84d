import { basename } from "node:path";
import { languageOf } from "../../../shared/languages.ts";
import type { Direction } from "../../../shared/models.ts";
import { modulesOf } from "../neural/inference/graphs/layout.ts";
import { readArchitecture } from "../neural/inference/model-config.ts";
import { filesOf, isIn, notAModel } from "../neural/inference/model-files.ts";
import { openVocabulary } from "../neural/inference/vocabulary.ts";
import { Weights } from "../neural/inference/weights.ts";
import { type Candidate, M2M100_SERVES, MERIT, offerNamed } from "./catalogue.ts";
import { installedModels, type Model } from "./installed.ts";

export function filesIn(folder: string): string[] {
  return filesOf(readArchitecture(folder).family, isIn(folder), folder);
}

/** A folder or repository gives its model its name. In Hugging Face's cache that is two levels up. */
export function nameOf(source: string): string {
  return /models--.+--([^\\/]+)[\\/]snapshots[\\/][^\\/]+$/.exec(source)?.[1] ?? basename(source);
}

function byName(name: string): Direction[] {
  const [from, to] = (/opus-mt-(?:tc-\w+-)?([a-z]{2,3})-([a-z]{2,3})(?:[-_]|$)/.exec(name)?.slice(1) ?? []).map(
    languageOf,
  );
  return from && to ? [{ from: [from], to: [to] }] : [];
}

/** What a model translates and how well, by the catalogue, its files or its name. There may be no directions. */
export function describe(folder: string, name: string): Candidate {
  const { family } = readArchitecture(folder);
  filesIn(folder);
  const stated =
    family === "m2m_100" ? [{ from: M2M100_SERVES, to: M2M100_SERVES }] : (openVocabulary(folder).directions ?? []);
  const whole = stated.filter(({ from, to }) => from.length > 0 && to.length > 0);
  const { directions, merit } = offerNamed(name) ?? {
    directions: whole.length > 0 ? whole : byName(name),
    merit: MERIT[family],
  };
  return { name, directions, merit };
}

/** The model in a folder, whether or not it has been added. */
export function modelIn(folder: string): Model {
  return installedModels().find((model) => model.folder === folder) ?? { ...describe(folder, nameOf(folder)), folder };
}

/** Finds now what would otherwise fail in the middle of a job. */
export async function checkWeights(folder: string): Promise<void> {
  const config = readArchitecture(folder);
  const weights = await Weights.of(folder);
  openVocabulary(folder);
  const missing = modulesOf(config).find((module) => !weights.shapeOf(`${module}.weight`));
  if (missing) throw notAModel(folder, "weightsLack", { tensor: missing });
  if (String(weights.shapeOf("shared.weight")) !== String([config.vocab_size, config.d_model]))
    throw notAModel(folder, "weightsOtherSize");
}
