import { spawnSync } from "node:child_process";
import { builtFile } from "../../main/support/folders.ts";

export const COMMAND = builtFile("interline.js");

export function interline(args, { env, ...options } = {}) {
  return spawnSync(process.execPath, [COMMAND, ...args], {
    encoding: "utf8",
    env: { ...process.env, ...env },
    ...options,
  });
}
