import { hash } from "node:crypto";
import { mkdir } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { Failure } from "../../../shared/errors.ts";
import { chain, frame, heightOf, transformBox, translation, widthOf } from "../../../shared/geometry.ts";
import type { PageShape } from "../../../shared/review.ts";
import type { DocumentLocation, Upload } from "../../../shared/review-api.ts";
import { secretOf } from "../../formats/pdf/objects/encryption.ts";
import type { PdfFile, PdfPage } from "../../formats/pdf/objects/file.ts";
import { sourceOf } from "../../formats/pdf/open/source.ts";
import type { Documents } from "../../resources/store/documents.ts";
import { reading, unreadable, writeOutput } from "../../support/files.ts";
import { type Seal, sealFor } from "../../support/seal.ts";

export interface OpenDocument {
  id: string;
  path: string;
  file: PdfFile;
  password: string | undefined;
  seal: Seal;
  /** A file of its own for an export to use up, whatever has become of the one on the disk. Given an export, it checks that this opens. */
  again(bytes?: Uint8Array): Promise<PdfFile>;
}

/** A browser gives a file's bytes but not its place, so a copy is kept for opening it again. */
async function keepCopy(folder: string, { name, bytes }: Upload): Promise<string> {
  const plain = name.replace(/[\p{Cc}<>:"/\\|?*]/gu, "_").replace(/^\.*$/, "document");
  const path = join(folder, [...plain].slice(-60).join(""));
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await writeOutput(path, bytes);
  return path;
}

async function opened(bytes: Buffer, password: string | undefined): Promise<Omit<OpenDocument, "path">> {
  const again = async (other: Uint8Array = bytes) =>
    (await sourceOf(Buffer.from(other.buffer, other.byteOffset, other.length), password)).file;
  const id = hash("sha256", bytes);
  const file = await again();
  return { id, file, password, again, seal: sealFor(file.encryption && secretOf(file.encryption), id) };
}

export async function openDocument(
  source: DocumentLocation,
  password: string | undefined,
  documents: Documents,
): Promise<OpenDocument> {
  if ("bytes" in source) {
    const document = await opened(Buffer.from(source.bytes), password).catch((error) =>
      Promise.reject(unreadable(source.name, error)),
    );
    return { ...document, path: await keepCopy(documents.copyFolder(document.id), source) };
  }
  const path = "path" in source ? resolve(source.path) : documents.find(source.document)?.path;
  if (!path) throw new Failure("documentForgotten");
  return reading(path, async (bytes) => {
    const document = await opened(bytes, password);
    if ("document" in source && document.id !== source.document)
      throw new Failure("documentChanged", { name: basename(path) });
    return { ...document, path };
  });
}

export function shapeOf({ box, rotation }: PdfPage): PageShape {
  const shown = transformBox(box, frame(rotation));
  return {
    width: widthOf(shown),
    height: heightOf(shown),
    toView: chain(frame(rotation), translation(-shown.left, -shown.top)),
  };
}
