import { randomBytes } from "node:crypto";
import { mkdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { Failure } from "../../../shared/errors.ts";
import { unreadable } from "../../support/files.ts";
import { realOf } from "../../support/paths.ts";

/** In an output folder: what has been written there, and the work in progress. */
export const STATE_FOLDER = ".interline";
export const STATE = { ledger: "ledger.sqlite", journals: "resume", runs: "work", reviewed: "reviewed" };

/** A name as Windows and macOS compare it. */
export const foldName = (name: string): string => name.normalize().toLowerCase();

export async function existingFolder(path: string): Promise<string> {
  const found = await stat(path).catch((error) => Promise.reject(unreadable(path, error)));
  if (!found.isDirectory()) throw new Failure("notFolder", { path });
  return realOf(path);
}

/** Unlike `mkdtemp`, this leaves permissions to the umask, since a batch and its workers may be different users. */
export async function freshFolder(parent: string): Promise<string> {
  const folder = join(parent, randomBytes(6).toString("hex"));
  await mkdir(folder);
  return folder;
}
