import { range } from "../../../../support/lists.ts";
import { BLOCK, type CacheKind, QUERY_ZERO } from "../decoding.ts";
import type { Architecture } from "../model-config.ts";
import type { StepAttention } from "./attention.ts";
import type { Graph, Value } from "./graph.ts";

const MOST_LEVEL = 127;
/** Lower scores would give numbers so small that some processors slow down on them. */
const LOWEST_SCORE = -40;

/** The largest of each head's numbers, which are the last axis, kept off zero. */
function peakOf(graph: Graph, x: Value): Value {
  return graph.op("Clip", [graph.op("ReduceMax", [x, graph.indices(-1)]), graph.scalar(1e-12)]);
}

/** Rounds each head's numbers to `most` levels on either side of `zero`. */
function quantised(
  graph: Graph,
  x: Value,
  peak: Value,
  most: number,
  zero: Int8Array | Uint8Array,
): { levels: Value; step: Value } {
  const step = graph.op("Mul", [peak, graph.scalar(1 / most)]);
  return {
    levels: graph.op("QuantizeLinear", [graph.op("Div", [x, step]), graph.scalar(1), graph.constant(zero, [])]),
    step,
  };
}

/** Gives out each token's keys and values, which lie side by side, in 8 bits with a step for each head. */
export function outputLevels(graph: Graph, { d_kv }: Architecture, kept: Value): void {
  const heads = graph.reshape(kept, -1, d_kv);
  const { levels, step } = quantised(
    graph,
    heads,
    peakOf(graph, graph.op("Abs", [heads])),
    MOST_LEVEL,
    Int8Array.of(0),
  );
  graph.output("levels", levels, "int8");
  graph.output("steps", step);
}

/** A position that is attended to beside the cache. */
interface Newest {
  score: Value;
  value: Value;
}

/** Declares the inputs of one kind of cache. Queries and results are [rows, heads, 1, size]. */
function attentionToBlocks(
  graph: Graph,
  { num_heads: heads, d_kv: size, alignment: { heads: aligning } }: Architecture,
  kind: CacheKind,
  bias?: Value,
) {
  const blocks = `${kind}_blocks`;
  const owners = graph.input(`${kind}_owners`, [blocks], "int32");
  const table = graph.input(`${kind}_table`, ["rows", `${kind}_most`], "int32");
  const op = (name: string, ...inputs: Value[]): Value => graph.op(name, inputs);
  const forBlocks = (ofRows: Value): Value => op("Gather", ofRows, owners);
  const isUsed = graph.reshape(graph.cast(op("Sign", table), "float"), 0, 1, -1);
  // ReduceSum would add in another order for one row than for several.
  const sumForRows = (ofBlocks: Value): Value =>
    graph.reshape(op("MatMul", isUsed, graph.reshape(op("Gather", ofBlocks, table), 0, 0, -1)), 0, heads, 1, -1);
  const exp = (scores: Value, top: Value): Value =>
    op("Exp", op("Clip", op("Sub", scores, top), graph.scalar(LOWEST_SCORE)));

  return (layer: number, query: Value, newest?: Newest): ReturnType<StepAttention["toSource"]> => {
    const part = (name: string, dims = [1, BLOCK[kind]], type?: "int8"): Value =>
      graph.input(`${kind}_${name}_${layer}`, [blocks, heads, ...dims], type);
    // Only a product of unsigned levels without a zero point takes the runtime's quick way, hence the offsets.
    const asked = quantised(graph, query, peakOf(graph, op("Abs", query)), QUERY_ZERO - 1, Uint8Array.of(QUERY_ZERO));
    const products = op("MatMulInteger", forBlocks(asked.levels), part("keys", [size, BLOCK[kind]], "int8"));
    const unscaled = op("Mul", op("Sub", graph.cast(products, "float"), part("offsets")), part("key_steps"));
    const unbiased = op("Mul", unscaled, forBlocks(asked.step));
    const scores = bias ? op("Add", unbiased, bias) : unbiased;

    const peaks = op("Gather", op("ReduceMax", scores, graph.indices(-1)), table);
    const highest = graph.op("ReduceMax", [peaks, graph.indices(1)], { keepdims: 0 });
    const top = newest ? op("Max", highest, newest.score) : highest;
    const odds = exp(scores, forBlocks(top));
    const weights = op("Mul", odds, part("value_steps"));
    const { levels, step } = quantised(graph, weights, peakOf(graph, weights), MOST_LEVEL, Uint8Array.of(0));
    const sums = graph.cast(op("MatMulInteger", levels, part("values", [BLOCK[kind], size], "int8")), "float");
    const mixed = sumForRows(op("Mul", sums, step));
    const total = sumForRows(op("ReduceSum", odds, graph.indices(-1)));
    // [rows, positions]: the mean attention of the heads that align best.
    const alignment = (): Value => {
      const chosen = Float32Array.from(range(heads), (head) => (aligning.includes(head) ? 1 / aligning.length : 0));
      const factors = graph.reshape(forBlocks(op("Div", graph.constant(chosen, [heads, 1, 1]), total)), 0, 1, heads);
      return graph.reshape(op("Gather", op("MatMul", factors, graph.reshape(odds, 0, heads, -1)), table), 0, -1);
    };
    if (!newest) return { mixed: op("Div", mixed, total), alignment };
    // The runtime rounds the last few numbers of a tensor otherwise, so this one is made wide first.
    const own = exp(op("Expand", newest.score, graph.indices(size)), top);
    return { mixed: op("Div", op("Add", mixed, op("Mul", own, newest.value)), op("Add", total, own)), alignment };
  };
}

/**
 * For rows at any step of any sentence, whose caches lie in blocks of 8-bit levels. The runtime copies every output that
 * it hands to JavaScript, so only the newest keys and values are kept.
 */
export function blockAttention(graph: Graph, config: Architecture): StepAttention {
  const { num_heads: heads, d_kv: size } = config;
  const positions = graph.input("positions", ["past_blocks", heads, 1, BLOCK.past]);
  const newestPosition = graph.input("newest_position", ["rows", heads, 1, 1]);
  const toPast = attentionToBlocks(graph, config, "past", positions);
  const toSource = attentionToBlocks(graph, config, "source");
  const inHeads = (flat: Value): Value => graph.reshape(flat, 0, -1, 1, size);
  return {
    toPast(layer, projected) {
      const [query, key, value] = graph.ops("Split", [inHeads(projected)], 3, { axis: 1, num_outputs: 3 });
      const score = graph.op("Add", [graph.op("FusedMatMul", [query, key], { transB: 1 }), newestPosition]);
      return [toPast(layer, query, { score, value }).mixed, key, value];
    },
    toSource: (layer, query) => toSource(layer, inHeads(query)),
  };
}
