import { remember } from "../../../../support/lists.ts";
import { transposed } from "../weight-files/stored.ts";
import type { Weight } from "../weights.ts";
import type { Graph, Value } from "./graph.ts";

interface Options {
  bias?: Weight;
  afterRelu?: boolean;
  /** Allows each row of the result to be off by a positive factor, which saves a pass over a wide one. */
  unscaled?: boolean;
}

type Product = (x: Value, matrix: Weight, options?: Options) => Value;

/** A dense layer on [rows, width] values. The matrix is [outputs, inputs], as PyTorch stores it. */
export interface Linear extends Product {
  /** Applies the factors of the `unscaled` result `owing` to rows taken from it. */
  settle?(x: Value, owing: Value): Value;
}

const biased = (graph: Graph, x: Value, bias?: Weight): Value => (bias ? graph.op("Add", [x, graph.weight(bias)]) : x);

export function floatLinear(graph: Graph): Linear {
  return (x, { shape, values }, { bias, afterRelu } = {}) => {
    const matrix = graph.constant(transposed(values, shape), shape.toReversed());
    return biased(graph, graph.op("MatMul", [afterRelu ? graph.op("Relu", [x]) : x, matrix]), bias);
  };
}

/**
 * Int8 levels, with a scale per output. Without VNNI, x86 adds each two neighbouring
 * u8×s8 products in 16 bits, which saturate; so no such pair of levels may add up past 128.
 */
export function quantise({ shape: [outputs, inputs], values }: Weight): { levels: Int8Array; scales: Float32Array } {
  const levels = new Int8Array(values.length);
  const scales = new Float32Array(outputs);
  for (let row = 0; row < outputs; row++) {
    const start = row * inputs;
    let reach = 1e-20;
    for (let at = start; at < start + inputs; at += 2) {
      reach = Math.max(reach, Math.abs(values[at]), Math.abs(values[at + 1]), Math.abs(values[at] + values[at + 1]));
    }
    scales[row] = reach / 127;
    for (let column = 0; column < inputs; column++) {
      levels[start + column] = Math.round((values[start + column] * 127) / reach);
    }
  }
  return { levels, scales };
}

function quantisedIn(graph: Graph, matrix: Weight): [levels: Value, scales: Value] {
  const { levels, scales } = quantise(matrix);
  return [graph.constant(transposed(levels, matrix.shape), matrix.shape.toReversed()), graph.constant(scales)];
}

/**
 * Each row gets its own scale: outliers stay local, and no row's result depends on the rest of its batch.
 * Given an `unscaled` product, it folds that one's scale into its own. All its products must have the same rows.
 */
export function rowwiseInt8Linear(graph: Graph): Linear {
  const scalesOwed = new Map<Value, Value>();
  const zeroPointsOf = new Map<number, Value>();
  const settle = (x: Value, owing: Value): Value => {
    const owed = scalesOwed.get(owing);
    return owed ? graph.op("Mul", [x, owed]) : x;
  };
  const linear: Product = (x, matrix, { bias, afterRelu, unscaled } = {}) => {
    // Quantising to unsigned levels cuts off the negative values by itself.
    const zero = afterRelu ? 0 : 128;
    const peak = graph.op("ReduceMax", [afterRelu ? x : graph.op("Abs", [x]), graph.indices(1)]);
    const step = graph.op("Mul", [graph.op("Max", [peak, graph.scalar(1e-12)]), graph.scalar(1 / (255 - zero))]);
    const steps = graph.reshape(step, -1);
    const zeroPoint = graph.constant(Uint8Array.of(zero), []);
    const zeroPoints = remember(zeroPointsOf, zero, () => graph.op("Expand", [zeroPoint, graph.op("Shape", [steps])]));
    const quantised = graph.op("QuantizeLinear", [x, steps, zeroPoints], { axis: 0 });
    const [levels, scales] = quantisedIn(graph, matrix);
    const product = graph.op("MatMulIntegerToFloat", [quantised, levels, graph.scalar(1), scales, zeroPoint]);
    scalesOwed.set(product, settle(step, x));
    return unscaled ? product : biased(graph, settle(product, product), bias);
  };
  return Object.assign(linear, { settle });
}

/** One scale for all rows, in one operator. That is enough for the reader, whose narrow layers have no outliers. */
export function fusedInt8Linear(graph: Graph): Linear {
  return (x, matrix, { bias, afterRelu } = {}) =>
    graph.op("DynamicQuantizeMatMul", [
      afterRelu ? graph.op("Relu", [x]) : x,
      ...quantisedIn(graph, matrix),
      "",
      bias ? graph.weight(bias) : "",
    ]);
}
