import { stat } from "node:fs/promises";
import { remember } from "../support/lists.ts";
import type { Aids } from "./aids.ts";
import { loadAids, projectStamp } from "./aids.ts";

const MOST_KEPT = 4;
const loaded = new Map<string, Promise<Aids>>();

/** A large memory takes seconds to load, so the files of a batch share it for as long as it stays the same. */
export const sharedAids: typeof loadAids = async (options, pair) => {
  const versions = [options.glossary, options.memory].map(async (path) => {
    const found = path && (await stat(path).catch(() => undefined));
    return [path, found && [found.size, found.ctimeMs]];
  });
  const key = JSON.stringify([await Promise.all(versions), options.project, await projectStamp(options), pair]);
  if (!loaded.has(key) && loaded.size >= MOST_KEPT) loaded.delete([...loaded.keys()][0]);
  return remember(loaded, key, () => loadAids(options, pair));
};
