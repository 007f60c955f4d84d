import { Failure } from "../../../../shared/errors.ts";
import { reading } from "../../../support/files.ts";
import { isPdf, openPdf, type PdfFile } from "../objects/file.ts";
import type { ImageDocument } from "./image-documents.ts";

export interface SourceDocument {
  file: PdfFile;
  image?: ImageDocument;
}

export const imageDocuments = () => import("./image-documents.ts");

/** Opens a PDF or an image, going by what it holds rather than by its name. */
export async function sourceOf(bytes: Buffer, password?: string): Promise<SourceDocument> {
  if (bytes.length === 0 || isPdf(bytes)) return { file: await openPdf(bytes, password) };
  const image = await (await imageDocuments()).openImageDocument(bytes).catch((error) => {
    throw error instanceof Failure ? error : new Failure("damagedImage", { cause: error });
  });
  return { file: image.file, image };
}

export function openSource(path: string, password?: string): Promise<SourceDocument> {
  return reading(path, (bytes) => sourceOf(bytes, password));
}
