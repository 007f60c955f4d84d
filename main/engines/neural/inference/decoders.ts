import { once } from "../../../support/lists.ts";
import { type Cache, cacheNames } from "./decoding.ts";
import { DeviceCache } from "./device-cache.ts";
import type { StrideGraphs } from "./gpu-greedy.ts";
import { openGraph } from "./graph-cache.ts";
import { HostCache } from "./host-cache.ts";
import type { Architecture } from "./model-config.ts";
import type { Backend } from "./runtime.ts";

/** The decoder's graphs, each opened when it is first needed. Only WebGPU has a `stride`. */
export interface Decoders {
  step(): Promise<Cache>;
  stride?(): Promise<StrideGraphs>;
}

export function decodersFor(model: string, backend: Backend, config: Architecture): Decoders {
  const kept = cacheNames(config, "present");
  if (backend !== "webgpu")
    return { step: once(async () => new HostCache(await openGraph(model, "step", backend), config)) };
  const picker = once(() => openGraph(model, "picker", backend, ["picked"]));
  const cacheFor = async (graph: "step" | "stride", outputs: string[]): Promise<Cache> =>
    new DeviceCache(await openGraph(model, graph, backend, outputs), await picker(), config);
  return {
    step: once(() => cacheFor("step", kept)),
    stride: once(async () => ({
      cache: await cacheFor("stride", [...kept, "next", "notes"]),
      fetcher: await openGraph(model, "picker", backend),
    })),
  };
}
