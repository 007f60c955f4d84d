import { createHash } from "node:crypto";
import { chmod, chown, mkdir, open, readdir, rename, rm, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { threadId } from "node:worker_threads";

const tagOf = (path: string): string => createHash("sha1").update(basename(path)).digest("hex").slice(0, 12);

/** Named after the process, so that whoever ends that process can clear up after it. */
export function temporarySibling(path: string, pid = process.pid): string {
  return join(dirname(path), `.interline-${pid}-${threadId}-${tagOf(path)}.tmp`);
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}

/** Removes what killed processes left when they were writing this same file. */
async function clearLeftovers(path: string): Promise<void> {
  for (const name of await readdir(dirname(path))) {
    const [, pid, tag] = /^\.interline-(\d+)-\d+-(\w+)\.tmp$/.exec(name) ?? [];
    if (tag === tagOf(path) && !isRunning(Number(pid)))
      await rm(join(dirname(path), name), { recursive: true, force: true });
  }
}

const OWNER_ONLY = 0o600;

export interface Writing {
  /** Only its owner may read it. */
  isPrivate?: boolean;
}

/** Lets nobody read a new file who could not read the one that it is about to replace. */
export async function inheritAccess(path: string, replaced: string, { isPrivate }: Writing = {}): Promise<void> {
  const old = await stat(replaced).catch(() => undefined);
  if (!old) return;
  const hasSameGroup = await chown(path, -1, old.gid).then(
    () => true,
    () => false,
  );
  const allowed = isPrivate ? OWNER_ONLY : hasSameGroup ? 0o777 : 0o707;
  // Some drives, such as FAT ones, have no modes to set.
  await chmod(path, old.mode & allowed).catch(() => undefined);
}

/** The file appears whole or not at all. */
export async function writeAtomically(path: string, data: Uint8Array | string, how: Writing = {}): Promise<void> {
  const temporary = temporarySibling(path);
  await clearLeftovers(path).catch(() => undefined);
  try {
    const file = await open(temporary, "w", how.isPrivate ? OWNER_ONLY : undefined);
    try {
      await inheritAccess(temporary, path, how);
      await file.writeFile(data);
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(temporary, path);
  } finally {
    await rm(temporary, { force: true });
  }
}

/** A new folder appears with all its files whole, or not at all. It fails if the folder has appeared meanwhile. */
export async function fillAtomically(path: string, fill: (folder: string) => Promise<void>): Promise<void> {
  const temporary = temporarySibling(path);
  await clearLeftovers(path).catch(() => undefined);
  await mkdir(temporary);
  try {
    await fill(temporary);
    for (const name of await readdir(temporary)) {
      const file = await open(join(temporary, name), "r+");
      await file.sync().finally(() => file.close());
    }
    await rename(temporary, path);
  } finally {
    await rm(temporary, { recursive: true, force: true });
  }
}
