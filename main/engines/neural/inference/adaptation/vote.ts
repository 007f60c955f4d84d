import { sum } from "../../../../support/lists.ts";
import type { Candidate } from "../candidates.ts";
import { type Poll, pollOf } from "./ballots.ts";
import { dot } from "./neighbours.ts";
import type { Rate, StudiedExample } from "./states.ts";
import trust from "./trust.json" with { type: "json" };

/** Has the last word on the candidates for the next piece, and gives them with the best first. */
export type Vote = (...question: Parameters<Poll>) => Candidate[];

/** Each unit of a layer is its bias, and then a weight for each input. */
const LAYERS = trust.layers.map((units) =>
  units.map(([bias, ...weights]) => ({ bias, weights: Float32Array.from(weights) })),
);

/** A small network, fitted by models/training/fit_trust.py, weighs a ballot against the model's own probabilities. */
function weightOf(evidence: number[]): number {
  let values = Float32Array.from(evidence);
  for (const units of LAYERS) {
    const least = units.length > 1 ? 0 : Number.NEGATIVE_INFINITY;
    const next = new Float32Array(units.length);
    for (let at = 0; at < next.length; at++)
      next[at] = Math.max(least, units[at].bias + dot(values, units[at].weights));
    values = next;
  }
  return Math.exp(values[0]);
}

/** Nearest-neighbour translation (Khandelwal et al. 2021), with a small store for each sentence (Dai et al. 2023). */
export function voteOfExamples(source: number[], examples: StudiedExample[], rate: Rate): Vote {
  const poll = pollOf(source, examples, rate);
  return (moment, history, allowed) => {
    const ballots = poll(moment, history, allowed);
    const plain = new Map(
      [...ballots, ...moment.likeliest].map(({ piece, logProbability }) => [piece, logProbability]),
    );
    // A model is surer of itself than its agreement with people warrants, so its odds are flattened for the count.
    const weights = new Map(
      [...plain].map(([piece, logProbability]) => [piece, Math.exp(trust.flattening * logProbability)]),
    );
    for (const { piece, evidence } of ballots) weights.set(piece, (weights.get(piece) ?? 0) + weightOf(evidence));
    const odds = [...weights].map(([piece, weight]) => ({ piece, odds: weight ** (1 / trust.flattening) }));
    const unlisted = Math.max(0, 1 - sum(plain.values().map(Math.exp)));
    const total = unlisted + sum(odds.map((candidate) => candidate.odds));
    return odds
      .map(({ piece, odds }) => ({ piece, logProbability: Math.log(odds / total) }))
      .sort((a, b) => b.logProbability - a.logProbability);
  };
}
