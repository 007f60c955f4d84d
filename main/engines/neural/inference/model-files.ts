import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Failure, type FailureArguments } from "../../../../shared/errors.ts";

/** The embedded model is a T5 with a vocabulary, a reader and a bridge of its own. */
export type Family = "embedded" | "t5" | "marian" | "m2m_100";

export const EYES = "eyes.safetensors";
export const SHORTLISTS = "shortlists.safetensors";
/** A T5 with this for its vocabulary translates pixel sequences, not text. */
export const MERGES = "merges.json";

const exported = (folder: string, ending: string): string[][] =>
  ["decoder_model_merged", "decoder_model"].map((decoder) =>
    ["encoder_model", decoder].map((name) => `${folder}${name}${ending}.onnx`),
  );

/** The sets of files that can hold a translator's weights, the best first. */
const WEIGHTS = [
  ["translator.safetensors"],
  ["model.safetensors"],
  ["pytorch_model.bin"],
  ...["_quantized", ""].flatMap((ending) => ["onnx/", ""].flatMap((folder) => exported(folder, ending))),
];

/** OPUS-MT's ids come from vocab.json: some of its tokenizer.json files disagree with it, and yield fluent nonsense. */
const VOCABULARIES: Record<Family, string[][]> = {
  embedded: [["tokenizer.json", EYES]],
  t5: [["spiece.model"], ["tokenizer.json"], [MERGES]],
  marian: [["source.spm", "vocab.json"]],
  m2m_100: [["sentencepiece.bpe.model", "vocab.json"]],
};

export const notAModel = (place: string, ...reason: FailureArguments): Failure =>
  new Failure("notAModel", { place, cause: new Failure(...reason) });

function firstWhole(sets: string[][], has: (file: string) => boolean, place: string, usual: string[]): string[] {
  const found = sets.find((files) => files.every(has));
  if (!found) throw notAModel(place, "modelLacksFile", { file: usual.find((file) => !has(file)) ?? usual[0] });
  return found;
}

export const isIn =
  (folder: string) =>
  (file: string): boolean =>
    existsSync(join(folder, file));

export const weightFilesIn = (folder: string): string[] => firstWhole(WEIGHTS, isIn(folder), folder, WEIGHTS[1]);

/** The files that make a model, of those that a folder or a repository has. */
export function filesOf(family: Family, has: (file: string) => boolean, place: string): string[] {
  return [
    "config.json",
    ...firstWhole(VOCABULARIES[family], has, place, VOCABULARIES[family][0]),
    ...firstWhole(WEIGHTS, has, place, WEIGHTS[family === "embedded" ? 0 : 1]),
    ...(family === "embedded" && has(SHORTLISTS) ? [SHORTLISTS] : []),
  ];
}

export function readJson<Contents>(folder: string, file: string): Contents {
  if (!isIn(folder)(file)) throw notAModel(folder, "modelLacksFile", { file });
  try {
    return { ...JSON.parse(readFileSync(join(folder, file), "utf8").trimStart()) };
  } catch {
    throw notAModel(folder, "modelFileDamaged", { file });
  }
}
