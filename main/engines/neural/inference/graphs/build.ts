import { join } from "node:path";
import { readConfig, unknownPieceOf } from "../model-config.ts";
import { EYES } from "../model-files.ts";
import type { Backend } from "../runtime.ts";
import { readSafetensors } from "../weight-files/safetensors.ts";
import { Weights } from "../weights.ts";
import { EyesGraphs } from "./eyes.ts";
import { Graph } from "./graph.ts";
import { floatLinear, fusedInt8Linear, rowwiseInt8Linear } from "./linear.ts";
import { rowPicker, TranslatorGraphs } from "./translator.ts";

export type GraphName = "encoder" | "step" | "stride" | "forced" | "picker" | "reader" | "bridge";

export async function buildGraph(folder: string, name: GraphName, backend: Backend): Promise<Uint8Array> {
  const graph = new Graph();
  const config = readConfig(folder);
  const linear = (backend !== "cpu-int8" ? floatLinear : name === "reader" ? fusedInt8Linear : rowwiseInt8Linear)(
    graph,
  );
  const translator = async () => new TranslatorGraphs(graph, linear, await Weights.of(folder), config);
  const eyes = () => new EyesGraphs(graph, linear, new Weights(readSafetensors(join(folder, EYES))), config);
  const writers: Record<GraphName, () => unknown> = {
    encoder: async () => (await translator()).encoder(!backend.startsWith("cpu")),
    step: async () => (await translator()).step(backend === "webgpu", unknownPieceOf(folder, config)),
    stride: async () => (await translator()).stride(unknownPieceOf(folder, config)),
    forced: async () => (await translator()).forced(),
    picker: () => rowPicker(graph),
    reader: () => eyes().reader(),
    bridge: () => eyes().bridge(),
  };
  await writers[name]();
  return graph.serialise();
}
