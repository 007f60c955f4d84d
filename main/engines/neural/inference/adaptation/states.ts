import { sum } from "../../../../support/lists.ts";
import type { Candidate } from "../candidates.ts";

/** One row of the decoder at one step. */
export interface Moment {
  /** What goes into the last feed-forward layer. Like situations have like states. */
  state: Float32Array;
  /** What goes into the output layer. */
  decoded: Float32Array;
  /** To each source piece. */
  attention: Float32Array;
  /** The model's own choices, the best first. */
  likeliest: Candidate[];
}

/** How likely the model finds any piece at a moment, whether or not the output layer has listed it. */
export type Rate = (piece: number, moment: Moment) => number;

/** What is kept of the moments before each piece of a translation. */
export interface States {
  /** [pieces, width]. Only the states' directions count, so a byte a number will do. */
  levels: Int8Array;
  /** Per piece, the factor that makes its levels a unit vector. */
  scales: Float32Array;
  /** The source piece that was attended to most, and its share. */
  foci: Int32Array;
  focusShares: Float32Array;
  /** What the model would have written, and how likely it found what the translator wrote. */
  guesses: Int32Array;
  logProbabilities: Float32Array;
}

/** Attention rests on the end piece when it has nothing better to do, so that is left out. */
export function focusOf(attention: Float32Array): { at: number; share: number } {
  const shares = attention.subarray(0, -1);
  const share = Math.max(...shares);
  return { at: shares.indexOf(share), share: share / (sum(shares) || 1) };
}

/** A known translation in a model's pieces. Its target ends with the end piece. */
export interface Example {
  source: number[];
  target: number[];
  /** The piece that spells nothing but a space, if the target has it. */
  space?: number;
}

export type StudiedExample = Example & States;

export function statesOf(moments: Moment[], target: number[], rate: Rate): States {
  const width = moments[0].state.length;
  const levels = new Int8Array(moments.length * width);
  const scales = Float32Array.from(moments, ({ state }, piece) => {
    let reach = 1e-20;
    let squares = 0;
    for (let at = 0; at < width; at++) reach = Math.max(reach, Math.abs(state[at]));
    for (let at = 0; at < width; at++) {
      const level = Math.round((127 * state[at]) / reach);
      levels[piece * width + at] = level;
      squares += level * level;
    }
    return 1 / Math.sqrt(squares || 1);
  });
  const foci = moments.map(({ attention }) => focusOf(attention));
  return {
    levels,
    scales,
    foci: Int32Array.from(foci, ({ at }) => at),
    focusShares: Float32Array.from(foci, ({ share }) => share),
    guesses: Int32Array.from(moments, ({ likeliest }) => likeliest[0].piece),
    logProbabilities: Float32Array.from(moments, (moment, at) => rate(target[at], moment)),
  };
}
