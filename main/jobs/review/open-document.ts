import { hash } from "node:crypto";
import { mkdir } from "node:fs/promises";
import { basename, extname, join, resolve } from "node:path";
import { Failure } from "../../../shared/errors.ts";
import type { DocumentLocation, Upload } from "../../../shared/review-api.ts";
import type { SourceFile } from "../../formats/format.ts";
import { openBytes } from "../../formats/registry.ts";
import type { Documents } from "../../resources/store/documents.ts";
import type { CacheFile } from "../../support/cache-file.ts";
import { reading, writeOutput } from "../../support/files.ts";

export interface OpenDocument {
  id: string;
  path: string;
  file: SourceFile;
  password: string | undefined;
  cache?: CacheFile;
}

/** File systems allow 255, and an export adds its languages. */
const MOST_NAME_BYTES = 220;

/** A browser gives a file's bytes but not its place, so a copy is kept for opening it again. */
async function keepCopy(folder: string, { name, bytes }: Upload): Promise<string> {
  const plain = name.replace(/[\p{Cc}<>:"/\\|?*]/gu, "_").replace(/^\.*$/, "document");
  const ending = extname(plain).slice(0, 12);
  const stem = [...plain.slice(0, plain.length - extname(plain).length)].slice(0, MOST_NAME_BYTES);
  while (Buffer.byteLength(stem.join("") + ending) > MOST_NAME_BYTES) stem.pop();
  const path = join(folder, stem.join("") + ending);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await writeOutput(path, bytes);
  return path;
}

async function opened(bytes: Buffer, name: string, password: string | undefined): Promise<Omit<OpenDocument, "path">> {
  return { id: hash("sha256", bytes), file: await openBytes(bytes, name, password), password };
}

export async function openDocument(
  source: DocumentLocation,
  password: string | undefined,
  documents: Documents,
): Promise<OpenDocument> {
  if ("bytes" in source) {
    const document = await reading(source, (bytes) => opened(bytes, source.name, password));
    return { ...document, path: await keepCopy(documents.copyFolder(document.id), source) };
  }
  const path = "path" in source ? resolve(source.path) : documents.find(source.document)?.path;
  if (!path) throw new Failure("documentForgotten");
  return reading(path, async (bytes) => {
    const document = await opened(bytes, path, password);
    if ("document" in source && document.id !== source.document)
      throw new Failure("documentChanged", { name: basename(path) });
    return { ...document, path };
  });
}
