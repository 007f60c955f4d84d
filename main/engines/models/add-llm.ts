import { join } from "node:path";
import { Failure } from "../../../shared/errors.ts";
import { digestOf, digestOfFile } from "../../support/digest.ts";
import type { ChatModel } from "../llm/chat.ts";
import { isGguf } from "../llm/gguf/binaries.ts";
import { GgufModel } from "../llm/gguf/gguf-model.ts";
import { isRemote, parseAddress } from "../llm/server/address.ts";
import { ServerModel } from "../llm/server/server-model.ts";
import { measureSpeed } from "../llm/trial.ts";
import { notAModel } from "../neural/inference/model-files.ts";
import { addBinaries } from "./add-binaries.ts";
import { installedAs, modelNameFor } from "./installed.ts";
import { ALL_DIRECTIONS, LLM_MERIT, llmOfferNamed } from "./llm-catalogue.ts";
import type { Addition, ModelSource } from "./model-source.ts";
import { PAPERS, Staging } from "./staging.ts";

/** Four bits lose little, and halve the memory that eight take. */
const USUAL_QUANTISATIONS = ["Q4_K_M", "Q4_K", "Q4_0", "Q5_K_M", "Q6_K", "Q8_0"];

/** The models in one piece among some files. An `mmproj` file is a model's part for pictures. */
const ggufsAmong = (files: string[]): string[] =>
  files.filter((file) => isGguf(file) && !/mmproj|imatrix\.gguf|-of-\d+\.gguf$/i.test(file));

function chooseGguf({ files }: ModelSource, origin: string): string {
  const all = ggufsAmong(files);
  const [, asked] = /^[^\\/]+\/[^\\/]+:([\w.-]+)$/.exec(origin) ?? [];
  const having = (part: string): string | undefined =>
    all.find((file) => file.toLowerCase().includes(part.toLowerCase()));
  const only = all.length === 1 ? all[0] : undefined;
  const file = asked
    ? (having(`${asked}.gguf`) ?? having(asked))
    : (only ?? USUAL_QUANTISATIONS.map(having).find(Boolean));
  if (file) return file;
  throw all.length > 0 ? notAModel(origin, "chooseGguf", { files: all.join(", ") }) : notAModel(origin, "noWholeGguf");
}

async function timed(model: ChatModel, name: string, { signal, onMeasuring }: Addition): Promise<number> {
  const stop = (): void => void model.close();
  signal.addEventListener("abort", stop);
  onMeasuring(name);
  try {
    return await measureSpeed(model, signal);
  } finally {
    signal.removeEventListener("abort", stop);
    await model.close();
  }
}

/** Brings a GGUF file and llama.cpp, and installs the model if it runs. */
export async function addGguf(source: ModelSource, staging: Staging, addition: Addition): Promise<void> {
  const { origin, given } = addition;
  const { name, folder } = staging;
  const file = chooseGguf(source, origin);
  await addBinaries(addition, source.folder);
  await source.bring([...PAPERS.filter(source.has), file], staging, addition.transferOf(name));
  const model = new GgufModel({ name, file: join(folder, file), stamp: origin }, "auto");
  const secondsPerPage = await timed(model, name, addition).catch((error: Failure) => {
    const { cause } = error.data?.parameters ?? {};
    const isUnusable = typeof cause === "object" && ["ggufUnreadable", "noChatTemplate"].includes(cause.code);
    throw isUnusable ? new Failure("notAModel", { place: origin, cause }) : error;
  });
  const offer = llmOfferNamed(name);
  await staging.install({
    kind: "gguf",
    source: origin,
    file,
    directions: given ? [given] : ALL_DIRECTIONS,
    merit: offer?.merit ?? LLM_MERIT.unknown,
    licence: staging.licence() ?? offer?.licence ?? "unknown",
    bytes: source.sizes([file])[0],
    digest: await digestOfFile(join(folder, file)),
    secondsPerPage,
  });
}

/** Keeps a server's address, and never its key. A remote one is not timed, since no default depends on it. */
export async function addServer(addition: Addition): Promise<string> {
  const model = new ServerModel(parseAddress(addition.origin));
  const own = (await model.chosen())
    .split(/[\\/]/)
    .at(-1)
    ?.replace(/\.gguf$/i, "");
  const { host } = new URL(model.stamp);
  const name = installedAs(model.stamp)?.name ?? modelNameFor(own ? `${own}@${host}` : host);
  const secondsPerPage = isRemote(parseAddress(model.stamp)) ? undefined : await timed(model, name, addition);
  using staging = await Staging.open(name);
  await staging.install({
    kind: "server",
    source: model.stamp,
    directions: addition.given ? [addition.given] : ALL_DIRECTIONS,
    merit: LLM_MERIT.server,
    licence: "unknown",
    bytes: 0,
    digest: digestOf(model.stamp),
    secondsPerPage,
  });
  return name;
}
