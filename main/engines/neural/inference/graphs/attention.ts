import { cacheNames } from "../decoding.ts";
import type { Architecture } from "../model-config.ts";
import type { Graph, Value } from "./graph.ts";

export function attention(graph: Graph, { num_heads }: Architecture, inputs: Value[], outputs = 1): Value[] {
  return graph.ops("MultiHeadAttention", inputs, outputs, { num_heads, scale: { float: 1 } });
}

/** From 32 queries on, WebGPU's fused attention takes another kernel, which gives wrong results on some adapters. */
export function attendPlainly(graph: Graph, { num_heads }: Architecture, projected: Value[], bias: Value): Value {
  const [query, key, value] = projected.map((part, index) =>
    graph.op("Transpose", [graph.reshape(part, 0, 0, num_heads, -1)], {
      perm: index === 1 ? [0, 2, 3, 1] : [0, 2, 1, 3],
    }),
  );
  const weights = graph.op("Softmax", [graph.op("Add", [graph.op("MatMul", [query, key]), bias])]);
  return graph.op("Transpose", [graph.op("MatMul", [weights, value])], { perm: [0, 2, 1, 3] });
}

/** The attention of a decoder's step. Values are [rows, width]. */
export interface StepAttention {
  /** Takes queries, keys and values side by side. Gives the mixed values, and then the keys and values to keep. */
  toPast(layer: number, projected: Value): Value[];
  /** Gives the mixed values, and what the alignment is known by, should it follow this layer. */
  toSource(layer: number, query: Value): { mixed: Value; alignment(): Value };
}

/** For one batch in float. What is kept is the whole longer cache. */
export function plainAttention(graph: Graph, config: Architecture): StepAttention {
  const { num_heads, d_kv } = config;
  const positions = graph.input("positions", [1, num_heads, 1, "steps"]);
  const padding = graph.input("padding", ["rows", 1, 1, "length"]);
  const source = cacheNames(config, "source").map((name) => graph.input(name, ["rows", num_heads, "length", d_kv]));
  const past = cacheNames(config, "past").map((name) => graph.input(name, ["rows", num_heads, "room", d_kv]));
  const of = (cache: Value[], layer: number): Value[] => cache.slice(2 * layer, 2 * layer + 2);
  return {
    toPast(layer, projected) {
      const parts = graph.split(graph.reshape(projected, 0, 1, -1), 3);
      return attention(graph, config, [...parts, "", "", positions, ...of(past, layer)], 3);
    },
    toSource: (layer, query) => ({
      mixed: attention(graph, config, [graph.reshape(query, 0, 1, -1), ...of(source, layer), "", "", padding])[0],
      alignment: () => query,
    }),
  };
}
