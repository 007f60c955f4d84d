import type { BatchFile, BatchProgress } from "../../../shared/batch.ts";
import { best, remember, sum } from "../../support/lists.ts";

/** Until a file has been opened. */
const BYTES_PER_PAGE = 100_000;
/** Pages come in lots, so the pace is taken over minutes, and not trusted in the first seconds. */
const PACE = { overMs: 600_000, afterMs: 3000 };

export interface Sized {
  file: BatchFile;
  bytes: number;
}

const isOpen = ({ state }: BatchFile): boolean => state === "waiting" || state === "working";

/** Guesses a file's pages from the opened files that are nearest to it in size. */
function guesser(opened: Sized[]): (bytes: number) => number {
  const sizeClass = (bytes: number): number => Math.round(Math.log2(bytes + 1));
  const classes = [...Map.groupBy(opened, ({ bytes }) => sizeClass(bytes))];
  const rates = new Map<number, number>();
  const rateNear = (wanted: number): number => {
    const [, like] = best(classes, ([size]) => -Math.abs(size - wanted)) ?? [];
    return like
      ? sum(like.map(({ file }) => file.pages ?? 0)) / sum(like.map(({ bytes }) => bytes))
      : 1 / BYTES_PER_PAGE;
  };
  return (bytes) => Math.max(1, bytes * remember(rates, sizeClass(bytes), () => rateNear(sizeClass(bytes))));
}

/** Measures how far a run is. */
export class Gauge {
  readonly #files: BatchFile[];
  readonly #work: Sized[];
  readonly #samples: { at: number; done: number }[] = [];

  /** `work` are those of the files that need translating. */
  constructor(files: BatchFile[], work: Sized[]) {
    this.#files = files;
    this.#work = work;
  }

  read(now = performance.now()): BatchProgress {
    const live = this.#work.filter(({ file }) => file.state !== "failed");
    const opened = live.filter(({ file }) => file.pages !== undefined);
    const guess = guesser(opened);
    const done = sum(live.map(({ file }) => (isOpen(file) ? file.pagesDone : file.pages) ?? 0));
    const total = Math.round(sum(live.map(({ file, bytes }) => file.pages ?? guess(bytes))));
    this.#samples.push({ at: now, done });
    while (this.#samples[0].at < now - PACE.overMs) this.#samples.shift();
    const elapsed = now - this.#samples[0].at;
    const gained = done - this.#samples[0].done;
    return {
      files: { done: this.#files.filter((file) => !isOpen(file)).length, total: this.#files.length },
      pages: { done, total, exact: opened.length === live.length },
      secondsLeft:
        elapsed > PACE.afterMs && gained > 0 ? Math.round(((total - done) * elapsed) / gained / 1000) : undefined,
    };
  }
}
