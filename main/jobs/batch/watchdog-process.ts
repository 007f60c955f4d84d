// Ends an engine that takes too much memory or has lost its parent. It has a thread of its own, since the others may be stuck.
import { workerData as parent } from "node:worker_threads";

const MOST_BYTES = Number(process.env.INTERLINE_ENGINE_MEGABYTES) * 2 ** 20;
const EVERY_MS = 100;

setInterval(() => {
  if (process.memoryUsage.rss() > MOST_BYTES || process.ppid !== parent) process.kill(process.pid, "SIGKILL");
}, EVERY_MS);
