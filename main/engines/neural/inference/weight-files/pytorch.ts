import { statSync } from "node:fs";
import { type Call, unpickle } from "./pickle.ts";
import { type Place, readBytes, sizeOf, storedIn, type Tensors } from "./stored.ts";

const STORAGES: Record<string, { type: string; size: number }> = {
  "torch.FloatStorage": { type: "F32", size: 4 },
  "torch.HalfStorage": { type: "F16", size: 2 },
  "torch.BFloat16Storage": { type: "BF16", size: 2 },
  "torch.LongStorage": { type: "I64", size: 8 },
};
/** The lists of tensors take some tens of kilobytes. */
const LONGEST_INDEX = 4_000_000;

interface View {
  name: string;
  storage: { key: string; type: string; size: number; count: number };
  first: number;
  shape: number[];
}

function viewsOf(state: unknown): View[] {
  if (!(state instanceof Map)) throw new Error("it holds more than PyTorch weights");
  return [...(state as Map<string, Call>)].map(([name, { parameters }]) => {
    const [[, kind, key, , count], first, shape, strides] = parameters as [
      [string, string, string, string, number],
      number,
      number[],
      number[],
    ];
    const inOrder = shape.every((length, axis) => length === 1 || strides[axis] === sizeOf(shape.slice(axis + 1)));
    if (!STORAGES[kind] || !inOrder) throw new Error(`${name} is stored in an unusual way`);
    return { name, storage: { key, count, ...STORAGES[kind] }, first, shape };
  });
}

function placed(views: View[], startOf: (key: string) => number | undefined): Place[] {
  return views.map(({ name, storage: { key, type, size }, first, shape }) => ({
    name,
    type,
    shape,
    start: (startOf(key) ?? Number.NaN) + first * size,
  }));
}

/** Until version 1.6: three pickles of preamble, the tensors, the order of the storages, and then those. */
function legacyPlaces(path: string, size: number): Place[] {
  const head = readBytes(path, 0, Math.min(size, LONGEST_INDEX));
  let at = 0;
  const [, , , state, keys] = Array.from({ length: 5 }, () => {
    const { value, end } = unpickle(head, at);
    at = end;
    return value;
  });
  const views = viewsOf(state);
  const starts = new Map<string, number>();
  const lengths = new Map(views.map(({ storage }) => [storage.key, storage.count * storage.size]));
  for (const key of keys as string[]) {
    starts.set(key, at + 8);
    at += 8 + (lengths.get(key) ?? Number.NaN);
  }
  return placed(views, (key) => starts.get(key));
}

/** Since then: a ZIP archive without compression, whose members are read where they lie. */
function archivePlaces(path: string, size: number): Place[] {
  const end = readBytes(path, size - 22, 22);
  if (end.readUInt32LE() !== 0x06054b50) throw new Error("the file is cut short");
  const directory = readBytes(path, end.readUInt32LE(16), Math.min(LONGEST_INDEX, end.readUInt32LE(12)));
  const members = new Map<string, { start: number; length: number }>();
  for (let at = 0; at < directory.length; ) {
    const [name, extra, comment] = [28, 30, 32].map((field) => directory.readUInt16LE(at + field));
    if (directory.readUInt16LE(at + 10) !== 0) throw new Error("it has been compressed");
    const header = directory.readUInt32LE(at + 42);
    const lengths = readBytes(path, header + 26, 4);
    members.set(directory.toString("utf8", at + 46, at + 46 + name).replace(/^[^/]*\//, ""), {
      start: header + 30 + lengths.readUInt16LE(0) + lengths.readUInt16LE(2),
      length: Math.min(LONGEST_INDEX, directory.readUInt32LE(at + 24)),
    });
    at += 46 + name + extra + comment;
  }
  const { start = 0, length = 0 } = members.get("data.pkl") ?? {};
  return placed(viewsOf(unpickle(readBytes(path, start, length), 0).value), (key) => members.get(`data/${key}`)?.start);
}

/** A pytorch_model.bin, which is all that many OPUS-MT and M2M100 repositories have. */
export function readPytorch(path: string): Tensors {
  const places = readBytes(path, 0, 2).toString() === "PK" ? archivePlaces : legacyPlaces;
  return storedIn(path, places(path, statSync(path).size));
}
