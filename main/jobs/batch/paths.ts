import { randomBytes } from "node:crypto";
import { mkdir, realpath, stat } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { Failure } from "../../../shared/errors.ts";
import { unreadable } from "../../support/files.ts";

/** In an output folder: what has been written there, and the work in progress. */
export const STATE_FOLDER = ".interline";
export const STATE = { ledger: "ledger.sqlite", journals: "resume", runs: "work" };

/** A name as Windows and macOS compare it. */
export const foldName = (name: string): string => name.normalize().toLowerCase();

/** True of the folder itself, too. */
export function isInside(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** The real path, as far as it exists. */
export async function realOf(path: string): Promise<string> {
  const whole = resolve(path);
  return realpath(whole).catch(async () =>
    dirname(whole) === whole ? whole : join(await realOf(dirname(whole)), basename(whole)),
  );
}

export async function existingFolder(path: string): Promise<string> {
  const found = await stat(path).catch((error) => Promise.reject(unreadable(path, error)));
  if (!found.isDirectory()) throw new Failure("usage", `${path} is not a folder`);
  return realOf(path);
}

/** Unlike `mkdtemp`, this leaves permissions to the umask, since a batch and its workers may be different users. */
export async function freshFolder(parent: string): Promise<string> {
  const folder = join(parent, randomBytes(6).toString("hex"));
  await mkdir(folder);
  return folder;
}
