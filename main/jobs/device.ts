import { execFile } from "node:child_process";
import { mkdir, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { Failure } from "../../shared/errors.ts";
import type { Device } from "../../shared/options.ts";
import { builtFile, dataFolder } from "../support/folders.ts";

const PROBE_SECONDS = 30;
/** Looking for a GPU where there is none takes a third of a second, so that answer is kept for a day. */
const REMEMBERED_MS = 24 * 3600 * 1000;

/** In a process of its own, since a bad driver can hang or crash whatever loads it. */
function probe(): Promise<string> {
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: "1" };
  return promisify(execFile)(process.execPath, [builtFile("gpu-probe.js")], {
    env,
    timeout: 1000 * PROBE_SECONDS,
  }).then(
    ({ stdout }) => stdout.trim(),
    () => "missing",
  );
}

export async function chooseDevice(wanted: Device): Promise<"cpu" | "gpu"> {
  if (wanted === "cpu") return "cpu";
  const note = join(dataFolder(), "no-gpu");
  const noted = await stat(note).catch(() => undefined);
  if (wanted === "auto" && noted && Date.now() - noted.mtimeMs < REMEMBERED_MS) return "cpu";
  const verdict = await probe();
  if (verdict === "fast" || (verdict === "slow" && wanted === "gpu")) return "gpu";
  if (wanted === "gpu") throw new Failure("unavailable", "no working WebGPU adapter was found; use --device cpu");
  await mkdir(dataFolder(), { recursive: true })
    .then(() => writeFile(note, ""))
    .catch(() => undefined);
  return "cpu";
}
