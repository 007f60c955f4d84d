import { join } from "node:path";
import type { Language } from "../../../../shared/languages.ts";
import { readConfig } from "./model-config.ts";
import { isIn, SHORTLISTS } from "./model-files.ts";
import { readSafetensors } from "./weight-files/safetensors.ts";
import { Weights } from "./weights.ts";

/** The pieces that a language commonly uses. */
export interface Shortlist {
  language: Language;
  tag: number;
  pieces: Float32Array;
}

export const shortlistWeights = (model: string): Weights => new Weights(readSafetensors(join(model, SHORTLISTS)));

/** Their gates are fitted to one model's states, so only a model that comes with them has any. */
export function readShortlists(model: string): Shortlist[] {
  if (!isIn(model)(SHORTLISTS)) return [];
  const weights = shortlistWeights(model);
  return Object.entries(readConfig(model).target_tags).map(([language, tag]) => ({
    language: language as Language,
    tag,
    pieces: weights.get(`${language}.pieces`).values,
  }));
}
