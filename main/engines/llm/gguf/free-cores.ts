import { cpus } from "node:os";
import { sum } from "../../../support/lists.ts";

const INTERVAL_MS = 400;
/** A core that others use for less than this share of the time counts as free. */
const TOLERATED = 0.3;

/** Milliseconds of processor time that were idle or this process's own. */
function unclaimed(): number {
  const { user, system } = process.cpuUsage();
  return sum(cpus().map(({ times }) => times.idle)) + (user + system) / 1000;
}

/**
 * Keeps telling how many cores other programs leave. llama.cpp's threads wait for each other by spinning,
 * so that one thread too many makes it ten times slower.
 */
export function watchFreeCores(tell: (cores: number) => void): void {
  let before = { time: performance.now(), unclaimed: unclaimed() };
  setInterval(() => {
    const now = { time: performance.now(), unclaimed: unclaimed() };
    tell(Math.max(1, Math.floor((now.unclaimed - before.unclaimed) / (now.time - before.time) + TOLERATED)));
    before = now;
  }, INTERVAL_MS).unref();
}
