import { availableParallelism } from "node:os";

/** Each worker holds its own copy of the model, and a third would take the engine past 1.5 GB. */
const MOST_WORKERS = 2;
const workers = Math.min(availableParallelism(), MOST_WORKERS);

/** A session per core beats several threads in one on matrices this small; only spare cores become threads. */
export const CORES = { workers, perWorker: Math.floor(availableParallelism() / workers) };
