import { sum } from "../../../../support/lists.ts";
/** The decoder's states before each piece of a translation. Only their directions count, so a byte a number will do. */
export interface States {
  /** [pieces, width] */
  levels: Int8Array;
  /** Per piece, the factor that makes its levels a unit vector. */
  scales: Float32Array;
  foci: Focus[];
}

/** The source piece that a step attends to most, and its share of the attention. */
export interface Focus {
  at: number;
  share: number;
}

/** Attention rests on the end piece when it has nothing better to do, so that is left out. */
export function focusOf(attention: Float32Array): Focus {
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

export function packStates(values: Float32Array, width: number): Omit<States, "foci"> {
  const levels = new Int8Array(values.length);
  const scales = new Float32Array(values.length / width);
  for (let piece = 0; piece < scales.length; piece++) {
    const start = piece * width;
    let reach = 1e-20;
    let squares = 0;
    for (let at = start; at < start + width; at++) reach = Math.max(reach, Math.abs(values[at]));
    for (let at = start; at < start + width; at++) {
      levels[at] = Math.round((127 * values[at]) / reach);
      squares += levels[at] ** 2;
    }
    scales[piece] = 1 / Math.sqrt(squares || 1);
  }
  return { levels, scales };
}
