#!/usr/bin/env node
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** This file runs on Node 20. The rest needs a newer one, which the optional package `node` brings. */
const OLDEST_NODE = 24;
const program = new URL("./cli.js", import.meta.url);

function packagedNode(): string | undefined {
  try {
    const require = createRequire(import.meta.url);
    const manifest = require.resolve("node/package.json");
    return join(dirname(manifest), require(manifest).bin.node);
  } catch {
    return undefined;
  }
}

function handOver(node: string | undefined): void {
  const giveUp = (): never => {
    console.error(`interline: needs Node ${OLDEST_NODE} or later, or its optional dependency "node" installed`);
    process.exit(70);
  };
  const child = spawn(node ?? giveUp(), [fileURLToPath(program), ...process.argv.slice(2)], { stdio: "inherit" });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) process.on(signal, () => child.kill(signal));
  child.on("error", giveUp).on("exit", (code) => process.exit(code ?? 130));
}

if (Number.parseInt(process.versions.node, 10) >= OLDEST_NODE) await import(program.href);
else handOver(packagedNode());
