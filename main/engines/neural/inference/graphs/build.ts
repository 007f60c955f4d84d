import { join } from "node:path";
import { readConfig, unknownPieceOf } from "../model-config.ts";
import { EYES } from "../model-files.ts";
import type { Backend } from "../runtime.ts";
import { shortlistWeights } from "../shortlists.ts";
import { readSafetensors } from "../weight-files/safetensors.ts";
import { Weights } from "../weights.ts";
import { EyesGraphs } from "./eyes.ts";
import { Graph } from "./graph.ts";
import { floatLinear, fusedInt8Linear, rowwiseInt8Linear } from "./linear.ts";
import { OutputGraphs } from "./output.ts";
import { rowPicker, TranslatorGraphs } from "./translator.ts";

type PlainName = "encoder" | "step" | "output" | "stride" | "forced" | "picker" | "reader" | "bridge";

export type GraphName = PlainName | `shortlist-${string}`;

export async function buildGraph(folder: string, name: GraphName, backend: Backend): Promise<Uint8Array> {
  const graph = new Graph();
  const config = readConfig(folder);
  const linear = (backend !== "cpu-int8" ? floatLinear : name === "reader" ? fusedInt8Linear : rowwiseInt8Linear)(
    graph,
  );
  const translator = async () => new TranslatorGraphs(graph, linear, await Weights.of(folder), config);
  const output = async () => new OutputGraphs(graph, linear, await Weights.of(folder), config);
  const eyes = () => new EyesGraphs(graph, linear, new Weights(readSafetensors(join(folder, EYES))), config);
  const writers: Record<PlainName, () => unknown> = {
    encoder: async () => (await translator()).encoder(backend),
    step: async () => (await translator()).step(backend),
    output: async () => (await output()).whole(unknownPieceOf(folder, config)),
    stride: async () => (await translator()).stride(unknownPieceOf(folder, config)),
    forced: async () => (await translator()).forced(backend),
    picker: () => rowPicker(graph),
    reader: () => eyes().reader(),
    bridge: () => eyes().bridge(),
  };
  const [kind, language] = name.split("-");
  if (kind === "shortlist") (await output()).shortlist(shortlistWeights(folder), language);
  else await writers[kind as PlainName]();
  return graph.serialise();
}
