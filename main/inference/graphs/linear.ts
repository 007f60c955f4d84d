import type { Weight } from "../weights.ts";
import type { Graph, Value } from "./graph.ts";

/** The dense products of a graph, on [rows, width] values. Matrices are [outputs, inputs], as PyTorch stores them. */
export interface Linear {
  apply(x: Value, matrix: Weight): Value;
  /** The product with max(x, 0). */
  afterRelu(x: Value, matrix: Weight): Value;
}

export function floatLinear(graph: Graph): Linear {
  const apply = (x: Value, { shape: [outputs, inputs], values }: Weight): Value => {
    const transposed = new Float32Array(values.length);
    for (let row = 0; row < outputs; row++) {
      for (let column = 0; column < inputs; column++) transposed[column * outputs + row] = values[row * inputs + column];
    }
    return graph.op("MatMul", [x, graph.constant(transposed, [inputs, outputs])]);
  };
  return { apply, afterRelu: (x, matrix) => apply(graph.op("Relu", [x]), matrix) };
}

/**
 * Int8 levels, transposed, with a scale per output. Without VNNI, x86 adds each two neighbouring
 * u8×s8 products in 16 bits, which saturate; so no such pair of levels may add up past 128.
 */
export function quantise({ shape: [outputs, inputs], values }: Weight): { levels: Int8Array; scales: Float32Array } {
  const [levels, scales] = [new Int8Array(values.length), new Float32Array(outputs)];
  for (let row = 0; row < outputs; row++) {
    const start = row * inputs;
    let reach = 1e-20;
    for (let at = start; at < start + inputs; at += 2) {
      reach = Math.max(reach, Math.abs(values[at]), Math.abs(values[at + 1]), Math.abs(values[at] + values[at + 1]));
    }
    scales[row] = reach / 127;
    for (let column = 0; column < inputs; column++) {
      levels[column * outputs + row] = Math.round((values[start + column] * 127) / reach);
    }
  }
  return { levels, scales };
}

/** Each row gets its own scale: outliers stay local, and no row's result depends on the rest of its batch. */
export function int8Linear(graph: Graph): Linear {
  const product = (x: Value, magnitudes: Value, matrix: Weight, zero: 0 | 128): Value => {
    const peak = graph.op("ReduceMax", [magnitudes, graph.indices(1)]);
    const step = graph.op("Mul", [graph.op("Max", [peak, graph.scalar(1e-12)]), graph.scalar(1 / (255 - zero))]);
    const steps = graph.reshape(step, -1);
    const zeroPoint = graph.constant(Uint8Array.of(zero), []);
    const zeroPoints = graph.op("Expand", [zeroPoint, graph.op("Shape", [steps])]);
    const quantised = graph.op("QuantizeLinear", [x, steps, zeroPoints], { axis: 0 });
    const { levels, scales } = quantise(matrix);
    const weights = graph.constant(levels, matrix.shape.toReversed());
    const raw = graph.op("MatMulIntegerToFloat", [quantised, weights, graph.scalar(1), graph.constant(scales), zeroPoint]);
    return graph.op("Mul", [raw, step]);
  };
  return {
    apply: (x, matrix) => product(x, graph.op("Abs", [x]), matrix, 128),
    // Quantising to unsigned levels cuts off the negative values by itself.
    afterRelu: (x, matrix) => product(x, x, matrix, 0),
  };
}
