import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import lock from "../../package-lock.json" with { type: "json" };
import { COMMAND, interline } from "../support/cli.ts";
import { scratch } from "../support/engine.ts";
import { LETTER, pdfOf } from "../support/fixtures.ts";

const file = scratch();
const importing = (name, code) => `--import=${pathToFileURL(file(name, code))}`;
const AS_NODE_20 = importing(
  "old.mjs",
  `Object.defineProperty(process.versions, "node", { value: "20.0.0" });
  for (const [owner, name] of [[Map, "groupBy"], [Object, "groupBy"], [Promise, "withResolvers"], [Array, "fromAsync"]]) delete owner[name];
  for (const name of ["map", "filter", "some", "find", "flatMap", "reduce", "toArray"]) delete Iterator.prototype[name];`,
);

test("an old Node leaves the work to the packaged one, and keeps its input, output and exit code", async () => {
  const child = spawn(process.execPath, [AS_NODE_20, COMMAND, "text", "--from", "de", "--to", "en"]);
  child.stdin.end("Der Hund schläft.\n");
  expect(await Promise.all([child.stdout.toArray().then(String), once(child, "exit")])).toEqual([
    expect.stringContaining("dog"),
    [0, null],
  ]);
  expect(await once(spawn(process.execPath, [AS_NODE_20, COMMAND, "nonsense"]), "exit")).toEqual([2, null]);
});

test("an old Node has all that translating a file asks of it", async () => {
  const input = file("letter.pdf", await pdfOf([LETTER]));
  const args = [AS_NODE_20, COMMAND, "translate", input, "-o", file("letter.en.pdf"), "--to", "en"];
  const child = spawn(process.execPath, args, { env: { ...process.env, INTERLINE_HOME: file("home") } });
  expect(await Promise.all([child.stderr.toArray().then(String), once(child, "exit")])).toEqual([
    expect.stringContaining("models add best"),
    [0, null],
  ]);
});

test("the job ends when its launcher is killed", async () => {
  const input = file("long.pdf", await pdfOf(Array(400).fill(LETTER)));
  const child = spawn(process.execPath, [AS_NODE_20, COMMAND, "batch", input, "-o", file("out"), "--to", "en"]);
  await once(child.stderr, "data");
  child.kill("SIGKILL");
  // The pipe closes when the job has let go of it too.
  await child.stderr.toArray();
  expect(existsSync(file("out/long.pdf"))).toBe(false);
});

test("no package needs an install script, since npm 12 runs none", () => {
  const scripted = Object.entries(lock.packages).filter(([path, { hasInstallScript }]) => path && hasInstallScript);
  const decided = scripted.map(([path]) => [path, manifest.allowScripts[path.split("node_modules/").at(-1)]]);
  expect(decided).toEqual(scripted.map(([path]) => [path, false]));
  expect(readFileSync("build/setup.js", "utf8")).toContain("--ignore-scripts");
});

test("the lock file lists every system's optional packages, without which `npm ci` refuses it", () => {
  const locked = new Set(Object.keys(lock.packages).map((path) => path.split("node_modules/").at(-1)));
  const optional = Object.values(lock.packages).flatMap((entry) => Object.keys(entry.optionalDependencies ?? {}));
  expect(optional.filter((name) => !locked.has(name))).toEqual([]);
});

test("the build holds this system's runtime alone, and says so on another system", () => {
  expect(globSync("*/*/*", { cwd: "dist/onnxruntime/bin" })).toEqual([join("napi-v6", process.platform, process.arch)]);
  const elsewhere = `import Module from "node:module";
    const { require } = Module.prototype;
    Module.prototype.require = function (name) {
      if (name.includes("onnxruntime")) Object.defineProperty(process, "arch", { value: "riscv64" });
      return require.call(this, name);
    };`;
  const env = { NODE_OPTIONS: importing("elsewhere.mjs", elsewhere) };
  expect(interline(["text", "--from", "de", "--to", "en"], { input: "Der Hund schläft.\n", env })).toMatchObject({
    status: 5,
    stderr: expect.stringContaining(`was built for ${process.platform}-${process.arch}`),
  });
});

test("a Windows without the Visual C++ runtime is told where to get it", () => {
  const clean = `const { dlopen } = process;
    process.dlopen = (module, path) => {
      if (!path.includes("onnxruntime")) return dlopen(module, path);
      Object.defineProperty(process, "platform", { value: "win32" });
      throw new Error("The specified module could not be found.");
    };`;
  const env = { NODE_OPTIONS: importing("clean.mjs", clean) };
  expect(interline(["text", "--from", "de", "--to", "en"], { input: "Der Hund schläft.\n", env })).toMatchObject({
    status: 5,
    stderr: expect.stringMatching(/Visual C\+\+ runtime.*vc_redist/),
  });
});
