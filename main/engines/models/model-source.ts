import { readdirSync, statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { Failure } from "../../../shared/errors.ts";
import type { Direction } from "../../../shared/models.ts";
import { cachedSnapshot, type HubFile, isOffline, listFiles } from "./hub.ts";
import type { Staging } from "./staging.ts";
import { copyFiles, fetchFiles, sizesIn, type Transfer } from "./transfer.ts";

/** A folder or a repository, from which files can be brought. */
export interface ModelSource {
  /** The folder, if the files are on this machine. */
  folder?: string;
  has(file: string): boolean;
  /** Those that are not in a subfolder. */
  files: string[];
  sizes(files: string[]): number[];
  bring(files: string[], staging: Staging, transfer: Transfer): Promise<void>;
}

/** One model that is being added. */
export interface Addition {
  /** The repository, path or address, as the manifest keeps it. */
  origin: string;
  /** Overrules what the model says that it translates. */
  given?: Direction;
  signal: AbortSignal;
  /** For the download of the named thing. */
  transferOf(name: string): Transfer;
  onMeasuring(name: string): void;
}

/** A file stands for its folder, with nothing else to choose from. */
export function localSource(path: string): ModelSource {
  const isFile = statSync(path).isFile();
  const folder = isFile ? dirname(path) : path;
  const files = isFile ? [basename(path)] : readdirSync(path);
  return {
    folder,
    files,
    has: (file) => (isFile ? files.includes(file) : !!statSync(`${folder}/${file}`, { throwIfNoEntry: false })),
    sizes: (names) => sizesIn(folder, names),
    bring: (names, staging, transfer) => copyFiles(folder, names, staging, transfer),
  };
}

export async function hubSource(repository: string, signal: AbortSignal): Promise<ModelSource> {
  if (isOffline()) {
    const snapshot = cachedSnapshot(repository);
    if (snapshot) return localSource(snapshot);
    throw new Failure("cannotGet", { name: repository, cause: new Failure("hubOffline") });
  }
  const listed = new Map((await listFiles(repository, signal)).map((file) => [file.path, file]));
  const named = (names: string[]): HubFile[] => names.flatMap((name) => listed.get(name) ?? []);
  return {
    files: [...listed.keys()].filter((path) => /^\w[^\\/]*$/.test(path)),
    has: (file) => listed.has(file),
    sizes: (names) => named(names).map(({ size }) => size),
    bring: (names, staging, transfer) => fetchFiles(repository, named(names), staging, transfer),
  };
}
