// Builds dist/library.js and its types, which is what `import "interline"` gets.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { build } from "esbuild";

/** @param {import("esbuild").BuildOptions} common */
export async function bundleLibrary(common) {
  await build({
    ...common,
    entryPoints: { library: "main/doors/library/index.ts" },
    target: "node20",
    external: ["env-paths"],
  });
  rmSync("dist/types", { recursive: true, force: true });
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "main/doors/library"], {
    stdio: ["ignore", 2, 2],
  });
}
