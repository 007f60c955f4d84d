import { createReadStream, createWriteStream, existsSync } from "node:fs";
import { mkdir, readdir, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { Failure } from "../../../shared/errors.ts";
import { digestOfFile } from "../../support/digest.ts";
import { sum } from "../../support/lists.ts";
import { downloadPackage } from "../../support/network/npm-package.ts";
import {
  BINARIES_VERSION,
  binariesFolder,
  hasPackage,
  LLAMA_CPP,
  PACKAGES,
  type Package,
  packagesFor,
} from "../llm/gguf/binaries.ts";
import { supportedBackends } from "../llm/gguf/llama-client.ts";
import type { Addition } from "./model-source.ts";
import { Staging } from "./staging.ts";

/** The name that `npm pack` gives it. */
const archiveOf = (name: Package): string => `node-llama-cpp-${name}-${BINARIES_VERSION}.tgz`;

/** Nothing is unpacked before the whole archive has been checked. */
async function unpack(name: Package, archive: string, staging: Staging): Promise<void> {
  if ((await digestOfFile(archive)) !== PACKAGES[name].sha256)
    throw new Failure("wrongChecksum", { file: archiveOf(name) });
  const { extract } = await import("tar");
  await extract({ file: archive, cwd: staging.folder, strict: true }, ["package/bins"]);
  await mkdir(binariesFolder(), { recursive: true });
  await rename(join(staging.folder, "package", "bins"), join(binariesFolder(), name));
}

/** Fetches the builds of llama.cpp that this machine has drivers for. Archives that lie in `folder` are used instead. */
export async function addBinaries(addition: Addition, folder?: string): Promise<void> {
  const { signal, tell } = addition.transferOf(LLAMA_CPP);
  if (packagesFor("cpu").length === 0) throw new Failure("llamaUnfit");
  const atHand = (name: Package): boolean => !!folder && existsSync(join(folder, archiveOf(name)));
  const wanted = new Set([...(await supportedBackends()), "cpu" as const].flatMap((backend) => packagesFor(backend)));
  // Whoever brings the archives along has no network for the others.
  const isOffline = packagesFor("cpu").every(atHand);
  const missing = [...wanted].filter((name) => !hasPackage(name) && (!isOffline || atHand(name)));
  if (missing.length === 0) return;

  using staging = await Staging.open(LLAMA_CPP);
  const total = sum(missing.map((name) => PACKAGES[name].bytes));
  let done = 0;
  async function* counted(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
    for await (const chunk of chunks) {
      done += chunk.length;
      tell(Math.min(done, total), total);
      yield chunk;
    }
  }
  try {
    for (const name of missing) {
      const archive = join(staging.folder, archiveOf(name));
      const chunks = atHand(name)
        ? createReadStream(join(folder ?? "", archiveOf(name)))
        : await downloadPackage(`@node-llama-cpp/${name}`, BINARIES_VERSION, signal);
      await pipeline(counted(chunks), createWriteStream(archive), { signal });
      await unpack(name, archive, staging);
    }
  } catch (cause) {
    throw new Failure("cannotGet", { name: LLAMA_CPP, cause });
  } finally {
    await staging.discard();
  }
  const versions = dirname(binariesFolder());
  for (const version of await readdir(versions))
    if (version !== BINARIES_VERSION) await rm(join(versions, version), { recursive: true, force: true });
}

export const removeBinaries = (): Promise<void> => rm(dirname(binariesFolder()), { recursive: true, force: true });
