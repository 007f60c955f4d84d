import { hash } from "node:crypto";
import { mkdir } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { Failure } from "../../../shared/errors.ts";
import type { DocumentLocation, Upload } from "../../../shared/review-api.ts";
import type { SourceFile } from "../../formats/format.ts";
import { openBytes } from "../../formats/registry.ts";
import { copyName } from "../../resources/store/documents.ts";
import type { Project } from "../../resources/store/project.ts";
import type { Projects } from "../../resources/store/projects.ts";
import type { CacheFile } from "../../support/cache-file.ts";
import { nameOfFile, reading, writeOutput } from "../../support/files.ts";
import { handleOf, locate } from "./handles.ts";

export interface OpenDocument {
  /** The SHA-256 of the file. */
  id: string;
  handle: string;
  project: Project;
  path: string;
  file: SourceFile;
  password: string | undefined;
  cache?: CacheFile;
}

/** A browser gives a file's bytes but not its place, so a copy is kept for opening it again. */
async function keepCopy(folder: string, { name, bytes }: Upload): Promise<string> {
  const path = join(folder, copyName(name));
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await writeOutput(path, bytes);
  return path;
}

/** `choose` gives the project for a file's id. A document that is asked for by its handle has its own. */
export async function openDocument(
  source: DocumentLocation,
  password: string | undefined,
  projects: Projects,
  choose: (id: string) => Project,
): Promise<OpenDocument> {
  const known = "document" in source ? locate(projects, source.document) : undefined;
  const given =
    "bytes" in source
      ? source
      : resolve("path" in source ? source.path : (known?.project.documents.find(known.id)?.path ?? ""));
  const { id, file } = await reading(given, async (bytes) => {
    const found = hash("sha256", bytes);
    if (known && found !== known.id) throw new Failure("documentChanged", { name: basename(nameOfFile(given)) });
    return { id: found, file: await openBytes(bytes, nameOfFile(given), password) };
  });
  const project = known?.project ?? choose(id);
  const path = typeof given === "string" ? given : await keepCopy(project.documents.copyFolder(id), given);
  return { id, handle: handleOf(project, id), project, path, file, password };
}
