import proto from "onnx-proto";
import type { Weight } from "../weights.ts";

const { ModelProto, TensorProto, AttributeProto } = proto.onnx;
const { FLOAT, INT8, UINT8, INT32, INT64 } = TensorProto.DataType;
const TYPES = { float: FLOAT, int8: INT8, int32: INT32, int64: INT64 };

/** The name of a tensor in a graph. */
export type Value = string;
type Attributes = Record<string, number | number[] | { float: number }>;
type Data = Float32Array | Int8Array | Uint8Array | BigInt64Array;

const CONTRIB = "com.microsoft";
const CONTRIB_OPERATORS = new Set([
  "DynamicQuantizeMatMul",
  "MatMulIntegerToFloat",
  "MultiHeadAttention",
  "FusedMatMul",
  "Gelu",
  "FastGelu",
]);

function typeOf(data: Data): number {
  if (data instanceof Float32Array) return FLOAT;
  if (data instanceof Int8Array) return INT8;
  return data instanceof Uint8Array ? UINT8 : INT64;
}

function attribute([name, value]: [string, Attributes[string]]): proto.onnx.IAttributeProto {
  if (typeof value === "number") return { name, type: AttributeProto.AttributeType.INT, i: value };
  if (Array.isArray(value)) return { name, type: AttributeProto.AttributeType.INTS, ints: value };
  return { name, type: AttributeProto.AttributeType.FLOAT, f: value.float };
}

/** Collects ONNX nodes and writes them out as a model. */
export class Graph {
  readonly #nodes: proto.onnx.INodeProto[] = [];
  readonly #constants: proto.onnx.ITensorProto[] = [];
  readonly #inputs: proto.onnx.IValueInfoProto[] = [];
  readonly #outputs: proto.onnx.IValueInfoProto[] = [];
  #count = 0;

  /** A dimension given as a string is free. */
  input(name: string, dims: (number | string)[], type: keyof typeof TYPES = "float"): Value {
    const dim = dims.map((size) => (typeof size === "number" ? { dimValue: size } : { dimParam: size }));
    this.#inputs.push({ name, type: { tensorType: { elemType: TYPES[type], shape: { dim } } } });
    return name;
  }

  /** Renames the value, which saves a copy, so it must come after the value's last use. */
  output(name: string, value: Value, type: keyof typeof TYPES = "float"): void {
    for (const node of this.#nodes) {
      node.input = node.input?.map((other) => (other === value ? name : other));
      node.output = node.output?.map((other) => (other === value ? name : other));
    }
    this.#outputs.push({ name, type: { tensorType: { elemType: TYPES[type] } } });
  }

  constant(data: Data, dims: number[] = [data.length]): Value {
    const name = `c${this.#count++}`;
    const rawData = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
    this.#constants.push({ name, dims, dataType: typeOf(data), rawData });
    return name;
  }

  weight({ values, shape }: Weight): Value {
    return this.constant(values, shape);
  }

  scalar(value: number): Value {
    return this.constant(Float32Array.of(value), []);
  }

  indices(...values: number[]): Value {
    return this.constant(BigInt64Array.from(values, BigInt));
  }

  ops(opType: string, input: Value[], outputs: number, attributes: Attributes = {}): Value[] {
    const output = Array.from({ length: outputs }, () => `v${this.#count++}`);
    const domain = CONTRIB_OPERATORS.has(opType) ? CONTRIB : "";
    this.#nodes.push({ opType, domain, input, output, attribute: Object.entries(attributes).map(attribute) });
    return output;
  }

  op(opType: string, input: Value[], attributes?: Attributes): Value {
    return this.ops(opType, input, 1, attributes)[0];
  }

  reshape(value: Value, ...dims: number[]): Value {
    return this.op("Reshape", [value, this.indices(...dims)]);
  }

  cast(value: Value, type: keyof typeof TYPES): Value {
    return this.op("Cast", [value], { to: TYPES[type] });
  }

  /** Cuts the last axis into equal parts. */
  split(value: Value, parts: number): Value[] {
    return this.ops("Split", [value], parts, { axis: -1, num_outputs: parts });
  }

  serialise(): Uint8Array {
    return ModelProto.encode({
      irVersion: 8,
      opsetImport: [
        { domain: "", version: 18 },
        { domain: CONTRIB, version: 1 },
      ],
      graph: {
        name: "graph",
        node: this.#nodes,
        initializer: this.#constants,
        input: this.#inputs,
        output: this.#outputs,
      },
    }).finish();
  }
}
