// Builds dist/window/: the window's page, script and styles, and the parts of pdf.js that it and the engines load on demand.
import { cpSync, rmSync } from "node:fs";
import { build } from "esbuild";

const PDFJS = "node_modules/pdfjs-dist";

export async function bundleWindow() {
  rmSync("dist/window", { recursive: true, force: true });
  for (const folder of ["cmaps", "standard_fonts", "wasm", "iccs"])
    cpSync(`${PDFJS}/${folder}`, `dist/window/pdfjs/${folder}`, {
      recursive: true,
      filter: (path) => !/quickjs/.test(path),
    });
  cpSync(`${PDFJS}/legacy/build/pdf.worker.min.mjs`, "dist/window/pdfjs/worker.mjs");
  for (const file of ["index.html", "icon.svg"]) cpSync(`renderer/${file}`, `dist/window/${file}`);
  const { metafile } = await build({
    entryPoints: { window: "renderer/main.tsx" },
    outdir: "dist/window",
    bundle: true,
    splitting: true,
    minify: true,
    metafile: true,
    format: "esm",
    target: "es2024",
    jsx: "automatic",
    chunkNames: "[name]-[hash]",
    logLevel: "warning",
  });
  return Object.keys(metafile.inputs);
}
