import { Failure } from "../../../../shared/errors.ts";

/** An OpenAI-compatible server, as `URL` or `URL#MODEL` names it. */
export interface ServerAddress {
  /** Without a slash at its end. */
  base: string;
  model?: string;
}

export const isServer = (name: string): boolean => /^https?:\/\//i.test(name);

export function parseAddress(name: string): ServerAddress {
  const [, location, model] = /^([^#]*)#?(.*)$/s.exec(name.trim()) ?? [];
  if (!URL.canParse(location)) throw new Failure("badServerAddress");
  const url = new URL(location);
  // An address is stored and shown, so it must hold no secret.
  if (url.username || url.password || url.search) throw new Failure("secretInAddress");
  const path = url.pathname.replace(/(?:\/chat\/completions)?\/*$/, "");
  return { base: url.origin + (path || "/v1"), model: model || undefined };
}

export const spellAddress = ({ base, model }: ServerAddress): string => (model ? `${base}#${model}` : base);

export const isLoopback = (url: string | URL): boolean =>
  /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(new URL(url).hostname);

/** Whether text that is sent there leaves this machine. Ollama passes its "cloud" models on to its makers. */
export const isRemote = ({ base, model }: ServerAddress): boolean =>
  !isLoopback(base) || /[:-]cloud$/.test(model ?? "");

/** A redirect may lead to another path, or from HTTP to HTTPS, and nowhere else. */
export function mayRedirect(from: URL, to: URL): boolean {
  const isUpgrade = from.protocol === "http:" && to.protocol === "https:" && from.host === to.host;
  return from.origin === to.origin || isUpgrade;
}
