import { isUtf8 } from "node:buffer";
import type { BigIntStats, PathLike } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { extname, join, sep } from "node:path";
import { Failure } from "../../../shared/errors.ts";
import { isDocument } from "../../formats/registry.ts";
import { unreadable } from "../../support/files.ts";
import { STATE_FOLDER } from "./paths.ts";

export interface Input {
  /** Within the folder, with "/" between its parts. */
  name: string;
  /** Bytes, where it is not UTF-8. */
  path: string | Buffer;
  bytes: number;
  /** Changes whenever the file does. */
  stamp: string;
  identity?: string;
  problem?: Failure;
}

export interface Listing {
  inputs: Input[];
  ignored: string[];
}

export const statOf = (path: PathLike): Promise<BigIntStats | undefined> =>
  stat(path, { bigint: true }).catch(() => undefined);
export const identityOf = ({ dev, ino }: BigIntStats): string => `${dev}:${ino}`;
export const stampOf = ({ size, mtimeNs, ctimeNs, ino }: BigIntStats): string => `${size}:${mtimeNs}:${ctimeNs}:${ino}`;

/** Adds a number before the ending: "a.pdf" becomes "a (2).pdf". */
export function numbered(name: string, number: number): string {
  const end = name.length - extname(name).length;
  return number === 1 ? name : `${name.slice(0, end)} (${number})${name.slice(end)}`;
}

/** macOS keeps a file's attributes in a twin named ._NAME on other systems' disks. */
const isTwin = (name: string): boolean => name.startsWith("._");
const order = new Intl.Collator("en", { numeric: true });

/** A name that is not UTF-8 most likely comes from an old Windows archive. */
function namesOf(entries: Buffer[]): [string, Buffer][] {
  const names = new Map(entries.filter((entry) => isUtf8(entry)).map((entry) => [entry.toString(), entry]));
  for (const entry of entries.filter((other) => !isUtf8(other)).sort(Buffer.compare)) {
    let number = 1;
    while (names.has(numbered(entry.toString("latin1"), number))) number++;
    names.set(numbered(entry.toString("latin1"), number), entry);
  }
  return [...names].sort(([a], [b]) => order.compare(a, b) || (a < b ? -1 : 1));
}

/** Lists the documents under a folder, following links. It leaves out the `shunned` folders and any batch's output. */
export async function listInputs(root: string, shunned: string[] = []): Promise<Listing> {
  const listing: Listing = { inputs: [], ignored: [] };
  const closed = (await Promise.all([root, ...shunned].map(statOf))).flatMap((found) =>
    found ? identityOf(found) : [],
  );
  const fail = (name: string, cause: unknown): void => {
    const path = join(root, name);
    listing.inputs.push({ name, path, bytes: 0, stamp: "", problem: unreadable(path, cause) });
  };

  const visit = async (folder: Buffer, prefix: string, above: string[]): Promise<void> => {
    const names = namesOf(await readdir(folder, "buffer"));
    if (prefix && names.some(([name]) => name === STATE_FOLDER)) return void listing.ignored.push(prefix);
    const entries = names
      .filter(([name]) => name !== STATE_FOLDER && !isTwin(name))
      .map(async ([name, raw]) => {
        const path = Buffer.concat([folder, Buffer.from(sep), raw]);
        return { name: prefix + name, path, found: await stat(path, { bigint: true }).catch((error: Error) => error) };
      });
    for (const { name, path, found } of await Promise.all(entries)) {
      if (!(found instanceof Error) && found.isDirectory()) {
        if (!above.includes(identityOf(found)))
          await visit(path, `${name}/`, [...above, identityOf(found)]).catch((error) => fail(name, error));
      } else if (!isDocument(name)) listing.ignored.push(name);
      else if (found instanceof Error) fail(name, found);
      else if (!found.isFile()) fail(name, new Failure("notPlainFile"));
      else
        listing.inputs.push({
          name,
          path: isUtf8(path) ? path.toString() : path,
          bytes: Number(found.size),
          stamp: stampOf(found),
          identity: identityOf(found),
        });
    }
  };
  await visit(Buffer.from(root), "", closed).catch((error) => Promise.reject(unreadable(root, error)));
  return listing;
}
