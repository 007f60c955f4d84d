import { sum } from "../../../../support/lists.ts";
import type { Candidate } from "../candidates.ts";
import { ballotsFor, type Moment } from "./ballots.ts";
import type { StudiedExample } from "./states.ts";
import trust from "./trust.json" with { type: "json" };

/** Has the last word on the candidates for the next piece, and gives them with the best first. */
export type Vote = (moment: Moment) => Candidate[];

/** A small network, fitted by models/training/fit_trust.py, weighs a ballot against the model's own probabilities. */
function weightOf(evidence: number[]): number {
  let logit = trust.bias;
  for (const { weights, bias, share } of trust.units) {
    let input = bias;
    for (let at = 0; at < weights.length; at++) input += weights[at] * evidence[at];
    logit += share * Math.tanh(input);
  }
  return Math.exp(logit);
}

/** Nearest-neighbour translation (Khandelwal et al. 2021), with a small store for each sentence (Dai et al. 2023). */
export function voteOfExamples(source: number[], examples: StudiedExample[]): Vote {
  const ballotsAt = ballotsFor(source, examples);
  return (moment) => {
    const ballots = ballotsAt(moment);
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
