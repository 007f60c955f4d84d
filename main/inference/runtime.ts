import { createRequire } from "node:module";
import type { InferenceSession, Tensor } from "onnxruntime-node";
import { CORES } from "../support/cores.ts";
import { builtFile } from "../support/folders.ts";
import { once } from "../support/lists.ts";

export type { InferenceSession, Tensor };

/** Where and how precisely graphs run. Float on the CPU is the reference that the other two are checked against. */
export type Backend = "cpu-int8" | "cpu-float" | "webgpu";

const runtime = once((): typeof import("onnxruntime-node") =>
  createRequire(import.meta.url)(builtFile("onnxruntime", "dist", "index.js")),
);

export function openSession(
  graph: Uint8Array | string,
  backend: Backend,
  keptOnDevice: string[] = [],
): Promise<InferenceSession> {
  const options: InferenceSession.SessionOptions = {
    executionProviders: [backend === "webgpu" ? "webgpu" : "cpu"],
    intraOpNumThreads: CORES.perWorker,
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

export function floats(data: Float32Array, dims: number[]): Tensor {
  return new (runtime().Tensor)("float32", data, dims);
}

export function integers(data: ArrayLike<number>, dims: number[] = [data.length]): Tensor {
  return new (runtime().Tensor)("int32", Int32Array.from(data), dims);
}

export function dataOf(tensor: Tensor): Float32Array {
  return tensor.data as Float32Array;
}
