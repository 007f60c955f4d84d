import { Failure, messageOf } from "../../../../shared/errors.ts";
import { CORES } from "../../../support/cores.ts";
import { serve } from "../../../support/processes/serve.ts";
import type { ChatRequest, Reply } from "../chat.ts";
import type { Backend } from "./binaries.ts";
import { watchFreeCores } from "./free-cores.ts";
import { Generator, type Loading } from "./generator.ts";
import { llamaCpp } from "./library.ts";

export interface LlamaApi {
  /** The backends that this machine has drivers for, the fastest first. It needs no binaries. */
  backends(_: undefined): Promise<Backend[]>;
  /** Returns the name that the model gives itself. */
  load(model: Loading): Promise<string>;
  complete(request: ChatRequest): Promise<Reply>;
}

/** The process says that it is alive this often, for as long as tokens come. */
const HEARTBEAT_MS = 250;

function explain(error: Error): never {
  if (error instanceof Failure) throw error;
  // A context that cannot be made is one that cannot be allocated.
  const lacksMemory = /memory|\bV?RAM\b|create context/i.test(`${error.constructor.name} ${error.message}`);
  throw lacksMemory ? new Failure("tooLittleMemory") : new Failure("ggufUnreadable", { detail: messageOf(error) });
}

serve<LlamaApi, "alive">((tell) => {
  let generator: Generator;
  let told = 0;
  const onToken = (): void => {
    if (performance.now() - told < HEARTBEAT_MS) return;
    told = performance.now();
    tell("alive");
  };
  return {
    backends: async () => (await (await llamaCpp()).getLlamaGpuTypes("supported")).map((gpu) => gpu || "cpu"),
    async load(loading) {
      const { backend } = loading;
      const { getLlama } = await llamaCpp();
      // On Apple silicon the one build there is serves the CPU too.
      const isMetalBuild = process.platform === "darwin" && process.arch === "arm64";
      const gpu = isMetalBuild ? "metal" : backend !== "cpu" && backend;
      const llama = await getLlama({ gpu, build: "never", skipDownload: true }).catch(() => {
        throw new Failure(backend === "cpu" ? "llamaUnfit" : "noGpu");
      });
      if (backend !== "cpu" && (await llama.getGpuDeviceNames()).length === 0) throw new Failure("noGpu");
      generator = await Generator.load(llama, loading, Math.min(llama.cpuMathCores, CORES.all)).catch(explain);
      watchFreeCores((cores) => {
        llama.maxThreads = cores;
      });
      return generator.model.fileInfo.metadata.general.name ?? "";
    },
    complete: (request) => generator.complete(request, onToken),
  };
});
