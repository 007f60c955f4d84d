import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import type { InferenceSession, Tensor } from "onnxruntime-node";
import { CORES } from "../../../support/cores.ts";
import { builtFile } from "../../../support/folders.ts";
import { once } from "../../../support/lists.ts";
import { unloadable } from "./system-needs.ts";

export type { InferenceSession, Tensor };

/** The runtime's ways to a GPU, the most promising first. Only WebGPU keeps the cache on the device. */
export const PROVIDERS = { cuda: "CUDA", webgpu: "WebGPU", dml: "DirectML", coreml: "CoreML" };

export type Provider = keyof typeof PROVIDERS;

/** Where and how precisely graphs run. Float on the CPU is the reference that the others are checked against. */
export type Backend = "cpu-int8" | "cpu-float" | Provider;

const runtime = once((): typeof import("onnxruntime-node") => {
  try {
    return createRequire(import.meta.url)(builtFile("onnxruntime", "dist", "index.js"));
  } catch (error) {
    throw unloadable(error);
  }
});

let threads = CORES.perWorker;

/** For a worker that has the processor to itself. */
export function useAllCores(): void {
  threads = CORES.all;
}

/** CUDA's libraries do not come with the runtime, but may have been put beside it. */
export function installedProviders(): Provider[] {
  const libraries = readdirSync(builtFile("onnxruntime", "bin"), { recursive: true }).join();
  const installed = runtime()
    .listSupportedBackends()
    .filter(({ name, bundled }) => bundled || libraries.includes(`providers_${name}`));
  return (Object.keys(PROVIDERS) as Provider[]).filter((provider) => installed.some(({ name }) => name === provider));
}

export function openSession(
  graph: Uint8Array | string,
  backend: Backend,
  keptOnDevice: string[] = [],
): Promise<InferenceSession> {
  const options: InferenceSession.SessionOptions = {
    executionProviders: [backend in PROVIDERS ? backend : "cpu"],
    intraOpNumThreads: threads,
    enableMemPattern: false,
    logSeverityLevel: 4,
  };
  if (backend === "webgpu" && keptOnDevice.length > 0) {
    options.preferredOutputLocation = Object.fromEntries(keptOnDevice.map((name) => [name, "gpu-buffer"]));
  }
  runtime().env.logLevel = "fatal";
  const { InferenceSession } = runtime();
  return typeof graph === "string" ? InferenceSession.create(graph, options) : InferenceSession.create(graph, options);
}

/**
 * Saves a graph with its weights in a second file, laid out for this processor. Every thread and process that opens it
 * then maps that one copy. On another kind of processor the runtime sees that the layout differs, and makes its own.
 */
export async function saveForMapping(graph: Uint8Array, path: string): Promise<void> {
  const session = await runtime().InferenceSession.create(graph, {
    intraOpNumThreads: 1,
    logSeverityLevel: 4,
    // The highest level would tie the graph itself to this processor.
    graphOptimizationLevel: "extended",
    optimizedModelFilePath: path,
    extra: {
      session: {
        optimized_model_external_initializers_file_name: "weights.bin",
        save_external_prepacked_constant_initializers: "1",
      },
    },
  });
  await session.release();
}

export function floats(data: Float32Array, dims: number[]): Tensor {
  return new (runtime().Tensor)("float32", data, dims);
}

export function bytes(data: Int8Array, dims: number[]): Tensor {
  return new (runtime().Tensor)("int8", data, dims);
}

export function integers(data: ArrayLike<number>, dims: number[] = [data.length]): Tensor {
  return new (runtime().Tensor)("int32", Int32Array.from(data), dims);
}

export function dataOf(tensor: Tensor): Float32Array {
  return tensor.data as Float32Array;
}

export function rowOf(tensor: Tensor, row: number): Float32Array {
  const length = tensor.size / tensor.dims[0];
  return dataOf(tensor).subarray(row * length, (row + 1) * length);
}

/** Frees tensors on the host at once, and every view of them. The collector would let tens of megabytes pile up. */
export function release(...tensors: Tensor[]): void {
  for (const tensor of tensors) (dataOf(tensor).buffer as ArrayBuffer).transfer(0);
}
