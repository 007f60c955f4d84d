import { Failure } from "../../../shared/errors.ts";
import { sum } from "../../support/lists.ts";
import { readArchitecture } from "../neural/inference/model-config.ts";
import { filesOf, notAModel } from "../neural/inference/model-files.ts";
import { offerNamed } from "./catalogue.ts";
import { digestOfModel } from "./identity.ts";
import { checkWeights, describe, filesIn } from "./inspect.ts";
import type { Addition, ModelSource } from "./model-source.ts";
import { PAPERS, type Staging } from "./staging.ts";
import { sizesIn } from "./transfer.ts";

/** A graph must stay under 2 GB, and a larger ZIP archive has another format. */
const LARGEST_FILE = 4e9;

/** Brings a Marian, M2M100 or T5 model, checks it and installs it. */
export async function addNeural(source: ModelSource, staging: Staging, addition: Addition): Promise<void> {
  const { origin, given, signal } = addition;
  const { folder, name } = staging;
  if (!source.has("config.json")) throw notAModel(origin, "modelLacksFile", { file: "config.json" });
  if (!source.folder) await source.bring(["config.json"], staging, { signal, tell: () => undefined });
  const needed = filesOf(readArchitecture(source.folder ?? folder).family, source.has, origin);
  const files = [...PAPERS.filter(source.has), ...needed];
  const sizes = source.sizes(files);
  if (sizes.some((size) => size > LARGEST_FILE))
    throw new Failure("modelTooLarge", { source: origin, size: sum(sizes), most: LARGEST_FILE });
  await source.bring(files, staging, addition.transferOf(name));
  signal.throwIfAborted();

  await checkWeights(folder);
  const { directions, merit } = describe(folder, name);
  if (!given && directions.length === 0) throw new Failure("modelWithoutLanguages", { source: origin });
  await staging.install({
    source: origin,
    directions: given ? [given] : directions,
    merit,
    licence: staging.licence() ?? offerNamed(name)?.licence ?? "unknown",
    bytes: sum(sizesIn(folder, filesIn(folder))),
    digest: await digestOfModel(folder),
  });
}
