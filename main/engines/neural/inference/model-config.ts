import { range } from "../../../support/lists.ts";
import { type Family, notAModel, readJson } from "./model-files.ts";

const ACTIVATIONS = ["relu", "swish", "silu", "gelu", "gelu_new"] as const;

/** The shape of a translator of any family, under the names that Hugging Face gives T5's. */
export interface Architecture {
  family: Family;
  d_model: number;
  d_kv: number;
  num_heads: number;
  num_layers: number;
  num_decoder_layers: number;
  vocab_size: number;
  layer_norm_epsilon: number;
  relative_attention_num_buckets: number;
  relative_attention_max_distance: number;
  activation: (typeof ACTIVATIONS)[number];
  /** Whether the feed-forward layers multiply two projections. */
  gated: boolean;
  tie_word_embeddings: boolean;
  scale_embedding?: boolean;
  pad_token_id: number;
  eos_token_id: number;
  decoder_start_token_id: number;
  /** The decoder layer and heads whose attention to the source follows the words best. */
  alignment: { layer: number; heads: number[] };
}

/** The embedded model's config.json. */
export interface ModelConfig extends Architecture {
  target_tags: Record<string, number>;
  placeholders: string;
  hint_marks: string;
  reader: { height: number; stride: number; styles: string[]; glances: number; alphabet: string };
}

/** How many numbers the reader gives for each frame. */
export const FEATURES = 256;

interface Published extends Partial<ModelConfig> {
  model_type?: string;
  feed_forward_proj?: string;
  activation_function?: string;
  encoder_layers?: number;
  decoder_layers?: number;
  encoder_attention_heads?: number;
  decoder_attention_heads?: number;
  share_encoder_decoder_embeddings?: boolean;
}

const FAMILIES: Record<string, Family> = { t5: "t5", mt5: "t5", marian: "marian", m2m_100: "m2m_100" };

export const isT5 = ({ family }: Architecture): boolean => family === "t5" || family === "embedded";

export const embeddingScaleOf = ({ scale_embedding, d_model }: Architecture): number =>
  scale_embedding ? Math.sqrt(d_model) : 1;

export function readArchitecture(folder: string): Architecture {
  const config = readJson<Published>(folder, "config.json");
  const family = config.target_tags ? "embedded" : FAMILIES[config.model_type ?? ""];
  if (!family) throw notAModel(folder, "otherModelType", { type: `${config.model_type}` });
  if (
    config.share_encoder_decoder_embeddings === false ||
    config.encoder_attention_heads !== config.decoder_attention_heads
  )
    throw notAModel(folder, "unevenModel");
  const {
    d_model = 0,
    num_heads = config.decoder_attention_heads ?? 0,
    num_layers = config.encoder_layers ?? 0,
  } = config;
  const { num_decoder_layers = config.decoder_layers ?? num_layers, feed_forward_proj: projection = "relu" } = config;
  const named =
    config.activation_function ?? (projection === "gated-gelu" ? "gelu_new" : projection.replace("gated-", ""));
  const activation = ACTIVATIONS.find((known) => known === named);
  const sizes = [d_model, num_heads, num_layers, num_decoder_layers, config.vocab_size ?? 0];
  if (!activation || !sizes.every((size) => Number.isInteger(size) && size > 0 && size < 2 ** 20))
    throw activation
      ? notAModel(folder, "modelWithoutSizes")
      : notAModel(folder, "otherActivation", { activation: `${named}` });
  return {
    d_kv: d_model / num_heads,
    layer_norm_epsilon: config.encoder_layers ? 1e-5 : 1e-6,
    relative_attention_num_buckets: 32,
    relative_attention_max_distance: 128,
    tie_word_embeddings: true,
    decoder_start_token_id: config.pad_token_id,
    // In translation models that were not measured, the last layer but one is known to follow the words best.
    alignment: { layer: Math.max(0, num_decoder_layers - 2), heads: range(num_heads) },
    ...config,
    ...{ family, num_heads, num_layers, num_decoder_layers, activation, gated: projection.startsWith("gated-") },
  } as Architecture;
}

export const readConfig = (folder: string): ModelConfig => readArchitecture(folder) as ModelConfig;

export function unknownPieceOf(folder: string, config: Architecture): number {
  return isT5(config) ? 2 : readJson<Record<string, number>>(folder, "vocab.json")["<unk>"];
}
