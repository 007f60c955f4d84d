import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { getCACertificates } from "node:tls";
import type { Response } from "undici";
import { Failure } from "../../../shared/errors.ts";
import { systemProxy } from "./system-proxy.ts";

export type { Response };

export interface Asking {
  headers?: Record<string, string>;
  signal?: AbortSignal;
  /** How long the server may be silent. */
  patienceMs?: number;
}

/** Hugging Face counts requests in windows of five minutes. */
const LONGEST_WAIT_SECONDS = 600;
const MOST_WAITS = 5;

/** Tells whoever shows a download's progress why it stands still. */
export const downloadNews = new EventEmitter<{ waiting: [host: string, seconds: number] }>();

/** Node's own, and those of the system, where offices put theirs. */
export const trustedCertificates = (): string[] => [
  ...new Set([...getCACertificates("default"), ...getCACertificates("system")]),
];

/** How long a server has asked to be left alone, by `Retry-After` or by the `t` of `RateLimit`. */
export function secondsAskedFor(headers: Pick<Headers, "get">): number | undefined {
  const asked = headers.get("retry-after") ?? /\bt=(\d+)/.exec(headers.get("ratelimit") ?? "")?.[1] ?? "";
  const seconds = /^\d+(?:\.\d+)?$/.test(asked) ? Number(asked) : (Date.parse(asked) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(0, Math.ceil(seconds));
}

/**
 * Gets a download as a browser on this machine would: through the system's proxy, trusting the system's certificates,
 * and waiting when the server asks for it. Other requests of the process never go through that proxy.
 */
export async function request(url: string, { headers, signal, patienceMs }: Asking = {}): Promise<Response> {
  const [{ default: undici }, proxy] = await Promise.all([import("undici"), systemProxy()]);
  const trust = { ca: trustedCertificates() };
  const dispatcher = new undici.EnvHttpProxyAgent({
    ...proxy,
    connect: trust,
    requestTls: trust,
    proxyTls: trust,
    headersTimeout: patienceMs,
    bodyTimeout: patienceMs,
  });
  for (let waits = 0; ; waits++) {
    const response = await undici.fetch(url, { headers, signal, dispatcher });
    const asked = secondsAskedFor(response.headers);
    const isBusy = response.status === 429 || (response.status === 503 && asked !== undefined);
    if (!isBusy) return response;
    await response.body?.cancel();
    const seconds = asked ?? 2 ** (waits + 1);
    const { host } = new URL(response.url);
    if (seconds > LONGEST_WAIT_SECONDS || waits === MOST_WAITS)
      throw new Failure("downloadsLimited", { host, minutes: Math.ceil(seconds / 60) || 1 });
    downloadNews.emit("waiting", host, seconds);
    await sleep(1000 * seconds, undefined, { signal });
  }
}
