// Builds dist/desktop/: Electron's main process and the preload script. They alone stay inside the app's archive.
import { rmSync } from "node:fs";
import { build } from "esbuild";
import sharp from "sharp";

const ICON = { pixels: 512, drawnAt: 64 };

/** @param {import("esbuild").BuildOptions} engine How the rest of main/ is built. */
export async function bundleDesktop(engine) {
  rmSync("dist/desktop", { recursive: true, force: true });
  // Even run-time dependencies are bundled, so that the archive's seal covers them.
  const common = { ...engine, outdir: "dist/desktop", external: ["electron"] };
  await Promise.all([
    build({ ...common, entryPoints: ["main/doors/desktop/main.ts"], splitting: true }),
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
