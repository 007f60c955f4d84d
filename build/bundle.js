// Builds dist/. It is JavaScript because npm runs it on whatever Node the system has.
import { createHash } from "node:crypto";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";
import { bundleDesktop } from "./bundle-desktop.js";
import { bundleLibrary } from "./bundle-library.js";
import { bundleLlama } from "./bundle-llama.js";
import { bundleWindow } from "./bundle-window.js";
import { sourcesIn } from "./sources.js";

/** @param {string} path */
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

/**
 * The runtime travels inside our package. As a dependency, its install script would fetch CUDA
 * libraries for everyone who installs us, and fail where only a registry can be reached.
 */
function copyRuntime() {
  const from = "node_modules/onnxruntime-node";
  const to = "dist/onnxruntime";
  const { version } = readJson(`${from}/package.json`);
  if (existsSync(`${to}/package.json`) && readJson(`${to}/package.json`).version === version) return;
  rmSync(to, { recursive: true, force: true });
  for (const folder of ["dist", "bin"]) {
    cpSync(`${from}/${folder}`, `${to}/${folder}`, {
      recursive: true,
      filter: (path) => !/providers_(?:cuda|tensorrt)|\.map$/.test(path),
    });
  }
  writeFileSync(`${to}/package.json`, JSON.stringify({ version, type: "commonjs", license: "MIT" }));
}

/**
 * Results are cached under a digest of the code that makes them.
 * @param {string} name
 * @param {string[]} files
 */
function stamp(name, files) {
  const digest = files.reduce((hash, file) => hash.update(readFileSync(file)), createHash("sha1"));
  writeFileSync(`dist/${name}.version`, digest.digest("hex"));
}

/** Compiles the termbase, unless that has been done since it last changed. */
async function buildTermbase() {
  const version = () => existsSync("dist/termbase.version") && readFileSync("dist/termbase.version", "utf8");
  const compiled = existsSync("dist/termbase") && version();
  stamp("termbase", [...sourcesIn("termbase", "main/resources/termbase"), "build/termbase.ts"]);
  if (compiled === version()) return;
  rmSync("dist/termbase", { recursive: true, force: true });
  const outfile = "dist/compile-termbase.js";
  await build({
    entryPoints: ["build/termbase.ts"],
    bundle: true,
    platform: "node",
    format: "esm",
    outfile,
    logLevel: "warning",
  });
  (await import(`../${outfile}`)).compileTermbase("termbase", "dist/termbase");
}

copyRuntime();
stamp("graphs", [
  "main/engines/neural/inference/weights.ts",
  "main/engines/neural/inference/decoding.ts",
  ...sourcesIn("main/engines/neural/inference/graphs", "main/engines/neural/inference/weight-files"),
]);
stamp("engine", sourcesIn("main", "shared", "termbase"));
await buildTermbase();
for (const file of readdirSync("dist")) if (/\.js(?:\.map)?$/.test(file)) rmSync(`dist/${file}`);

/** @type {import("esbuild").BuildOptions} */
const common = { bundle: true, platform: "node", format: "esm", outdir: "dist", logLevel: "warning" };
await build({ ...common, entryPoints: { interline: "main/doors/cli/launcher.ts" }, target: "node20" });
/** @type {import("esbuild").BuildOptions} */
const engine = {
  ...common,
  target: "node24",
  banner: {
    js: 'import { createRequire as requireAt } from "node:module"; const require = requireAt(import.meta.url);',
  },
};
const { metafile } = await build({
  ...engine,
  metafile: true,
  entryPoints: {
    cli: "main/doors/cli/main.ts",
    worker: "main/engines/neural/workers/worker.ts",
    ...Object.fromEntries(
      sourcesIn("main").flatMap((file) =>
        file.endsWith("-process.ts") ? [[basename(file, "-process.ts"), file]] : [],
      ),
    ),
  },
  splitting: true,
  alias: { sharp: "./main/doors/desktop/sharp.ts" },
  // Development dependencies are bundled, which spares start-up hundreds of small files.
  external: Object.keys(readJson("package.json").dependencies),
});
await bundleDesktop(engine);
await bundleLibrary(common);

const bundled = new Set(
  [...Object.keys(metafile.inputs), ...(await bundleWindow()), ...(await bundleLlama())].flatMap(
    (file) => /^node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? [],
  ),
);
const licences = [...bundled].sort().map((folder) => {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  const { name, license, author } = readJson(`${folder}/package.json`);
  return `# ${name}\n\n${file ? readFileSync(`${folder}/${file}`, "utf8") : `${license}, by ${author?.name ?? author}`}`;
});
writeFileSync("dist/BUNDLED-LICENCES.txt", licences.join("\n\n"));
