import { constants } from "node:fs";
import { access, readFile, stat } from "node:fs/promises";
import { dirname, extname, join } from "node:path";
import { Failure } from "../../shared/errors.ts";
import { enforce } from "../../shared/limits.ts";
import type { GivenFile } from "../../shared/options.ts";
import { type Writing, writeAtomically } from "./atomic-write.ts";
import { dataFolder, EMBEDDED_MODEL } from "./folders.ts";
import { isInside, realOf } from "./paths.ts";

export const unreadable = (path: string, cause: unknown): Failure => new Failure("cannotRead", { path, cause });

export const unwritable = (path: string, cause: unknown): Failure => new Failure("cannotWrite", { path, cause });

export const nameOfFile = (file: GivenFile): string => (typeof file === "string" ? file : file.name);

async function bytesOf(file: GivenFile): Promise<Buffer> {
  if (typeof file !== "string") {
    enforce("fileBytes", file.bytes.length);
    return Buffer.from(file.bytes.buffer, file.bytes.byteOffset, file.bytes.length);
  }
  const found = await stat(file);
  if (found.isDirectory()) throw new Failure("isFolder");
  enforce("fileBytes", found.size);
  return readFile(file);
}

/** Runs something that reads a file, and names the file in its failure. */
export async function reading<T>(file: GivenFile, use: (bytes: Buffer) => Promise<T>): Promise<T> {
  try {
    return await use(await bytesOf(file));
  } catch (error) {
    throw unreadable(nameOfFile(file), error);
  }
}

/** Runs something that writes a file, and names the file if the system refuses. */
export function writing<T>(path: string, write: () => Promise<T>): Promise<T> {
  return write().catch((error) => Promise.reject(error?.errno ? unwritable(path, error) : error));
}

/** Commands read the models and the store without being given their names. */
export async function checkNotOurOwn(path: string): Promise<void> {
  const ours = [EMBEDDED_MODEL, join(dataFolder(), "models"), join(dataFolder(), "review")];
  const [place, ...folders] = await Promise.all([path, ...ours].map(realOf));
  if (folders.some((folder) => isInside(place, folder))) throw unwritable(path, new Failure("amongOurFiles"));
}

/** Finds out before the work starts whether its results can be written. No link or other spelling lets one replace an input. */
export async function checkOutputs(outputs: string[], inputs: string[], force: boolean): Promise<void> {
  const statOf = (path: string) => stat(path, { bigint: true }).catch(() => undefined);
  const sources = await Promise.all(inputs.map(statOf));
  const places = await Promise.all(outputs.map(realOf));
  if (new Set(places).size < outputs.length) throw new Failure("sameOutputs");
  for (const path of outputs) {
    await checkNotOurOwn(path);
    const existing = await statOf(path);
    if (existing && sources.some((source) => source?.ino === existing.ino && source.dev === existing.dev))
      throw unwritable(path, new Failure("isInput"));
    if (existing && !existing.isFile())
      throw unwritable(path, new Failure(existing.isDirectory() ? "isFolder" : "notPlainFile"));
    if (existing && !force) throw unwritable(path, new Failure("exists"));
    await access(`${dirname(path)}/.`, constants.W_OK).catch((error) => Promise.reject(unwritable(path, error)));
  }
}

export function writeOutput(path: string, data: Uint8Array | string, how?: Writing): Promise<void> {
  return writing(path, () => writeAtomically(path, data, how));
}

/** In lower case, and without the dot. */
export const endingOf = (path: string): string => extname(path).slice(1).toLowerCase();
