import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import type { getDocument, PDFDocumentProxy } from "pdfjs-dist";
import { LIMITS } from "../../../../shared/limits.ts";
import { builtFile, packageFile } from "../../../support/folders.ts";
import { once } from "../../../support/lists.ts";

/** The window has the same files. */
const partOfPdfjs = (name: string): string => builtFile("window", "pdfjs", name);

export const loadCanvas = once((): typeof import("@napi-rs/canvas") => {
  // It would index every font on the machine. Only rendering needs those.
  process.env.DISABLE_SYSTEM_FONTS_LOAD = "1";
  return createRequire(import.meta.url)("@napi-rs/canvas");
});

/** As `build/bundle-pdfjs.js` has made it. */
export const loadPdfjs = once(async () => {
  for (const name of ["DOMMatrix", "Path2D"] as const)
    Object.defineProperty(globalThis, name, { configurable: true, get: () => loadCanvas()[name] });
  const urlOf = (file: string): string => pathToFileURL(packageFile(`pdfjs-dist/${file}`)).href;
  const pdfjs: typeof import("pdfjs-dist") = await import(urlOf("pdf.mjs"));
  pdfjs.GlobalWorkerOptions.workerSrc = urlOf("pdf.worker.mjs");
  return pdfjs;
});

type Use<T> = (document: PDFDocumentProxy) => Promise<T>;
type PdfjsInput = NonNullable<Parameters<typeof getDocument>[0]>;

async function using<T>(source: PdfjsInput, use: Use<T>): Promise<T> {
  const task = (await loadPdfjs()).getDocument({
    ...source,
    verbosity: 0,
    fontExtraProperties: true,
    cMapUrl: `${partOfPdfjs("cmaps")}/`,
    standardFontDataUrl: `${partOfPdfjs("standard_fonts")}/`,
    wasmUrl: `${partOfPdfjs("wasm")}/`,
    iccUrl: `${partOfPdfjs("iccs")}/`,
  });
  try {
    return await use(await task.promise);
  } finally {
    await task.destroy();
  }
}

/** Opens a PDF in pdf.js for as long as `use` runs. The bytes are handed over, not copied. Larger images are left out. */
export function withPdfjs<T>(
  data: Uint8Array,
  use: Use<T>,
  password?: string,
  maxImageSize: number = LIMITS.pixels.most,
): Promise<T> {
  return using({ data, password, maxImageSize }, use);
}

const ignore = (): void => undefined;
/** As much of a web page as pdf.js needs to install a font into. */
const NO_PAGE = {
  createElement: () => ({ sheet: { cssRules: [], insertRule: ignore }, remove: ignore }),
  documentElement: { getElementsByTagName: () => [{ append: ignore }] },
};

/** For what is never rendered. Unless it can leave the fonts to a web page, pdf.js traces every glyph that is shown. */
export function withUndrawnPdfjs<T>(data: Uint8Array, use: Use<T>): Promise<T> {
  return using({ data, disableFontFace: false, ownerDocument: NO_PAGE as never }, use);
}
