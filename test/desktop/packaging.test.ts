import { cpSync, existsSync, globSync, readFileSync, statSync } from "node:fs";
import { isBuiltin } from "node:module";
import { matchesGlob, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import config from "../../build/desktop/electron-builder.js";
import { shipVisualCpp } from "../../build/desktop/visual-cpp.js";
import { EMBEDDED_MODEL } from "../../main/support/folders.ts";
import manifest from "../../package.json" with { type: "json" };
import { interline } from "../support/cli.ts";
import { scratch } from "../support/engine.ts";
import { LETTER } from "../support/fixtures.ts";
import { textOf } from "../support/inspect.ts";
import { lacks } from "../support/needs.ts";
import { imageOf } from "../support/scans.ts";

const file = scratch();
const filesIn = (pattern) => globSync(pattern).filter((path) => statSync(path).isFile());

/** As in electron-builder, the last pattern that matches decides. */
function isTaken(path, patterns) {
  const last = patterns.findLast((pattern) => matchesGlob(path, pattern.replace(/^!/, "")));
  return !!last && !last.startsWith("!");
}

test.each(["linux", "mac", "win"])("the %s app holds the build and the model as real files", (system) => {
  const all = [...filesIn("dist/**"), ...filesIn(`${relative(".", EMBEDDED_MODEL)}/**`)];
  const taken = all.filter((path) => isTaken(path, config[system].files));
  expect(taken).toEqual(all);
  expect(taken.filter((path) => !isTaken(path, config.asarUnpack))).toEqual(filesIn("dist/desktop/*"));
  expect(config[system].extraResources.map(({ from }) => existsSync(from))).toEqual([true]);
});

test("the Windows app gets each part of the Visual C++ runtime beside the libraries that import it", () => {
  const libraries = "node_modules/onnxruntime-node/bin/napi-v6/win32/x64";
  const parts = ["msvcp140_1", "msvcp140_atomic_wait", "vcruntime140", "vcruntime140_1"].map((name) => `${name}.dll`);
  cpSync(libraries, file(`app/${libraries}`), { recursive: true });
  for (const name of [...parts, "concrt140.dll", "msvcp140_2.dll"]) file(name, "");
  expect(() => shipVisualCpp(file("app"), file())).toThrow("msvcp140.dll");
  file("msvcp140.dll", "\0CONCRT140.dll\0");
  shipVisualCpp(file("app"), file());
  const shipped = globSync("*140*", { cwd: file(`app/${libraries}`) });
  expect(shipped.sort()).toEqual(["concrt140.dll", "msvcp140.dll", ...parts]);
});

test("the Mac app asks for the macOS that its runtime is built for", () => {
  const header = readFileSync("node_modules/onnxruntime-node/bin/napi-v6/darwin/arm64/libonnxruntime.1.dylib");
  const BUILD_VERSION = 0x32;
  let command = 32;
  while (header.readUInt32LE(command) !== BUILD_VERSION) command += header.readUInt32LE(command + 4);
  expect(config.mac.minimumSystemVersion).toBe(`${header.readUInt16LE(command + 14)}.${header[command + 13]}`);
});

test("the sealed code imports nothing from outside the archive", () => {
  const sealed = filesIn("dist/desktop/*");
  const imported = sealed.flatMap((path) =>
    [...readFileSync(path, "utf8").matchAll(/^(?:import .*|\}) from "([^.].*)";/gm)].map(([, name]) => name),
  );
  expect(sealed).toContain(manifest.main);
  expect(new Set(imported.filter((name) => !isBuiltin(name)))).toEqual(new Set(["electron"]));
  expect(readFileSync("dist/desktop/preload.cjs", "utf8").match(/require\(.*?\)/g)).toEqual(['require("electron")']);
});

test("sharp's WebAssembly library is of sharp's own version", () => {
  const versionOf = (name) => JSON.parse(readFileSync(`node_modules/${name}/package.json`, "utf8")).version;
  expect(versionOf("@img/sharp-wasm32")).toBe(versionOf("sharp"));
});

test.skipIf(lacks("Linux"))(
  "where Node calls itself Electron, the command line translates a picture without native sharp",
  async () => {
    const disguise = `
      process.versions.electron = "45.0.0";
      const { dlopen } = process;
      process.dlopen = (...args) => (/sharp/.test(args[1]) ? process.abort() : dlopen(...args));`;
    const env = { NODE_OPTIONS: `--import=${pathToFileURL(file("disguise.mjs", disguise))}` };
    const picture = file("Brief.jpg", await (await imageOf(LETTER)).jpeg().toBuffer());
    const run = interline(["translate", picture, "-o", file("Letter.pdf"), "--to", "en"], { env });
    expect(run).toMatchObject({ status: 0 });
    expect(await textOf(readFileSync(file("Letter.pdf")))).toMatch(/children/);
  },
);
