import { sum } from "../../../support/lists.ts";
import type { EncodedSource } from "./encoded.ts";

interface Waiting<Result> {
  source: EncodedSource;
  beam: number;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

export interface Capacity {
  /** Source pieces in a batch. */
  batch: number;
  /** How many batches, and how many source pieces, may be under way at once. */
  batches?: number;
  pieces?: number;
}

/** What a row costs beside its pieces, in pieces. */
const ROW = 8;

const lengthOf = ({ source }: Waiting<unknown>): number => source.pieces.length + ROW;
const piecesOf = (items: Waiting<unknown>[]): number => sum(items.map((item) => lengthOf(item) * item.beam));

/** Gathers sentences from all callers into batches of like length, serving earlier callers first. */
export class BatchQueue<Result> {
  readonly #run: (sources: EncodedSource[], beam: number) => Promise<Result[]>;
  readonly #capacity: Capacity;
  readonly #running = { batches: 0, pieces: 0 };
  #arrived: Waiting<Result>[] = [];
  #urgent: Waiting<Result>[] = [];
  /** What came with few others, as second drafts do, holds up a page that is otherwise done. */
  #stragglers: Waiting<Result>[] = [];
  /** Each came in one turn of the event loop. */
  #lots: Waiting<Result>[][] = [];
  #scheduled = false;

  constructor(run: (sources: EncodedSource[], beam: number) => Promise<Result[]>, capacity: Capacity) {
    this.#run = run;
    this.#capacity = capacity;
  }

  /** What is `urgent` has someone waiting for it, and goes first. */
  add(source: EncodedSource, beam: number, urgent = false): Promise<Result> {
    this.#schedule();
    return new Promise((resolve, reject) =>
      (urgent ? this.#urgent : this.#arrived).push({ source, beam, resolve, reject }),
    );
  }

  #schedule(): void {
    if (this.#scheduled) return;
    this.#scheduled = true;
    setImmediate(() => {
      this.#scheduled = false;
      const arrived = this.#arrived.splice(0);
      if (piecesOf(arrived) >= this.#capacity.batch) this.#lots.push(arrived);
      else this.#stragglers.push(...arrived);
      this.#dispatch();
    });
  }

  #dispatch(): void {
    const { batch, batches = Number.POSITIVE_INFINITY, pieces = Number.POSITIVE_INFINITY } = this.#capacity;
    while (this.#running.batches < batches) {
      this.#lots = this.#lots.filter((lot) => lot.length > 0);
      const hasRoom = this.#running.pieces < pieces;
      const next = [this.#urgent, ...(hasRoom ? [this.#stragglers, ...this.#lots] : [])].find(
        ({ length }) => length > 0,
      );
      if (!next) return;
      void this.#serve(take(next, batch));
    }
  }

  async #serve(batch: Waiting<Result>[]): Promise<void> {
    this.#running.batches++;
    this.#running.pieces += piecesOf(batch);
    try {
      const sources = batch.map(({ source }) => source);
      for (const [row, target] of (await this.#run(sources, batch[0].beam)).entries()) batch[row].resolve(target);
    } catch (error) {
      for (const { reject } of batch) reject(error);
    }
    this.#running.batches--;
    this.#running.pieces -= piecesOf(batch);
    this.#schedule();
  }
}

/** Takes the longest of those that want the first one's beam. */
function take<Result>(waiting: Waiting<Result>[], budget: number): Waiting<Result>[] {
  const { beam } = waiting[0];
  const sorted = waiting.filter((item) => item.beam === beam).sort((a, b) => lengthOf(b) - lengthOf(a));
  const rows = budget / lengthOf(sorted[0]) / beam;
  const batch = new Set(sorted.slice(0, Math.max(1, Math.round(rows))));
  const left = waiting.filter((item) => !batch.has(item));
  waiting.length = 0;
  for (const item of left) waiting.push(item);
  return [...batch];
}
