/** An output layer's graph returns the highest logit of each group of this many pieces, and only the best groups whole. */
export const PIECE_GROUP = 128;

export interface Candidate {
  piece: number;
  logProbability: number;
  /** For a piece that was dictated: how far its log probability lies below that of the likeliest. */
  shortfall?: number;
  /** It adds nothing to its path's cost, nor will any piece after it, so that no path below that one can win. */
  isFree?: boolean;
}

/** One row of a step: the highest logit of every group of pieces, and the best groups with all their logits. */
export interface Scores extends Record<"logits" | "groups" | "peaks", Float32Array> {
  /** The pieces that were scored, where those are not all. */
  pieces?: Float32Array;
}

export function bestGroups({ logits, groups, peaks }: Scores, count: number): Scores {
  return { logits: logits.subarray(0, count * PIECE_GROUP), groups: groups.subarray(0, count), peaks };
}

/** Logits this far below the best add nothing to the softmax. */
const NEGLIGIBLE = 9;

/**
 * The likeliest pieces of one row, best first: as many as there are `groups`, whose `logits` are given whole.
 * In the softmax every group but the best counts by its peak alone. That overstates a probability only slightly,
 * and keeps it the same however many pieces are asked for.
 */
export function likeliestPieces({ logits, groups, peaks, pieces }: Scores): Candidate[] {
  const top = peaks[groups[0]];
  const needed = peaks[groups[groups.length - 1]];
  const found: Candidate[] = [];
  let total = 0;
  for (let group = 0; group < peaks.length; group++) {
    if (peaks[group] > top - NEGLIGIBLE && group !== groups[0]) total += Math.exp(peaks[group] - top);
  }
  for (let at = 0; at < logits.length; at++) {
    if (at < PIECE_GROUP && logits[at] > top - NEGLIGIBLE) total += Math.exp(logits[at] - top);
    if (logits[at] < needed) continue;
    const place = groups[Math.floor(at / PIECE_GROUP)] * PIECE_GROUP + (at % PIECE_GROUP);
    found.push({ piece: pieces ? pieces[place] : place, logProbability: logits[at] - top });
  }
  if (!(total >= 1 && total < Number.POSITIVE_INFINITY)) throw new Error("the model gave no numbers");
  for (const candidate of found) candidate.logProbability -= Math.log(total);
  return found.sort((a, b) => b.logProbability - a.logProbability).slice(0, groups.length);
}

/** A piece outside the given groups is known only to lie below its group's peak, and is taken to lie this far below. */
const BELOW_PEAK = 2;

/** A piece that the model did not choose, measured against the one that it would have. */
export function dictatedPiece(piece: number, likeliest: Candidate, { logits, groups, peaks }: Scores): Candidate {
  const group = Math.floor(piece / PIECE_GROUP);
  const place = groups.indexOf(group);
  const logit = place < 0 ? peaks[group] - BELOW_PEAK : logits[place * PIECE_GROUP + (piece % PIECE_GROUP)];
  const shortfall = peaks[groups[0]] - logit;
  return { piece, logProbability: likeliest.logProbability - shortfall, shortfall };
}

/** The likeliest of the pieces that have a number other than zero in `allowed`. It needs the logits of all groups. */
export function likeliestAmong(allowed: Uint8Array, count: number, likeliest: Candidate, scores: Scores): Candidate[] {
  const { logits, groups } = scores;
  const found: { piece: number; logit: number }[] = [];
  for (let at = 0; at < logits.length; at++) {
    const piece = groups[Math.floor(at / PIECE_GROUP)] * PIECE_GROUP + (at % PIECE_GROUP);
    if (!allowed[piece] || logits[at] <= (found[count - 1]?.logit ?? Number.NEGATIVE_INFINITY)) continue;
    found.splice(found.findLastIndex(({ logit }) => logit >= logits[at]) + 1, 0, { piece, logit: logits[at] });
  }
  return found.slice(0, count).map(({ piece }) => dictatedPiece(piece, likeliest, scores));
}
