#!/usr/bin/env node
import { spawn } from "node:child_process";
import { fileURLToPath } from "node:url";
import { isNodeNewEnough, OLDEST_NODE, packagedNode } from "../../support/processes/packaged-node.ts";

const program = new URL("./cli.js", import.meta.url);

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

// These two only call the library, which runs on an old Node too. That spares them a process and the other commands' code.
const isTranslating = ["translate", "text"].includes(process.argv[2]) && (isNodeNewEnough || !!packagedNode());
if (isTranslating) await import(new URL("./translating.js", import.meta.url).href);
else if (isNodeNewEnough) await import(program.href);
else handOver(packagedNode());
