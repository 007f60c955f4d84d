import { createReadStream, createWriteStream, statSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { sum } from "../../support/lists.ts";
import { bytesHere, download } from "./download.ts";
import type { HubFile } from "./hub.ts";
import type { Staging } from "./staging.ts";

/** Whoever waits for files, and may stop them. */
export interface Transfer {
  signal: AbortSignal;
  /** In bytes. */
  tell(done: number, total: number): void;
}

export const sizesIn = (folder: string, files: string[]): number[] =>
  files.map((file) => statSync(join(folder, file)).size);

export async function copyFiles(from: string, files: string[], staging: Staging, transfer: Transfer): Promise<void> {
  const total = sum(sizesIn(from, files));
  await staging.discard();
  let done = 0;
  for (const file of files) {
    await mkdir(dirname(join(staging.folder, file)), { recursive: true });
    if (done === 0) await staging.requireRoom(total);
    const input = createReadStream(join(from, file), { highWaterMark: 2 ** 20 });
    const output = createWriteStream(join(staging.folder, file), { flush: true });
    const copied = pipeline(input, output, { signal: transfer.signal });
    input.on("data", ({ length }) => {
      done += length;
      transfer.tell(done, total);
    });
    await copied;
  }
}

export async function fetchFiles(
  repository: string,
  files: HubFile[],
  staging: Staging,
  { signal, tell }: Transfer,
): Promise<void> {
  const sizes = files.map(({ size }) => size);
  await staging.requireRoom(sum(files.map((file) => file.size - bytesHere(staging.folder, file))));
  for (const [index, file] of files.entries()) {
    const count = (bytes: number): void => tell(sum(sizes.slice(0, index)) + bytes, sum(sizes));
    count(bytesHere(staging.folder, file));
    await download(repository, file, staging.folder, { signal, count });
    count(file.size);
  }
}
