import { mkdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { Failure } from "../../../../shared/errors.ts";
import type { Device } from "../../../../shared/options.ts";
import { writeAtomically } from "../../../support/atomic-write.ts";
import { dataFolder, EMBEDDED_MODEL } from "../../../support/folders.ts";
import type { GpuVerdict } from "../inference/gpu-probe.ts";
import { digest, versionOf } from "../inference/graph-cache.ts";
import { PROVIDERS, type Provider } from "../inference/runtime.ts";
import type { SelfCheck } from "../inference/self-check.ts";
import { Gpu } from "./gpu.ts";

const PROBE_SECONDS = 30;
const CHECK_SECONDS = 180;
/** Looking for a GPU where there is none takes a third of a second, and a self-check several, so answers are kept for a day. */
const REMEMBERED_MS = 24 * 3600 * 1000;

export interface Finding extends Partial<SelfCheck> {
  provider: Provider;
  verdict: GpuVerdict;
}

const notePath = (name: string): string => join(dataFolder(), "devices", name);

async function noted<Note>(name: string): Promise<Note | undefined> {
  const recent = async (): Promise<Note | undefined> =>
    Date.now() - (await stat(notePath(name))).mtimeMs < REMEMBERED_MS
      ? JSON.parse(await readFile(notePath(name), "utf8"))
      : undefined;
  return recent().catch(() => undefined);
}

async function note(name: string, contents: unknown): Promise<void> {
  await mkdir(notePath(""), { recursive: true })
    .then(() => writeAtomically(notePath(name), JSON.stringify(contents)))
    .catch(() => undefined);
}

/** A model that fails or crashes on the GPU does not agree with the CPU. */
export async function checkOnGpu(model: string, provider: Provider, timed = false, afresh = false): Promise<SelfCheck> {
  const name = `${provider}-${digest(model, versionOf(model), timed)}`;
  const earlier = afresh ? undefined : await noted<SelfCheck>(name);
  if (earlier) return earlier;
  await using gpu = new Gpu(CHECK_SECONDS);
  const found = await gpu.call("check", { model, provider, timed }).catch(() => ({ agrees: false }));
  await note(name, found);
  return found;
}

/** Tries the runtime's providers in turn. A software adapter gets a self-check only if the GPU is `insisted` on. */
export async function* examineProviders(insisted: boolean, afresh = false): AsyncGenerator<Finding> {
  let gpu = new Gpu(PROBE_SECONDS);
  try {
    for (const provider of await gpu.call("providers", undefined).catch(() => [])) {
      const verdict = await gpu.call("probe", provider).catch(async (): Promise<GpuVerdict> => {
        await gpu[Symbol.asyncDispose]();
        gpu = new Gpu(PROBE_SECONDS);
        return "missing";
      });
      const isChecked = verdict === "fast" || (verdict === "slow" && insisted);
      yield {
        provider,
        verdict,
        ...(isChecked && (await checkOnGpu(EMBEDDED_MODEL, provider, verdict === "fast", afresh))),
      };
    }
  } finally {
    await gpu[Symbol.asyncDispose]();
  }
}

export const beatsCpu = ({ agrees, lead = 0 }: Finding): boolean => !!agrees && lead > 1;

/** Has `auto` look for a GPU again, or not, as a fresh examination found. */
export const noteFindings = (findings: Finding[]): Promise<void> => note("none", !findings.some(beatsCpu));

export async function chooseProvider(wanted: Device): Promise<"cpu" | Provider> {
  if (wanted === "cpu" || (wanted === "auto" && (await noted("none")))) return "cpu";
  const findings: Finding[] = [];
  for await (const found of examineProviders(wanted === "gpu")) {
    if (beatsCpu(found)) return found.provider;
    findings.push(found);
  }
  if (wanted === "auto") return noteFindings(findings).then(() => "cpu");
  const [working, wrong] = [true, false].map((wish) => findings.find(({ agrees }) => agrees === wish));
  if (working) return working.provider;
  throw wrong ? new Failure("gpuFailedCheck", { provider: PROVIDERS[wrong.provider] }) : new Failure("noGpu");
}

export async function chooseDevice(wanted: Device): Promise<"cpu" | "gpu"> {
  return (await chooseProvider(wanted)) === "cpu" ? "cpu" : "gpu";
}
