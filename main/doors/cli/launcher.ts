#!/usr/bin/env node
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import manifest from "../../../package.json" with { type: "json" };

/** This file runs on Node 20. The rest needs a newer one, which comes as an optional package for each system. */
const OLDEST_NODE = 24;
const program = new URL("./cli.js", import.meta.url);

function packagedNode(): string | undefined {
  const require = createRequire(import.meta.url);
  for (const name of Object.keys(manifest.optionalDependencies).filter((each) => each.startsWith("node-"))) {
    try {
      const path = require.resolve(`${name}/package.json`);
      return join(dirname(path), require(path).bin.node);
    } catch {
      // It is another system's.
    }
  }
  return undefined;
}

function handOver(node: string | undefined): void {
  const giveUp = (): never => {
    console.error(
      `interline: needs Node ${OLDEST_NODE} or later, and found ${process.version}; install it from nodejs.org`,
    );
    process.exit(70);
  };
  const child = spawn(node ?? giveUp(), [fileURLToPath(program), ...process.argv.slice(2)], {
    // The channel closes however this process ends, and the command then stops.
    stdio: ["inherit", "inherit", "inherit", "ipc"],
  });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) process.on(signal, () => child.kill(signal));
  child.on("error", giveUp).on("exit", (code) => process.exit(code ?? 130));
}

if (Number.parseInt(process.versions.node, 10) >= OLDEST_NODE) await import(program.href);
else handOver(packagedNode());
