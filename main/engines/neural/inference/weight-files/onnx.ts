import { readFileSync } from "node:fs";
import proto from "onnx-proto";
import { NUMBER_TYPES, type Stored, sizeOf, type Tensors, transposed } from "./stored.ts";

const { ModelProto, TensorProto } = proto.onnx;
const { FLOAT, FLOAT16, INT8, UINT8 } = TensorProto.DataType;
const TYPES: Record<number, string> = { [FLOAT]: "F32", [FLOAT16]: "F16", [INT8]: "I8", [UINT8]: "U8" };

function withBranches(graph: proto.onnx.IGraphProto): proto.onnx.IGraphProto[] {
  const attributes = (graph.node ?? []).flatMap(({ attribute }) => attribute ?? []);
  return [graph, ...attributes.flatMap(({ g }) => (g ? withBranches(g) : []))];
}

function stored({ dims, dataType, rawData, floatData, int32Data }: proto.onnx.ITensorProto): Stored {
  const { size, widen } = NUMBER_TYPES[TYPES[dataType ?? 0]];
  const listed = dataType === FLOAT ? floatData : int32Data;
  return {
    shape: (dims ?? []).map(Number),
    read: (first, count) =>
      rawData?.length
        ? widen(new Uint8Array(rawData.subarray(first * size, (first + count) * size)).buffer)
        : Float32Array.from(listed?.slice(first, first + count) ?? []),
  };
}

/** There is one scale for all, or one for each column. */
function dequantised({ shape, read }: Stored, ...parameters: Stored[]): Stored {
  const [scales, zeros] = parameters.map((parameter) => parameter.read(0, sizeOf(parameter.shape)));
  return {
    shape,
    read: (first, count) =>
      read(first, count).map(
        (level, at) => (level - zeros[(first + at) % zeros.length]) * scales[(first + at) % scales.length],
      ),
  };
}

const turned = ({ shape, read }: Stored): Stored => ({
  shape: shape.toReversed(),
  read: (first, count) => transposed(read(0, sizeOf(shape)), shape).subarray(first, first + count),
});

/**
 * The weights in an encoder or decoder that Optimum exported, under PyTorch's names. A matrix has lost its name
 * there, but the node that multiplies by it is named after its module.
 */
export function readOnnx(path: string, stack: "encoder" | "decoder"): Tensors {
  const graphs = withBranches(ModelProto.decode(readFileSync(path)).graph ?? {});
  const constants: Tensors = new Map(
    graphs
      .flatMap(({ initializer }) => initializer ?? [])
      .filter(({ dataType }) => TYPES[dataType ?? 0])
      .map((tensor) => [tensor.name ?? "", stored(tensor)]),
  );
  const tensors: Tensors = new Map();
  for (const { name: node, opType, input } of graphs.flatMap(({ node }) => node ?? [])) {
    for (const name of input ?? []) {
      const constant = constants.get(name);
      const bare = name.replace(/_quantized$/, "");
      if (!constant || /_(?:scale|zero_point)$/.test(name)) continue;
      const parameters = ["scale", "zero_point"].flatMap((part) => constants.get(`${bare}_${part}`) ?? []);
      const tensor = parameters.length === 2 ? dequantised(constant, ...parameters) : constant;
      const isMatrix = !!opType?.startsWith("MatMul");
      const own = isMatrix ? `${node?.split("/").slice(1, -1).join(".")}.weight` : bare.replace(/_merged_\d+$/, "");
      tensors.set(stack === "encoder" ? `encoder.${own}` : own, isMatrix ? turned(tensor) : tensor);
    }
  }
  return tensors;
}
