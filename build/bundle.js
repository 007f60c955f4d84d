// Builds dist/. It is JavaScript because npm runs it on whatever Node the system has.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";
import { bundleDesktop } from "./bundle-desktop.js";
import { bundleLibrary } from "./bundle-library.js";
import { bundleLlama } from "./bundle-llama.js";
import { bundlePdfjs } from "./bundle-pdfjs.js";
import { bundleWindow } from "./bundle-window.js";
import { copyPackages, copyRuntime } from "./copy-packages.js";
import { lazyNgrams } from "./lazy-ngrams.js";
import { sourcesIn } from "./sources.js";

/** @param {string} path */
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

/**
 * Results are cached under a digest of the code that makes them.
 * @param {string} name
 * @param {string[]} files
 */
function stamp(name, files) {
  const digest = files.reduce((hash, file) => hash.update(readFileSync(file)), createHash("sha1"));
  writeFileSync(`dist/${name}.version`, digest.digest("hex"));
}

/**
 * Has `build/NAME.ts` make `dist/NAME/`, unless that has been done since its sources last changed.
 * @param {string} name
 * @param {string[]} sources
 * @param {(module: Record<string, (...folders: string[]) => void>) => void} run
 */
async function compile(name, sources, run) {
  const version = () => existsSync(`dist/${name}.version`) && readFileSync(`dist/${name}.version`, "utf8");
  const compiled = existsSync(`dist/${name}`) && version();
  stamp(name, [...sources, `build/${name}.ts`]);
  if (compiled === version()) return;
  rmSync(`dist/${name}`, { recursive: true, force: true });
  const outfile = `dist/compile-${name}.js`;
  await build({
    entryPoints: [`build/${name}.ts`],
    bundle: true,
    platform: "node",
    format: "esm",
    outfile,
    logLevel: "warning",
  });
  run(await import(`../${outfile}`));
}

copyRuntime();
copyPackages();
await bundlePdfjs();
stamp("graphs", [
  "main/engines/neural/inference/weights.ts",
  "main/engines/neural/inference/decoding.ts",
  "main/engines/neural/inference/candidates.ts",
  ...sourcesIn("main/engines/neural/inference/graphs", "main/engines/neural/inference/weight-files"),
]);
stamp("engine", sourcesIn("main", "shared", "termbase"));
await compile("termbase", sourcesIn("termbase", "main/resources/termbase"), ({ compileTermbase }) =>
  compileTermbase("termbase", "dist/termbase"),
);
await compile(
  "word-lists",
  [...sourcesIn("main/language/spelling"), "node_modules/all-the-german-words/package.json"],
  ({ compileWordLists }) => compileWordLists("dist/word-lists"),
);
for (const file of readdirSync("dist")) if (/\.js(?:\.map)?$/.test(file)) rmSync(`dist/${file}`);

/** @type {import("esbuild").BuildOptions} */
const common = { bundle: true, platform: "node", format: "esm", outdir: "dist", logLevel: "warning" };
await build({ ...common, entryPoints: { interline: "main/doors/cli/launcher.ts" }, target: "node20" });
/** @type {import("esbuild").BuildOptions} */
const engine = {
  ...common,
  target: "node24",
  plugins: [lazyNgrams],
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
await build({
  ...engine,
  entryPoints: { translating: "main/doors/cli/translating.ts" },
  target: "node20",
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
