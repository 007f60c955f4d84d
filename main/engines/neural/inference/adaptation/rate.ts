import { once } from "../../../../support/lists.ts";
import { outputLayerOf } from "../graphs/layout.ts";
import type { Architecture } from "../model-config.ts";
import type { Weights } from "../weights.ts";
import { dot } from "./neighbours.ts";
import type { Rate } from "./states.ts";

/** Works out the logits of the few pieces that are voted for, so that the output layer can keep to its shortlist. */
export function rateBy(weights: Weights, config: Architecture): Rate {
  const rows = once(() => weights.rows(`${outputLayerOf(config)}.weight`));
  const biases = once(() => weights.find("final_logits_bias")?.values);
  return (piece, { decoded, likeliest }) => {
    const listed = likeliest.find((candidate) => candidate.piece === piece);
    if (listed) return listed.logProbability;
    const logitOf = (own: number): number => dot(decoded, rows()(own)) + (biases()?.[own] ?? 0);
    return likeliest[0].logProbability + Math.min(0, logitOf(piece) - logitOf(likeliest[0].piece));
  };
}
