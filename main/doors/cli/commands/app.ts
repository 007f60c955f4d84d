import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { EXIT_CODES } from "../../../../shared/errors.ts";
import { builtFile } from "../../../support/folders.ts";
import { say } from "../terminal.ts";
import { interruptionSignal } from "../with-engine.ts";
import { review } from "./review.ts";

/** An Electron that fails this soon never showed a window: it lacks a library, a display or its sandbox. */
const START_MS = 10_000;

/** Whether it came up. */
async function runs(electron: string, args: string[]): Promise<boolean> {
  const started = Date.now();
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  const child = spawn(electron, args, { stdio: "inherit", env });
  const interrupted = interruptionSignal();
  interrupted.addEventListener("abort", () => child.kill());
  const [code] = await once(child, "exit").catch(() => [null]);
  interrupted.throwIfAborted();
  if (code !== 0 && Date.now() - started < START_MS) return false;
  process.exitCode = code ?? EXIT_CODES.bug;
  return true;
}

/** Returns when the app has been closed, or says why there is none. */
async function runDesktop(): Promise<string | undefined> {
  const { DISPLAY, WAYLAND_DISPLAY } = process.env;
  if (process.platform === "linux" && !DISPLAY && !WAYLAND_DISPLAY) return "There is no display for the desktop app";
  const failed = "The desktop app could not start";
  if (process.versions.electron) return (await runs(process.execPath, [])) ? undefined : failed;

  // Only a checkout has this package, which comes without its binary.
  const folder = builtFile("..", "node_modules", "electron");
  if (!existsSync(folder)) return "This installation has no desktop app";
  const { installedElectron, installElectron } = await import("../../desktop/binary.ts");
  if (!installedElectron(folder)) say("Downloading Electron for the desktop app, this once…");
  const electron = installedElectron(folder) ?? (await installElectron(folder));
  if (!electron) return "Electron could not be downloaded (`npx install-electron` says why)";
  return (await runs(electron, [builtFile("..")])) ? undefined : failed;
}

/** `interline` without arguments. */
export async function openApp(): Promise<void> {
  const obstacle = await runDesktop();
  if (!obstacle) return;
  say(`${obstacle}, so the window opens in a browser. \`interline --help\` lists the commands.`);
  await review(undefined, { open: true });
}
