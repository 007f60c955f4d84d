import { stat } from "node:fs/promises";
import type { LanguagePair } from "../../shared/languages.ts";
import type { DocumentOptions } from "../../shared/options.ts";
import { remember } from "../support/lists.ts";
import type { Aids } from "./aids.ts";
import { joinAids, loadAids, projectStamp } from "./aids.ts";
import { readLentProject } from "./lent-project.ts";

type Given = Pick<DocumentOptions, "glossary" | "memory" | "project" | "batch">;

const MOST_KEPT = 4;
const loaded = new Map<string, Promise<Aids>>();

/** A large memory takes seconds to load, so the files of a batch share it for as long as it stays the same. */
export async function sharedAids(options: Given, pair: LanguagePair): Promise<Aids> {
  const lent = options.batch?.lentProject;
  const versions = [options.glossary, options.memory].map(async (path) => {
    const found = path && (await stat(path).catch(() => undefined));
    return [path, found && [found.size, found.ctimeMs]];
  });
  const key = JSON.stringify([await Promise.all(versions), options.project ?? lent, await projectStamp(options), pair]);
  if (!loaded.has(key) && loaded.size >= MOST_KEPT) loaded.delete([...loaded.keys()][0]);
  return remember(loaded, key, async () => {
    const aids = await loadAids(options, pair);
    return lent ? { ...joinAids(aids, await readLentProject(lent, pair), pair), notice: aids.notice } : aids;
  });
}
