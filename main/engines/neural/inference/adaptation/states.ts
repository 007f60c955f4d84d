/** The decoder's states before each piece of a translation. Only their directions count, so a byte a number will do. */
export interface States {
  /** [pieces, width] */
  levels: Int8Array;
  /** Per piece, the factor that makes its levels a unit vector. */
  scales: Float32Array;
}

/** A known translation in a model's pieces. Its target ends with the end piece. */
export interface Example {
  source: number[];
  target: number[];
}

export type StudiedExample = Example & States;

export function packStates(values: Float32Array, width: number): States {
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
