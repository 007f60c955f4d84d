import { sum } from "../../../support/lists.ts";
import type { EncodedSource } from "./encoded.ts";

interface Waiting<Result> {
  source: EncodedSource;
  beam: number;
  round: number;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/** Below this many source pieces, a batch spends its time loading weights. */
const SMALLEST_BATCH = 320;
const MOST_ROWS = 256;
const MOST_RIDERS = 6;
const URGENT = -1;

/** Gathers sentences from all callers into batches of like length, serving earlier callers first. */
export class BatchQueue<Result> {
  readonly #run: (sources: EncodedSource[], beam: number) => Promise<Result[]>;
  readonly #workers: number;
  readonly #batchPieces: number;
  #waiting: Waiting<Result>[] = [];
  #running = 0;
  #round = 0;
  #scheduled = false;

  constructor(
    run: (sources: EncodedSource[], beam: number) => Promise<Result[]>,
    workers: number,
    batchPieces: number,
  ) {
    this.#run = run;
    this.#workers = workers;
    this.#batchPieces = batchPieces;
  }

  /** What is `urgent` has someone waiting for it, and goes first and in a batch of its own. */
  add(source: EncodedSource, beam: number, urgent = false): Promise<Result> {
    this.#schedule();
    return new Promise((resolve, reject) =>
      this.#waiting.push({ source, beam, round: urgent ? URGENT : this.#round, resolve, reject }),
    );
  }

  #schedule(): void {
    if (this.#scheduled) return;
    this.#scheduled = true;
    setImmediate(() => {
      this.#scheduled = false;
      this.#round++;
      this.#dispatch();
    });
  }

  /** One batch more than there are workers, so that none waits while this thread is busy; but only a full one. */
  #dispatch(): void {
    for (;;) {
      const pieces = sum(this.#waiting.map(({ source }) => source.pieces.length));
      const idle = this.#workers - this.#running;
      if (pieces === 0 || idle < 0 || (idle === 0 && pieces < 2 * this.#batchPieces)) return;
      const share = Math.max(SMALLEST_BATCH, (1.2 * pieces) / this.#workers);
      void this.#serve(this.#take(Math.min(this.#batchPieces, share)));
    }
  }

  #take(budget: number): Waiting<Result>[] {
    const length = ({ source }: Waiting<Result>): number => source.pieces.length;
    const urgent = this.#waiting.filter((item) => item.round === URGENT);
    const next = urgent.length > 0 ? urgent : this.#waiting;
    const { round, beam } = next[0];
    const sorted = next.filter((item) => item.beam === beam).sort((a, b) => length(b) - length(a));
    const oldest = sorted.findIndex((item) => item.round === round);
    // A few later sentences, such as retries, ride along rather than wait for a batch of their own.
    const first = oldest <= MOST_RIDERS && length(sorted[0]) < 2 * length(sorted[oldest]) ? 0 : oldest;
    let end = first;
    let pieces = 0;
    while (end < sorted.length && pieces < budget / beam && (end - first) * beam < MOST_ROWS) {
      // Short rows are padded to the first one's length in the cache, which is not free.
      pieces += (length(sorted[first]) + 3 * length(sorted[end++])) / 4;
    }
    const batch = new Set(sorted.slice(first, end));
    this.#waiting = this.#waiting.filter((item) => !batch.has(item));
    return [...batch];
  }

  async #serve(batch: Waiting<Result>[]): Promise<void> {
    this.#running++;
    try {
      const sources = batch.map(({ source }) => source);
      for (const [row, target] of (await this.#run(sources, batch[0].beam)).entries()) batch[row].resolve(target);
    } catch (error) {
      for (const { reject } of batch) reject(error);
    }
    this.#running--;
    this.#schedule();
  }
}
