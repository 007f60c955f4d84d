import { range } from "../../../support/lists.ts";
import type { Candidate } from "./candidates.ts";

/** What the model makes of one row at one step. `note` stays with the piece that is chosen. */
export interface Prediction<Note> {
  candidates: Candidate[];
  note: Note;
}

/** A model in the middle of a batch, with one row per source at the start. */
export interface Stepper<Note> {
  step(pieces: number[], count: number): Promise<Prediction<Note>[]>;
  /** Row i continues from what was row `rows[i]`. */
  keep(rows: number[]): Promise<void>;
}

export interface Avoided<Unit> {
  /** What must not come again soon after itself. */
  again?: Unit[];
  always?: Unit[];
}

export interface SearchOptions {
  beam: number;
  start: number;
  end: number;
  /** For each source, the most pieces that it may get. */
  limits: number[];
  /** For each source, the pieces to steer clear of. */
  avoid?: (Avoided<number> | undefined)[];
  /** For each source, which of its paths to return; 0 is the best. */
  ranks?: number[];
}

export interface Found<Note> {
  pieces: number[];
  notes: Note[];
  /** Mean log probability per piece. */
  score: number;
  /** How each piece was rated, the end piece too. */
  steps: Candidate[];
  /** False when the limit cut it off. */
  ended: boolean;
}

interface Path<Note> {
  source: number;
  /** The row that predicted its last piece. */
  row: number;
  piece: number;
  length: number;
  total: number;
  before?: { path: Path<Note>; note: Note; candidate: Candidate };
}

function unwind<Note>(end: Path<Note>, endPiece: number): Found<Note> {
  const pieces: number[] = [];
  const notes: Note[] = [];
  const steps: Candidate[] = [];
  for (let path = end; path.before; path = path.before.path) {
    steps.push(path.before.candidate);
    if (path.piece === endPiece) continue;
    pieces.push(path.piece);
    notes.push(path.before.note);
  }
  return {
    pieces: pieces.reverse(),
    notes: notes.reverse(),
    score: end.total / end.length,
    steps: steps.reverse(),
    ended: end.piece === endPiece,
  };
}

const LATELY = 5;

function isAvoided<Note>(piece: number, end: Path<Note>, { again, always }: Avoided<number> = {}): boolean {
  if (!again?.includes(piece)) return !!always?.includes(piece);
  for (let path: Path<Note> | undefined = end; path && path.length > end.length - LATELY; path = path.before?.path) {
    if (path.piece === piece) return true;
  }
  return false;
}

/** Leaves paths in their rows where it can, since moving a row means copying its cache. */
function seat<Note>(paths: Path<Note>[]): Path<Note>[] {
  const [seated, displaced]: Path<Note>[][] = [[], []];
  for (const path of paths) {
    if (path.row < paths.length && !seated[path.row]) seated[path.row] = path;
    else displaced.push(path);
  }
  return range(paths.length).map((row) => seated[row] ?? (displaced.pop() as Path<Note>));
}

/** Beam search; a beam of one is greedy search. A source's beam narrows by one with each path that ends. */
export async function search<Note>(model: Stepper<Note>, options: SearchOptions): Promise<Found<Note>[]> {
  const { beam, start, end, limits, avoid = [], ranks = [] } = options;
  const count = beam + (avoid.some(Boolean) ? 1 : 0);
  const done: Path<Note>[][] = limits.map(() => []);
  let live: Path<Note>[] = limits.map((_, source) => ({ source, row: source, piece: start, length: 0, total: 0 }));
  while (live.length > 0) {
    const predictions = await model.step(
      live.map((path) => path.piece),
      count,
    );
    const longer = live.flatMap((path, row) =>
      predictions[row].candidates
        .filter(({ piece }, rank) => rank === count - 1 || !isAvoided(piece, path, avoid[path.source]))
        .map((candidate) => ({
          source: path.source,
          row,
          piece: candidate.piece,
          length: path.length + 1,
          total: path.total + (candidate.isFree ? 0 : candidate.logProbability),
          before: { path, note: predictions[row].note, candidate },
        })),
    );
    const going: Path<Note>[] = [];
    for (const [source, rivals] of Map.groupBy(longer, (path) => path.source)) {
      for (const path of rivals.sort((a, b) => b.total - a.total).slice(0, beam - done[source].length)) {
        (path.piece === end || path.length >= limits[source] ? done[source] : going).push(path);
        if (path.before.candidate.isFree) break;
      }
    }
    live = seat(going);
    if (live.length > 0) await model.keep(live.map((path) => path.row));
  }
  const merit = ({ total, length, piece, before }: Path<Note>): number =>
    (before?.candidate.isFree ? total : total / length) - (piece === end ? 0 : 100);
  return done.map((paths, source) => unwind(paths.sort((a, b) => merit(b) - merit(a))[ranks[source]] ?? paths[0], end));
}
