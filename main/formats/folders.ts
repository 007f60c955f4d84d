import { readdir } from "node:fs/promises";
import { extname, join, relative, resolve, sep } from "node:path";
import { Failure } from "../../shared/errors.ts";
import { endingOf } from "../support/files.ts";
import { isDocument } from "./registry.ts";

const isText = (name: string): boolean => endingOf(name) === "txt";

export const folded = (name: string): string => name.normalize("NFC").toLowerCase();

export function stemOf(name: string): string {
  return isDocument(name) ? stemOf(name.slice(0, -extname(name).length)) : folded(name);
}

/** A text beside a document of the same name only repeats it. The other folder may lie inside this one. */
export async function documentsIn(folder: string, other?: string): Promise<string[]> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true }).catch((error) =>
    Promise.reject(new Failure("cannotRead", { path: folder, cause: error })),
  );
  const nested = relative(resolve(folder), resolve(other ?? folder)) + sep;
  const names = entries
    .filter((entry) => !entry.isDirectory() && isDocument(entry.name))
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
    .filter((name) => !name.startsWith(nested) && !name.split(sep).some((part) => part.startsWith(".")));
  const printed = new Set(names.filter((name) => !isText(name)).map(stemOf));
  return names.filter((name) => !isText(name) || !printed.has(stemOf(name))).sort();
}
