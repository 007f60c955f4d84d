import { readdir } from "node:fs/promises";
import { extname, join, relative, resolve, sep } from "node:path";
import { Failure } from "../../../shared/errors.ts";
import { languageOf } from "../../../shared/languages.ts";
import { isDocument } from "../../formats/registry.ts";

export type FolderPair = { file: string; reference: string } | { file: string; error: string };

const endingOf = (name: string): string => extname(name).toLowerCase();
const isText = (name: string): boolean => endingOf(name) === ".txt";

const folded = (name: string): string => name.normalize("NFC").toLowerCase();

function stemOf(name: string): string {
  return isDocument(name) ? stemOf(name.slice(0, -extname(name).length)) : folded(name);
}

function untagged(name: string): string {
  return stemOf(name).replace(/[._ -]([a-z]{2})(?:[-_][a-z]{2})?$/, (tag, code) => (languageOf(code) ? "" : tag));
}

/** From the strictest way of telling that two names belong together to the loosest. */
const KEYS = [(name: string) => name, folded, stemOf, untagged];

/** Finds the candidates that a name belongs with, by the strictest way that finds any. */
export function matcherAmong(candidates: string[]): (name: string) => string[] {
  const indexes = KEYS.map((key) => Map.groupBy(candidates, key));
  return (name) => KEYS.map((key, tier) => indexes[tier].get(key(name))).find(Boolean) ?? [];
}

/** A text beside a document of the same name only repeats it. The other folder may lie inside this one. */
async function documentsIn(folder: string, other: string): Promise<string[]> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true }).catch((error) =>
    Promise.reject(new Failure("cannotRead", { path: folder, cause: error })),
  );
  const nested = relative(resolve(folder), resolve(other)) + sep;
  const names = entries
    .filter((entry) => !entry.isDirectory() && isDocument(entry.name))
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
    .filter((name) => !name.startsWith(nested) && !name.split(sep).some((part) => part.startsWith(".")));
  const printed = new Set(names.filter((name) => !isText(name)).map(stemOf));
  return names.filter((name) => !isText(name) || !printed.has(stemOf(name))).sort();
}

/** An output's reference has the same path, but for its case, its ending and a language code before that. */
export async function pairFolders(
  outputs: string,
  references: string,
): Promise<{ pairs: FolderPair[]; unused: string[] }> {
  const [files, candidates] = await Promise.all([documentsIn(outputs, references), documentsIn(references, outputs)]);
  const matches = matcherAmong(candidates);
  const pairs = files.map((file): FolderPair => {
    const found = matches(file);
    if (found.length === 1) return { file, reference: found[0] };
    return { file, error: found.length === 0 ? "it has no reference" : `its reference may be ${found.join(" or ")}` };
  });
  const used = new Set(pairs.map((pair) => "reference" in pair && pair.reference));
  return { pairs, unused: candidates.filter((name) => !used.has(name)) };
}
