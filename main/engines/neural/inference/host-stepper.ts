import type { Vote } from "./adaptation/vote.ts";
import { type Candidate, dictatedPiece, likeliestAmong, likeliestPieces } from "./candidates.ts";
import type { Attended, Cache, Need, Stepped } from "./decoding.ts";
import type { Embedder } from "./embedder.ts";
import type { EncodedSource } from "./encoded.ts";
import type { Prediction, Stepper } from "./search.ts";

/** The groups of pieces whose logits are fetched while a translation is dictated, and while examples vote. */
const DICTATION_GROUPS = 12;
export const VOTING_GROUPS = 4;
/**
 * So many ways to spell a word that was begun are tried side by side, since the likeliest first piece is often the
 * start of another word. The search is greedy again once the best has spelled it out.
 */
export const SPELLINGS = 4;

interface Row {
  source: EncodedSource;
  vote: Vote | undefined;
  /** The pieces that the decoder has been given, after the start piece. */
  history: number[];
}

/** While a word that was begun is not spelled out: what each piece would add to it. */
function fittingPieces({ source: { typed }, history }: Row): Uint8Array | undefined {
  if (!typed) return undefined;
  const { pieces, begun } = typed;
  return begun[history.slice(pieces.length).reduce((spelled, piece) => spelled + (begun[spelled]?.[piece] ?? 0), 0)];
}

function candidatesOf(row: Row, { state, decoded, scores, attended }: Stepped): Candidate[] {
  const { source, vote, history } = row;
  if (history.length === 0 && source.first !== undefined) return [{ piece: source.first, logProbability: 0 }];
  const own = likeliestPieces(scores);
  if (source.dictated) return [dictatedPiece(source.dictated[history.length], own[0], scores)];
  const fitting = fittingPieces(row);
  // A vote measures all pieces against the best, whether that fits or not.
  const unfit = fitting?.[own[0].piece] ? [] : [own[0]];
  const likeliest = fitting ? [...unfit, ...likeliestAmong(fitting, SPELLINGS, own[0], scores)] : own;
  const candidates = vote ? vote({ state, decoded, attention: attended(), likeliest }, history, fitting) : likeliest;
  if (fitting) return candidates.filter(({ piece }) => fitting[piece]);
  return source.typed ? [{ ...candidates[0], isFree: true }] : candidates;
}

/** Steps the decoder, and works out each row's candidates on the host. */
export class HostStepper implements Stepper<Attended> {
  readonly #cache: Cache;
  readonly #embedder: Embedder;
  readonly #search: { beam: number; groups: number };
  #rows: Row[];
  #steps: number;

  /** `groups` is how many the vocabulary has. */
  constructor(
    cache: Cache,
    embedder: Embedder,
    search: { beam: number; groups: number },
    rows: Omit<Row, "history">[],
  ) {
    this.#cache = cache;
    this.#embedder = embedder;
    this.#search = search;
    // The last typed piece is given at the first step, and the others are in the cache.
    this.#rows = rows.map((row) => ({ ...row, history: row.source.typed?.pieces.slice(0, -1) ?? [] }));
    this.#steps = rows[0].source.typed?.pieces.length ?? 0;
  }

  async step(pieces: number[], count: number): Promise<Prediction<Attended>[]> {
    const rows = this.#rows;
    if (this.#steps > 0) for (const [at, { history }] of rows.entries()) history.push(pieces[at]);
    const stepped = await this.#cache.step({
      embeddings: this.#embedder.embed(pieces, this.#steps),
      positions: this.#embedder.bias("decoder", ++this.#steps),
      needs: rows.map((row) => this.#needOf(row)),
    });
    return rows.map((row, at) => ({
      candidates: candidatesOf(row, stepped[at]).slice(0, count),
      note: stepped[at].attended,
    }));
  }

  keep(rows: number[]): Promise<void> {
    const isBranching = this.#search.beam > 1 || !!this.#rows[0].source.typed;
    this.#rows = rows
      .map((at) => this.#rows[at])
      .map((row) => (isBranching ? { ...row, history: [...row.history] } : row));
    return this.#cache.keep(rows);
  }

  #needOf(row: Row): Need {
    const { source, vote } = row;
    const wanted = this.#search.beam + (source.avoid ? 1 : 0);
    if (fittingPieces(row)) return { groups: this.#search.groups };
    if (source.dictated) return { groups: DICTATION_GROUPS };
    return { groups: Math.max(wanted, vote ? VOTING_GROUPS : 1), tag: wanted > 1 ? undefined : source.pieces[0] };
  }
}
