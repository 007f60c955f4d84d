import { copyFileSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** @param {string} path */
const importsOf = (path) =>
  readFileSync(path, "latin1").match(/\b(?:msvcp|vcruntime|concrt|vcomp)140\w*\.dll(?=\0)/gi) ?? [];

/**
 * A clean Windows has no Visual C++ runtime. This puts the parts that each native library imports beside it, where
 * Windows looks first, so that the app needs no second installer and no administrator. A missing part fails the build.
 * @param {string} app The folder of the unpacked files.
 * @param {string} runtime A folder that holds the runtime.
 */
export function shipVisualCpp(app, runtime) {
  for (const library of globSync("**/*.{dll,node}", { cwd: app })) {
    const needed = new Set(importsOf(join(app, library)).map((name) => name.toLowerCase()));
    // A set visits what is added to it on the way.
    for (const name of needed) {
      copyFileSync(join(runtime, name), join(app, dirname(library), name));
      for (const further of importsOf(join(runtime, name))) needed.add(further.toLowerCase());
    }
  }
}
