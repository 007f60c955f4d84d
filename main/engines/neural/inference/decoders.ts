import { once } from "../../../support/lists.ts";
import { type Cache, cacheNames } from "./decoding.ts";
import { DeviceCache } from "./device-cache.ts";
import type { StrideGraphs } from "./gpu-greedy.ts";
import { openGraph } from "./graph-cache.ts";
import type { Architecture } from "./model-config.ts";
import { OutputLayer } from "./output-layer.ts";
import type { Backend } from "./runtime.ts";
import { SharedSteps } from "./shared-steps.ts";

/** Each begins a batch. Graphs are opened when they are first needed, and only WebGPU has a `stride`. */
export interface Decoders {
  outputLayer: OutputLayer;
  step(): Promise<Cache>;
  stride?(): Promise<StrideGraphs>;
}

export function decodersFor(model: string, backend: Backend, config: Architecture): Decoders {
  const outputLayer = new OutputLayer(model, backend, config.d_model);
  if (backend === "cpu-int8") {
    const shared = once(async () => new SharedSteps(await openGraph(model, "step", backend), outputLayer, config));
    return { outputLayer, step: async () => (await shared()).begin() };
  }
  const kept = cacheNames(config, "present");
  const picker = once(() => openGraph(model, "picker", backend, ["picked"]));
  const cachesFor = (graph: "step" | "stride", outputs: string[]): (() => Promise<DeviceCache>) => {
    const decoder = once(() => openGraph(model, graph, backend, outputs));
    return async () => new DeviceCache({ decoder: await decoder(), picker: await picker(), outputLayer }, config);
  };
  const step = cachesFor("step", kept);
  if (backend !== "webgpu") return { outputLayer, step };
  const stride = cachesFor("stride", [...kept, "next", "notes"]);
  const fetcher = once(() => openGraph(model, "picker", backend));
  return { outputLayer, step, stride: async () => ({ cache: await stride(), fetcher: await fetcher() }) };
}
