import { languageOf } from "../../../shared/languages.ts";
import { documentsIn, folded, stemOf } from "../../formats/folders.ts";

export type FolderPair = { file: string; reference: string } | { file: string; error: string };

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
