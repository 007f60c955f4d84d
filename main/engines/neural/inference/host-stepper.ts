import type { Moment } from "./adaptation/ballots.ts";
import type { Vote } from "./adaptation/vote.ts";
import { bestGroups, type Candidate, dictatedPiece, likeliestAmong, likeliestPieces } from "./candidates.ts";
import { type Cache, paddingMask, type Query } from "./decoding.ts";
import type { Embedder } from "./embedder.ts";
import type { EncodedSource } from "./encoded.ts";
import { dataOf, floats, integers, release, type Tensor } from "./runtime.ts";
import type { Prediction, Stepper } from "./search.ts";

/** The groups of pieces whose logits are fetched while a translation is dictated, and while examples vote. */
const DICTATION_GROUPS = 12;
const VOTING_GROUPS = 4;

interface Row {
  source: EncodedSource;
  vote: Vote | undefined;
  attend(query: Float32Array): Float32Array;
  /** The pieces that the decoder has been given, after the start piece. */
  history: number[];
}

/** While a word that was begun is not spelled out: what each piece would add to it. */
function fittingPieces({ source: { typed }, history }: Row): Uint8Array | undefined {
  if (!typed) return undefined;
  const { pieces, begun } = typed;
  return begun[history.slice(pieces.length).reduce((spelled, piece) => spelled + (begun[spelled]?.[piece] ?? 0), 0)];
}

function groupsFor(row: Row): number {
  if (row.source.dictated) return DICTATION_GROUPS;
  return row.vote ? VOTING_GROUPS : 1;
}

function candidatesOf(
  row: Row,
  { state, scores, query }: Pick<Moment, "state" | "scores"> & { query: Float32Array },
): Candidate[] {
  const { source, vote, history } = row;
  if (history.length === 0 && source.first !== undefined) return [{ piece: source.first, logProbability: 0 }];
  const own = likeliestPieces(scores.logits, scores.groups, scores.peaks);
  if (source.dictated) return [dictatedPiece(source.dictated[history.length], own[0], scores)];
  const fitting = fittingPieces(row);
  const likeliest = fitting ? likeliestAmong(fitting, own[0], scores) : own;
  const candidates = vote ? vote({ state, scores, attention: row.attend(query), history, likeliest }) : likeliest;
  return fitting ? candidates.filter(({ piece }) => fitting[piece]) : candidates;
}

/** Steps the decoder, and works out each row's candidates on the host. */
export class HostStepper implements Stepper<Query> {
  readonly #cache: Cache;
  readonly #embedder: Embedder;
  readonly #sizes: { length: number; groups: number };
  #rows: Row[];
  #steps: number;

  /** `length` is what the cache pads its sources to, and `groups` is how many the vocabulary has. */
  constructor(
    cache: Cache,
    embedder: Embedder,
    sizes: { length: number; groups: number },
    rows: Omit<Row, "history">[],
  ) {
    this.#cache = cache;
    this.#embedder = embedder;
    this.#sizes = sizes;
    // The last typed piece is given at the first step, and the others are in the cache.
    this.#rows = rows.map((row) => ({ ...row, history: row.source.typed?.pieces.slice(0, -1) ?? [] }));
    this.#steps = rows[0].source.typed?.pieces.length ?? 0;
  }

  async step(pieces: number[], count: number): Promise<Prediction<Query>[]> {
    if (this.#steps > 0) this.#rows = this.#rows.map((row, at) => ({ ...row, history: [...row.history, pieces[at]] }));
    const rows = this.#rows;
    const { length, groups: allGroups } = this.#sizes;
    const lengths = rows.map(({ source }) => source.pieces.length);
    const feeds = {
      embeddings: floats(this.#embedder.embed(pieces, this.#steps), [pieces.length, this.#embedder.width]),
      count: integers([rows.some(fittingPieces) ? allGroups : Math.max(count, ...rows.map(groupsFor))]),
      padding: floats(paddingMask(lengths, length), [pieces.length, 1, 1, length]),
    };
    const positions = this.#embedder.bias("decoder", ++this.#steps);
    const { logits, groups, peaks, states, alignment_query: queries } = await this.#cache.step(feeds, positions);
    const predictions = rows.map((row, at) => {
      const own = (tensor: Tensor): Float32Array => {
        const size = tensor.size / pieces.length;
        return dataOf(tensor).subarray(at * size, (at + 1) * size);
      };
      const scores = { logits: own(logits), groups: own(groups), peaks: own(peaks) };
      // What a row is told must not depend on what the others in its batch have asked for.
      const asked = fittingPieces(row) ? allGroups : Math.max(count, groupsFor(row));
      return {
        candidates: candidatesOf(row, {
          state: own(states),
          query: own(queries),
          scores: bestGroups(scores, asked),
        }).slice(0, count),
        note: row.source.align ? own(queries).slice() : undefined,
      };
    });
    release(logits, groups, peaks, states, queries, feeds.embeddings);
    return predictions;
  }

  keep(rows: number[]): Promise<void> {
    this.#rows = rows.map((row) => this.#rows[row]);
    return this.#cache.keep(rows);
  }
}
