import { createHash } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { copyFile, mkdir, open, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Failure } from "../../../shared/errors.ts";
import { digestOfFile } from "../../support/digest.ts";
import { ask, cachedBlob, type HubFile, patience, refusal, unreachable } from "./hub.ts";

export interface Watching {
  signal: AbortSignal;
  /** Is told how much of the file is here. */
  count(bytes: number): void;
}

/** A connection that breaks is taken up again, until this many in a row have brought nothing. */
const FRUITLESS_TRIES = 3;
const PAUSE_MS = 300;

const sizeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

async function isSound(path: string, { size, checksum }: HubFile): Promise<boolean> {
  if (!existsSync(path) || sizeOf(path) !== size) return false;
  const hash = checksum.length === 64 ? createHash("sha256") : createHash("sha1").update(`blob ${size}\0`);
  return (await digestOfFile(path, hash)) === checksum;
}

/** Named after the contents that it is to have, so that parts of two versions are never joined. */
const partOf = (folder: string, { checksum }: HubFile): string => join(folder, `${checksum}.part`);

export const bytesHere = (folder: string, file: HubFile): number =>
  Math.min(file.size, Math.max(sizeOf(partOf(folder, file)), sizeOf(join(folder, file.path))));

/** Adds what one request brings. */
async function extend(repository: string, file: HubFile, part: string, { signal, count }: Watching): Promise<void> {
  const headers = sizeOf(part) > 0 ? { range: `bytes=${sizeOf(part)}-` } : undefined;
  const patienceMs = patience("HF_HUB_DOWNLOAD_TIMEOUT");
  const response = await ask(`${repository}/resolve/main/${file.path}`, { headers, signal, patienceMs });
  if (response.status >= 500)
    throw new Failure("serverAnswered", { host: new URL(response.url).host, status: response.status });
  if (!response.ok) throw refusal(repository, response);
  // A server that knows no ranges starts again from the beginning.
  await using output = await open(part, response.status === 206 ? "a" : "w");
  let length = sizeOf(part);
  for await (const chunk of response.body ?? []) {
    await output.appendFile(chunk);
    length += chunk.length;
    if (length > file.size) return;
    count(length);
  }
  if (length < file.size) throw new Failure("connectionClosed");
}

async function complete(repository: string, file: HubFile, part: string, watching: Watching): Promise<void> {
  for (let fruitless = 0, furthest = sizeOf(part); !existsSync(part) || sizeOf(part) < file.size; ) {
    await extend(repository, file, part, watching).catch(async (error) => {
      // An error of the system that fetch has not wrapped is the disk's.
      if (error.code === "cannotGet" || error.syscall || watching.signal.aborted) throw error;
      fruitless = sizeOf(part) > furthest ? 0 : fruitless + 1;
      furthest = Math.max(furthest, sizeOf(part));
      if (fruitless === FRUITLESS_TRIES) throw new Failure("downloadBroken", { cause: unreachable(repository, error) });
      await sleep(PAUSE_MS * fruitless ** 2, undefined, watching);
    });
  }
}

/** Brings a file of a repository into a folder. It gets its name only when it is whole and matches its checksum. */
export async function download(repository: string, file: HubFile, folder: string, watching: Watching): Promise<void> {
  const path = join(folder, file.path);
  const part = partOf(folder, file);
  const cached = cachedBlob(repository, file);
  if (await isSound(path, file)) return;
  if (await isSound(cached, file)) await copyFile(cached, part);
  await complete(repository, file, part, watching);
  if (!(await isSound(part, file))) {
    await rm(part);
    throw new Failure("cannotGet", { name: repository, cause: new Failure("wrongChecksum", { file: file.path }) });
  }
  await mkdir(dirname(path), { recursive: true });
  await rename(part, path);
}
