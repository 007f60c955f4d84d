// Builds dist/desktop/: Electron's main process and the preload script. They alone stay inside the app's archive.
import { rmSync } from "node:fs";
import { build } from "esbuild";
import sharp from "sharp";

const ICON = { pixels: 512, drawnAt: 64 };

/**
 * The main process needs only the formats' endings. Engines open the files, and so load the formats' code.
 * @type {import("esbuild").Plugin}
 */
const withoutFormats = {
  name: "without-formats",
  setup: (bundler) =>
    bundler.onResolve({ filter: /^\./ }, ({ kind, importer }) =>
      kind === "dynamic-import" && /[\\/]main[\\/]formats[\\/]/.test(importer) ? { external: true } : undefined,
    ),
};

/** @param {import("esbuild").BuildOptions} engine How the rest of main/ is built. */
export async function bundleDesktop(engine) {
  rmSync("dist/desktop", { recursive: true, force: true });
  // Even run-time dependencies are bundled, so that the archive's seal covers them.
  const common = { ...engine, outdir: "dist/desktop", external: ["electron"] };
  await Promise.all([
    build({ ...common, entryPoints: ["main/doors/desktop/main.ts"], splitting: true, plugins: [withoutFormats] }),
    // A sandboxed preload script cannot be a module.
    build({
      ...common,
      entryPoints: ["main/doors/desktop/preload.ts"],
      format: "cjs",
      banner: {},
      outExtension: { ".js": ".cjs" },
    }),
    sharp("renderer/icon.svg", { density: (72 * ICON.pixels) / ICON.drawnAt }).toFile("dist/icon.png"),
  ]);
}
