import { readFileSync } from "node:fs";
import { join } from "node:path";

/** A model's config.json, under Hugging Face's names where it has them. */
export interface ModelConfig {
  d_model: number;
  d_kv: number;
  num_heads: number;
  num_layers: number;
  num_decoder_layers: number;
  vocab_size: number;
  layer_norm_epsilon: number;
  relative_attention_num_buckets: number;
  relative_attention_max_distance: number;
  eos_token_id: number;
  decoder_start_token_id: number;
  target_tags: Record<string, number>;
  placeholders: string;
  hint_marks: string;
  /** The decoder layer and heads whose attention to the source follows the words best. */
  alignment: { layer: number; heads: number[] };
  reader: { height: number; stride: number; styles: string[]; glances: number; alphabet: string };
}

/** How many numbers the reader gives for each frame. */
export const FEATURES = 256;

export const MODEL_FILES = {
  config: "config.json",
  tokenizer: "tokenizer.json",
  translator: "translator.safetensors",
  eyes: "eyes.safetensors",
};

export function readConfig(folder: string): ModelConfig {
  return JSON.parse(readFileSync(join(folder, MODEL_FILES.config), "utf8"));
}
