import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import { Failure } from "../../../shared/errors.ts";
import { type Asking, type Response, request } from "../../support/network/request.ts";

export interface HubFile {
  path: string;
  size: number;
  /** The SHA-256 of a large file, or Git's SHA-1 of a small one. */
  checksum: string;
}

/** The variables have the meanings that huggingface_hub gives them. */
const setting = (name: string): string | undefined => process.env[name]?.trim() || undefined;
const isOn = (name: string): boolean => /^(?:1|on|yes|true)$/i.test(setting(name) ?? "");
const hubHome = (): string =>
  setting("HF_HOME") ?? join(setting("XDG_CACHE_HOME") ?? join(homedir(), ".cache"), "huggingface");
const textOf = (path: string): string | undefined => (existsSync(path) ? readFileSync(path, "utf8").trim() : undefined);

const endpoint = (): string => (setting("HF_ENDPOINT") ?? "https://huggingface.co").replace(/\/+$/, "");
export const isOffline = (): boolean => isOn("HF_HUB_OFFLINE");

/** How long the server may be silent, in milliseconds. */
export function patience(name: "HF_HUB_ETAG_TIMEOUT" | "HF_HUB_DOWNLOAD_TIMEOUT"): number {
  return Math.min(2 ** 31 - 1, Math.ceil(1000 * (Number(setting(name)) > 0 ? Number(setting(name)) : 30)));
}

function cacheOf(repository: string): string {
  return join(setting("HF_HUB_CACHE") ?? join(hubHome(), "hub"), `models--${repository.replace("/", "--")}`);
}

/** Where other Hugging Face tools would have left a file. */
export const cachedBlob = (repository: string, { checksum }: HubFile): string =>
  join(cacheOf(repository), "blobs", checksum);

export function cachedSnapshot(repository: string): string | undefined {
  const commit = textOf(join(cacheOf(repository), "refs", "main"));
  return commit && join(cacheOf(repository), "snapshots", commit);
}

/** The token goes to the endpoint alone: fetch drops it when a redirect leads to another host. */
export async function ask(path: string, { headers, ...asking }: Asking): Promise<Response> {
  const stored = (): string | undefined => textOf(setting("HF_TOKEN_PATH") ?? join(hubHome(), "token"));
  const token = isOn("HF_HUB_DISABLE_IMPLICIT_TOKEN") ? undefined : (setting("HF_TOKEN") ?? stored());
  // A range counts the bytes as they are sent, so they must not be compressed.
  const usual = { "accept-encoding": "identity", "user-agent": "interline" };
  return request(`${endpoint()}/${path}`, {
    ...asking,
    headers: { ...usual, ...headers, ...(token && { authorization: `Bearer ${token}` }) },
  });
}

const hostOf = (): string => URL.parse(endpoint())?.host ?? endpoint();

export function refusal(repository: string, { status }: Response): Failure {
  const code = [401, 403, 404].includes(status) ? "hubRefused" : "serverAnswered";
  return new Failure("cannotGet", { name: repository, cause: new Failure(code, { host: hostOf(), status }) });
}

export function unreachable(repository: string, error: unknown): Failure {
  const cause = error instanceof Error ? (error.cause ?? error) : error;
  return new Failure("cannotGetFrom", { name: repository, host: hostOf(), cause });
}

const oid = (length: number) => z.string().regex(new RegExp(`^[0-9a-f]{${length}}$`));
const TREE = z.array(
  z.object({
    type: z.string(),
    path: z.string(),
    size: z.int().min(0).default(0),
    oid: oid(40),
    lfs: z.object({ oid: oid(64) }).nullish(),
  }),
);

export async function listFiles(repository: string, signal: AbortSignal): Promise<HubFile[]> {
  const asking = { signal, patienceMs: patience("HF_HUB_ETAG_TIMEOUT") };
  const response = await ask(`api/models/${repository}/tree/main?recursive=true`, asking).catch((error) => {
    throw unreachable(repository, error);
  });
  if (!response.ok) throw refusal(repository, response);
  const { data } = TREE.safeParse(await response.json().catch(() => undefined));
  if (!data) throw unreachable(repository, "its answer is no list of files");
  return data
    .filter(({ type }) => type === "file")
    .map(({ path, size, oid, lfs }) => ({ path, size, checksum: lfs?.oid ?? oid }));
}
