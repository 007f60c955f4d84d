import { execFile, spawnSync } from "node:child_process";
import { builtFile } from "../../main/support/folders.ts";

export const COMMAND = builtFile("interline.js");

export function interline(args, { env, ...options } = {}) {
  return spawnSync(process.execPath, [COMMAND, ...args], {
    encoding: "utf8",
    env: { ...process.env, ...env },
    ...options,
  });
}

/** For a command that talks to a server in the test's own process. */
export function interlineLater(args, { env, ...options } = {}) {
  return new Promise((resolve) => {
    execFile(
      process.execPath,
      [COMMAND, ...args],
      { env: { ...process.env, ...env }, ...options },
      (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });
}
