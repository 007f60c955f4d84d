import { Redis } from "ioredis";
import { Failure } from "../../../../shared/errors.ts";

export const QUEUE_NAME = "interline";
const MOST_WAIT_MS = 2000;

/** Fails at once if the server cannot be reached. Once it has been, a lost connection is tried again until the signal comes. */
export async function connect(url: string, notice: (text: string) => void, signal?: AbortSignal): Promise<Redis> {
  const parsed = URL.parse(url);
  if (!parsed?.host || !["redis:", "rediss:"].includes(parsed.protocol)) throw new Failure("queueUrl");
  // The URL may hold a password, so messages name only the host.
  const server = `Redis at ${parsed.host}`;
  const redis = new Redis(url, {
    lazyConnect: true,
    maxRetriesPerRequest: null,
    // This also ends the copy of the connection that BullMQ makes.
    retryStrategy: (attempt) => (signal?.aborted ? null : Math.min(200 * attempt, MOST_WAIT_MS)),
  });
  try {
    await new Promise((resolve, reject) => redis.on("error", reject).connect().then(resolve, reject));
  } catch (error) {
    redis.disconnect();
    throw new Failure("cannotReachQueue", { server, cause: error });
  }
  let isLost = false;
  const report = (lost: boolean) => () => {
    if (lost !== isLost) notice(lost ? `${server} is gone; waiting for it` : `${server} is back`);
    isLost = lost;
  };
  return redis.on("reconnecting", report(true)).on("ready", report(false));
}

/** Waits for last words to a server that may be gone. */
export async function briefly(work: Promise<unknown>): Promise<void> {
  const { promise, resolve } = Promise.withResolvers<void>();
  const timer = setTimeout(resolve, MOST_WAIT_MS);
  await Promise.race([work.catch(() => undefined), promise]);
  clearTimeout(timer);
}
