// Bundles node-llama-cpp without its binaries, which take 700 MB for all platforms and are fetched on demand.
// For the same reason package.json overrides them with those of a platform on which npm never installs us,
// and turns off the install script, which would compile llama.cpp in their place.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const FROM = "node_modules/node-llama-cpp";
/** The library finds its own files at ../llama and ../../package.json, so the bundle lies two folders deep. */
const TO = "dist/llama-cpp";

/**
 * Stands in for each package of binaries, and points to the folder in which Interline keeps them.
 * @param {string} version
 * @returns {import("esbuild").Plugin}
 */
const fetchedBinaries = (version) => ({
  name: "fetched-binaries",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^@node-llama-cpp\// }, ({ path }) => ({ path: path.split("/")[1], namespace: "binaries" }));
    onLoad({ filter: /./, namespace: "binaries" }, ({ path }) => ({
      contents: `export const getBinsDir = () =>
        ({ binsDir: process.env.INTERLINE_LLAMA_BINARIES + "/${path}", packageVersion: "${version}" });`,
    }));
  },
});

/** Returns the files that went into the bundle. */
export async function bundleLlama() {
  const { version } = JSON.parse(readFileSync(`${FROM}/package.json`, "utf8"));
  const { metafile } = await build({
    stdin: {
      contents: 'export { getLlama, getLlamaGpuTypes, LlamaGrammarEvaluationState } from "node-llama-cpp";',
      resolveDir: ".",
    },
    outfile: `${TO}/lib/dist/index.js`,
    bundle: true,
    platform: "node",
    format: "esm",
    target: "node24",
    logLevel: "error",
    metafile: true,
    plugins: [fetchedBinaries(version)],
    // These serve only to compile llama.cpp or to download models, which is never asked of it.
    external: ["electron", "cmake-js", "@reflink/*"],
    banner: {
      js: 'import { createRequire as requireAt } from "node:module"; const require = requireAt(import.meta.url);',
    },
  });
  for (const file of ["binariesGithubRelease.json", "llama.cpp.info.json"])
    cpSync(`${FROM}/llama/${file}`, `${TO}/lib/llama/${file}`);
  writeFileSync(`${TO}/package.json`, JSON.stringify({ version, type: "module", license: "MIT" }));
  return Object.keys(metafile.inputs);
}
