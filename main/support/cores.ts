import { availableParallelism, totalmem } from "node:os";

/** Each worker holds its own copy of the model, and at times a page's pixels. */
export const WORKERS = { usual: 2, bytesEach: 2 ** 30 };

/** A session per core beats several threads in one on matrices this small, so only spare cores become threads. */
export function shareOut(all: number, bytes: number): { all: number; workers: number; perWorker: number } {
  // Beyond two cores, one is left to the thread that reads and writes, and half of the memory to other programs.
  const affordable = Math.min(all - 1, Math.floor(bytes / 2 / WORKERS.bytesEach));
  const workers = Math.min(all, Math.max(WORKERS.usual, affordable));
  return { all, workers, perWorker: Math.floor(all / workers) };
}

export const CORES = shareOut(
  Math.max(1, Math.floor(Number(process.env.INTERLINE_CORES)) || availableParallelism()),
  Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY),
);
