import { type Candidate, dictatedPiece, type Scores } from "../candidates.ts";
import { Datastore } from "./neighbours.ts";
import type { Example, StudiedExample } from "./states.ts";
import { focusOf } from "./states.ts";

/** One row of the decoder at one step. */
export interface Moment {
  /** The pieces chosen so far. */
  history: number[];
  state: Float32Array;
  scores: Scores;
  /** To each source piece. */
  attention: Float32Array;
  /** The model's own choices, the best first. */
  likeliest: Candidate[];
}

/** A neighbour's vote for the next piece, with the evidence on how far to trust it. */
export interface Ballot extends Candidate {
  evidence: number[];
}

/** An example's attention says which word it translates once this much of it rests on one piece. */
const CLEAR_FOCUS = 0.3;
/** With less of its attention on that piece, the draft is at another word. */
const ELSEWHERE = 0.05;
const UNEXPECTED = -4;
const LONGEST_SHARED = 6;
const LEAST_LOG_PROBABILITY = -16;

/** How many pieces before a place in an example are the last ones of the history. The start counts as one. */
function sharedPieces(history: number[], target: number[], at: number): number {
  let shared = 0;
  const most = Math.min(LONGEST_SHARED, history.length + 1, at + 1);
  while (shared < most && history[history.length - 1 - shared] === target[at - 1 - shared]) shared++;
  return shared;
}

const pairsOf = (pieces: number[]): Set<string> =>
  new Set(pieces.slice(1).map((piece, at) => `${pieces[at]} ${piece}`));

/** Collects the votes of a sentence's examples. */
export function ballotsFor(source: number[], examples: StudiedExample[]): (moment: Moment) => Ballot[] {
  const pieces = new Set(source);
  const pairs = pairsOf(source);
  const overlapOf = (example: Example): number[] => {
    const own = pairsOf(example.source);
    const shared = own.intersection(pairs).size;
    return [shared / pairs.size, shared / own.size];
  };
  const overlaps = new Map(examples.map((example) => [example, overlapOf(example)]));
  const covered =
    pairs.intersection(new Set(examples.flatMap((example) => [...pairsOf(example.source)]))).size / pairs.size;
  const store = new Datastore(examples);
  return ({ history, state, scores, attention, likeliest: [best] }) => {
    const { nearest, distance } = store.nearestTo(state);
    const votersFor = (piece: number) => nearest.filter(({ example, at }) => example.target[at] === piece);
    const backing = votersFor(best.piece)[0]?.similarity ?? 0;
    const focus = focusOf(attention);
    const whole = focus.share > 0 ? attention[focus.at] / focus.share : 1;
    return nearest.flatMap(({ example, at, similarity }) => {
      const piece = example.target[at];
      const { logProbability } = dictatedPiece(piece, best, scores);
      const wasCopied = example.source.includes(piece);
      const repeats = history.some((earlier, index) => earlier === piece && history[index - 1] === history.at(-1));
      // A bare space is a vote for the word that it begins.
      const theirs = example.foci[piece === example.space ? at + 1 : at];
      const translated = example.source[theirs.at];
      const agreesAt = (offset: number): number =>
        Number(source[focus.at + offset] === example.source[theirs.at + offset]);
      const attended =
        source.reduce((total, own, index) => (own === translated ? total + attention[index] : total), 0) / whole;
      // States of "landlord" and "tenant" are alike, and the one must not lend its word to the other.
      if (theirs.share > CLEAR_FOCUS && attended < ELSEWHERE && logProbability < UNEXPECTED) return [];
      const evidence = [
        attended,
        Number(pieces.has(translated)),
        agreesAt(0),
        agreesAt(-1) + agreesAt(1),
        theirs.share,
        focus.share,
        similarity,
        distance,
        backing,
        covered,
        Math.log(votersFor(piece).length),
        similarity - nearest[0].similarity,
        Math.max(LEAST_LOG_PROBABILITY, logProbability) / 8,
        Math.exp(best.logProbability),
        Number(piece === best.piece),
        Math.log1p(sharedPieces(history, example.target, at)),
        ...(overlaps.get(example) ?? []),
        Number(wasCopied && !pieces.has(piece)),
        Number(pieces.has(best.piece)),
        Number(at === example.target.length - 1),
        Number(repeats),
        Number(history.includes(piece)),
        Number(example.target.includes(best.piece)),
        Math.log(store.size) / 6,
      ];
      return { piece, logProbability, evidence };
    });
  };
}
