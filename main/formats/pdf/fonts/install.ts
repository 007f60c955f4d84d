import { createHash } from "node:crypto";
import { createReadStream, existsSync, statSync } from "node:fs";
import { mkdir, readFile, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { Failure } from "../../../../shared/errors.ts";
import { writeAtomically } from "../../../support/atomic-write.ts";
import { downloadPackage } from "../../../support/network/npm-package.ts";
import { packageOf } from "./faces.ts";
import { FONT_PACKS, type FontPack, fileOf, filesOf, folderOf, type PackSource } from "./packs.ts";

export interface Adding {
  signal?: AbortSignal;
  onProgress?(doneBytes: number, totalBytes: number): void;
  /** A folder, or a file in it, that holds the pack's font files or its packages. Nothing is downloaded then. */
  folder?: string;
}

type Chunks = AsyncIterable<Uint8Array>;

const namesOf = (source: PackSource): string[] => [false, true].map((bold) => fileOf(source, bold));

/** The name that `npm pack` gives a package. */
const archiveOf = ({ design, version }: PackSource): string =>
  `${packageOf(design).slice(1).replace("/", "-")}-${version}.tgz`;

const folderAt = (path: string): string => (statSync(path, { throwIfNoEntry: false })?.isFile() ? dirname(path) : path);

/** The pack that a file belongs to, or that a folder holds some of. */
export function packIn(path: string): FontPack | undefined {
  const holds = (name: string): boolean => existsSync(basename(path) === name ? path : join(path, name));
  return FONT_PACKS.find(({ serif, sans }) =>
    [serif, sans].some((source) => [archiveOf(source), ...namesOf(source)].some(holds)),
  );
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

/** A source's regular and bold files. */
async function obtain(source: PackSource, adding: Adding, count: (bytes: number) => void): Promise<Buffer[]> {
  if (adding.folder === undefined)
    return unpack(await downloadPackage(packageOf(source.design), source.version, adding.signal), source, count);
  const folder = folderAt(adding.folder);
  const paths = namesOf(source).map((name) => join(folder, name));
  const archive = join(folder, archiveOf(source));
  if (paths.every((path) => existsSync(path))) return Promise.all(paths.map((path) => readFile(path)));
  if (existsSync(archive)) return unpack(createReadStream(archive, { signal: adding.signal }), source, count);
  throw new Failure("fontsNotInFolder", { folder, archive: archiveOf(source), files: namesOf(source).join(", ") });
}

const digestOf = (data: Buffer): string => createHash("sha256").update(data).digest("hex");

/** Each file is checked before it takes its name, so a pack is either whole or not installed. What is sound already stays. */
export async function addFonts(pack: FontPack, adding: Adding = {}): Promise<void> {
  const folder = folderOf(pack);
  const files = filesOf(pack);
  let passed = 0;
  for (const source of [pack.serif, pack.sans]) {
    const own = files.filter((file) => file.source === source);
    const areSound = (contents: Buffer[]): boolean => own.every(({ sha256 }, at) => digestOf(contents[at]) === sha256);
    const present = await Promise.all(own.map(({ name }) => readFile(join(folder, name)).catch(() => Buffer.alloc(0))));
    if (!areSound(present)) {
      let done = 0;
      const contents = await obtain(source, adding, (bytes) => {
        done += bytes;
        adding.onProgress?.(passed + Math.min(done, source.bytes), pack.bytes);
      }).catch((error) => {
        adding.signal?.throwIfAborted();
        throw new Failure("cannotGet", { name: pack.name, cause: error.cause ?? error });
      });
      if (!areSound(contents))
        throw new Failure("cannotGet", {
          name: pack.name,
          cause: new Failure("wrongChecksum", { file: source.design }),
        });
      try {
        await mkdir(folder, { recursive: true });
        for (const [at, { name }] of own.entries()) await writeAtomically(join(folder, name), contents[at]);
      } catch (error) {
        throw new Failure("cannotWrite", { path: folder, cause: error });
      }
    }
    passed += source.bytes;
    adding.onProgress?.(passed, pack.bytes);
  }
}

export const removeFonts = (pack: FontPack): Promise<void> => rm(folderOf(pack), { recursive: true, force: true });
