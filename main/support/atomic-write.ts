import { createHash } from "node:crypto";
import { open, rename, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { threadId } from "node:worker_threads";

/** Named after the process, so that whoever ends that process can clear up after it. */
export function temporarySibling(path: string, pid = process.pid): string {
  const name = createHash("sha1").update(basename(path)).digest("hex").slice(0, 12);
  return join(dirname(path), `.interline-${pid}-${threadId}-${name}.tmp`);
}

/** The file appears whole or not at all. `check` gets the temporary file before it takes the name. */
export async function writeAtomically(
  path: string,
  data: Uint8Array | string,
  check?: (temporary: string) => Promise<void>,
): Promise<void> {
  const temporary = temporarySibling(path);
  try {
    const file = await open(temporary, "w");
    try {
      await file.writeFile(data);
      await file.sync();
    } finally {
      await file.close();
    }
    await check?.(temporary);
    await rename(temporary, path);
  } finally {
    await rm(temporary, { force: true });
  }
}
