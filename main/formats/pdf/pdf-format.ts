import type { Format } from "../format.ts";
import { IMAGE_ENDINGS } from "./open/image-formats.ts";

/** PDFs, and images, each of which is read as a PDF of scanned pages. */
export const pdfFormat: Format = {
  endings: ["pdf", ...IMAGE_ENDINGS],
  recognises: (bytes) => bytes.toString("latin1", 0, 5) === "%PDF-",
  open: async (bytes, { password }) => (await import("./pdf-source.ts")).openPdfSource(bytes, password),
};
