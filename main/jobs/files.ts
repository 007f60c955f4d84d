import { constants } from "node:fs";
import { access, readFile, stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { getSystemErrorMessage } from "node:util";
import { Failure, messageOf } from "../../shared/errors.ts";
import { enforce } from "../../shared/limits.ts";
import { writeAtomically } from "../support/atomic-write.ts";

function causeOf(error: unknown): string {
  const { errno } = error as NodeJS.ErrnoException;
  return errno ? getSystemErrorMessage(errno) : messageOf(error);
}

/** Runs something that reads a file, and names the file in its failure. */
export async function reading<T>(path: string, use: (bytes: Buffer) => Promise<T>): Promise<T> {
  try {
    const found = await stat(path);
    if (found.isDirectory()) throw new Error("it is a folder");
    enforce("fileBytes", found.size);
    return await use(await readFile(path));
  } catch (error) {
    throw new Failure(error instanceof Failure ? error.kind : "unreadable", `cannot read ${path}: ${causeOf(error)}`);
  }
}

const unwritable = (path: string, cause: string): Failure =>
  new Failure("unwritable", `cannot write ${path}: ${cause}`);

/** Finds out before the work starts whether its results can be written. No link or other spelling lets one replace an input. */
export async function checkOutputs(outputs: string[], inputs: string[], force: boolean): Promise<void> {
  const statOf = (path: string) => stat(path, { bigint: true }).catch(() => undefined);
  const sources = await Promise.all(inputs.map(statOf));
  if (new Set(outputs.map((path) => resolve(path))).size < outputs.length)
    throw new Failure("usage", "two outputs have the same name");
  for (const path of outputs) {
    const existing = await statOf(path);
    if (existing && sources.some((source) => source?.ino === existing.ino && source.dev === existing.dev))
      throw unwritable(path, "it is an input");
    if (existing && !existing.isFile())
      throw unwritable(path, existing.isDirectory() ? "it is a folder" : "it is not a plain file");
    if (existing && !force) throw unwritable(path, "it exists; use --force to replace it");
    await access(`${dirname(path)}/.`, constants.W_OK).catch((error) =>
      Promise.reject(unwritable(path, causeOf(error))),
    );
  }
}

export async function writeOutput(
  path: string,
  data: Uint8Array | string,
  check?: (temporary: string) => Promise<void>,
): Promise<void> {
  try {
    await writeAtomically(path, data, check);
  } catch (error) {
    throw (error as NodeJS.ErrnoException).errno ? unwritable(path, causeOf(error)) : error;
  }
}
