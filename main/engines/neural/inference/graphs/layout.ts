import { range } from "../../../../support/lists.ts";
import { type Architecture, isT5 } from "../model-config.ts";

export type Stack = "encoder" | "decoder";

/** The names of a sublayer's modules. */
export interface Attention {
  norm: string;
  q: string;
  k: string;
  v: string;
  o: string;
}

export interface FeedForward {
  norm: string;
  /** A gated layer has two. */
  up: string[];
  down: string;
}

export interface Layer {
  own: Attention;
  /** Only a decoder's layers have these weights. */
  across: Attention;
  feedForward: FeedForward;
}

function t5Layer(stack: Stack, index: number, gated: boolean): Layer {
  const at = `${stack}.block.${index}.layer`;
  const attention = (part: string, module: string): Attention => {
    const [q, k, v, o] = [..."qkvo"].map((name) => `${part}.${module}.${name}`);
    return { norm: `${part}.layer_norm`, q, k, v, o };
  };
  const last = `${at}.${stack === "encoder" ? 1 : 2}`;
  const up = (gated ? ["wi_0", "wi_1"] : ["wi"]).map((name) => `${last}.DenseReluDense.${name}`);
  return {
    own: attention(`${at}.0`, "SelfAttention"),
    across: attention(`${at}.1`, "EncDecAttention"),
    feedForward: { norm: `${last}.layer_norm`, up, down: `${last}.DenseReluDense.wo` },
  };
}

/** Marian and M2M100 both have BART's names. */
function bartLayer(stack: Stack, index: number): Layer {
  const at = `${stack}.layers.${index}`;
  const attention = (module: string): Attention => {
    const [q, k, v, o] = ["q", "k", "v", "out"].map((name) => `${at}.${module}.${name}_proj`);
    return { norm: `${at}.${module}_layer_norm`, q, k, v, o };
  };
  return {
    own: attention("self_attn"),
    across: attention("encoder_attn"),
    feedForward: { norm: `${at}.final_layer_norm`, up: [`${at}.fc1`], down: `${at}.fc2` },
  };
}

export function layersOf(config: Architecture, stack: Stack): Layer[] {
  const count = stack === "encoder" ? config.num_layers : config.num_decoder_layers;
  return range(count).map((index) => (isT5(config) ? t5Layer(stack, index, config.gated) : bartLayer(stack, index)));
}

/** Marian has none, since it normalises after each sublayer instead of before it. */
export function finalNormOf(config: Architecture, stack: Stack): string | undefined {
  return config.family === "marian" ? undefined : `${stack}.${isT5(config) ? "final_layer_norm" : "layer_norm"}`;
}

export const positionTableOf = (stack: Stack): string =>
  `${stack}.block.0.layer.0.SelfAttention.relative_attention_bias`;

export const outputLayerOf = ({ tie_word_embeddings }: Architecture): string =>
  tie_word_embeddings ? "shared" : "lm_head";

/** Every module whose weights the graphs need. */
export function modulesOf(config: Architecture): string[] {
  const modules = (["encoder", "decoder"] as const).flatMap((stack) => [
    ...layersOf(config, stack).flatMap(({ own, across, feedForward }) =>
      [own, feedForward, stack === "decoder" ? across : {}].flatMap(Object.values),
    ),
    finalNormOf(config, stack) ?? [],
    isT5(config) ? positionTableOf(stack) : [],
  ]);
  return ["shared", outputLayerOf(config), ...modules.flat()];
}
