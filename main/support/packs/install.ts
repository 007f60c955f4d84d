import { createHash } from "node:crypto";
import { createReadStream, existsSync, statSync } from "node:fs";
import { mkdir, readFile, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { Failure } from "../../../shared/errors.ts";
import { writeAtomically } from "../atomic-write.ts";
import { downloadPackage } from "../network/npm-package.ts";
import { downloadSizeOf, folderOf, type Pack, type PackSource } from "./pack.ts";

export interface Adding {
  signal?: AbortSignal;
  onProgress?(doneBytes: number, totalBytes: number): void;
  /** A folder, or a file in it, that holds the pack's files or its packages. Nothing is downloaded then. */
  folder?: string;
}

type Chunks = AsyncIterable<Uint8Array>;

const namesOf = ({ files }: PackSource): string[] => Object.keys(files);

/** The name that `npm pack` gives a package. */
const archiveOf = (source: PackSource): string =>
  `${source.package.replace("@", "").replace("/", "-")}-${source.version}.tgz`;

const folderAt = (path: string): string => (statSync(path, { throwIfNoEntry: false })?.isFile() ? dirname(path) : path);

/** Whether a file belongs to a pack, or a folder holds some of it. */
export function holdsPack(path: string, { sources }: Pack): boolean {
  const holds = (name: string): boolean => existsSync(basename(path) === name ? path : join(path, name));
  return sources.some((source) => [archiveOf(source), ...namesOf(source)].some(holds));
}

async function unpack(archive: Chunks, source: PackSource, count: (bytes: number) => void): Promise<Buffer[]> {
  const { entries } = await import("tar");
  async function* counted(): Chunks {
    for await (const chunk of archive) {
      count(chunk.length);
      yield chunk;
    }
  }
  const names = namesOf(source);
  const files = new Map<string, Uint8Array>();
  for await (const entry of entries(counted(), { strict: true }))
    if (names.includes(basename(entry.path))) files.set(basename(entry.path), await entry.bytes());
  return names.map((name) => Buffer.from(files.get(name) ?? []));
}

async function obtain(source: PackSource, adding: Adding, count: (bytes: number) => void): Promise<Buffer[]> {
  if (adding.folder === undefined)
    return unpack(await downloadPackage(source.package, source.version, adding.signal), source, count);
  const folder = folderAt(adding.folder);
  const paths = namesOf(source).map((name) => join(folder, name));
  const archive = join(folder, archiveOf(source));
  if (paths.every((path) => existsSync(path))) return Promise.all(paths.map((path) => readFile(path)));
  if (existsSync(archive)) return unpack(createReadStream(archive, { signal: adding.signal }), source, count);
  throw new Failure("packNotInFolder", { folder, archive: archiveOf(source), files: namesOf(source).join(", ") });
}

const digestOf = (data: Buffer): string => createHash("sha256").update(data).digest("hex");

const firstDamaged = (source: PackSource, contents: Buffer[]): string | undefined =>
  namesOf(source).find((name, at) => digestOf(contents[at]) !== source.files[name]);

/** Each file is checked before it takes its name, so a pack is either whole or not installed. What is sound already stays. */
export async function addPack(pack: Pack, adding: Adding = {}): Promise<void> {
  const folder = folderOf(pack);
  const total = downloadSizeOf(pack);
  let passed = 0;
  for (const source of pack.sources) {
    const paths = namesOf(source).map((name) => join(folder, name));
    const present = await Promise.all(paths.map((path) => readFile(path).catch(() => Buffer.alloc(0))));
    if (firstDamaged(source, present)) {
      let done = 0;
      const contents = await obtain(source, adding, (bytes) => {
        done += bytes;
        adding.onProgress?.(passed + Math.min(done, source.bytes), total);
      }).catch((error) => {
        adding.signal?.throwIfAborted();
        throw new Failure("cannotGet", { name: pack.name, cause: error.cause ?? error });
      });
      const file = firstDamaged(source, contents);
      if (file) throw new Failure("cannotGet", { name: pack.name, cause: new Failure("wrongChecksum", { file }) });
      try {
        await mkdir(folder, { recursive: true });
        for (const [at, path] of paths.entries()) await writeAtomically(path, contents[at]);
      } catch (error) {
        throw new Failure("cannotWrite", { path: folder, cause: error });
      }
    }
    passed += source.bytes;
    adding.onProgress?.(passed, total);
  }
}

export const removePack = (pack: Pack): Promise<void> => rm(folderOf(pack), { recursive: true, force: true });
