// Installs and builds whatever is missing or out of date, so that `npm start` and `npm test` work on a fresh clone.
import { execSync } from "node:child_process";
import { statSync } from "node:fs";
import { sourcesIn } from "./sources.js";

/** @param {string} path */
const changed = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** @param {string} command Its output goes to standard error, since standard output is the product's. */
const run = (command) => execSync(command, { stdio: ["ignore", 2, 2] });

if (changed("node_modules/.package-lock.json") < changed("package-lock.json"))
  run("npm ci --ignore-scripts --include=dev --no-audit --no-fund");

const sources = sourcesIn("main", "shared", "renderer", "build");
if ([...sources, "package.json"].some((file) => changed(file) > changed("dist/cli.js"))) run("node build/bundle.js");
