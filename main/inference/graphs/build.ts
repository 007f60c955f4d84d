import { join } from "node:path";
import { MODEL_FILES, readConfig } from "../model-config.ts";
import type { Backend } from "../runtime.ts";
import { Weights } from "../weights.ts";
import { EyesGraphs } from "./eyes.ts";
import { Graph } from "./graph.ts";
import { floatLinear, fusedInt8Linear, rowwiseInt8Linear } from "./linear.ts";
import { rowPicker, TranslatorGraphs } from "./translator.ts";

export type GraphName = "encoder" | "step" | "picker" | "reader" | "bridge";

export function buildGraph(folder: string, name: GraphName, backend: Backend): Uint8Array {
  const [graph, config] = [new Graph(), readConfig(folder)];
  const linear = (backend !== "cpu-int8" ? floatLinear : name === "reader" ? fusedInt8Linear : rowwiseInt8Linear)(
    graph,
  );
  const translator = () =>
    new TranslatorGraphs(graph, linear, new Weights(join(folder, MODEL_FILES.translator)), config);
  const eyes = () => new EyesGraphs(graph, linear, new Weights(join(folder, MODEL_FILES.eyes)), config);
  const writers: Record<GraphName, () => void> = {
    encoder: () => translator().encoder(),
    step: () => translator().step(backend === "webgpu"),
    picker: () => rowPicker(graph),
    reader: () => eyes().reader(),
    bridge: () => eyes().bridge(),
  };
  writers[name]();
  return graph.serialise();
}
