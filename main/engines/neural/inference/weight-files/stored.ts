import { closeSync, openSync, readSync, statSync } from "node:fs";

/** A tensor that stays where it is stored until some of its values are wanted. */
export interface Stored {
  shape: number[];
  read(first: number, count: number): Float32Array;
}

export type Tensors = Map<string, Stored>;

export const sizeOf = (shape: number[]): number => shape.reduce((product, length) => product * length, 1);

export function readBytes(path: string, start: number, length: number): Buffer<ArrayBuffer> {
  const bytes = Buffer.allocUnsafeSlow(length);
  const file = openSync(path, "r");
  try {
    if (readSync(file, bytes, 0, length, start) < length) throw new Error("the file is cut short");
  } finally {
    closeSync(file);
  }
  return bytes;
}

/** Under the names that safetensors gives them. */
export const NUMBER_TYPES: Record<string, { size: number; widen(bytes: ArrayBuffer): Float32Array }> = {
  F32: { size: 4, widen: (bytes) => new Float32Array(bytes) },
  F16: { size: 2, widen: (bytes) => new Float32Array(new Float16Array(bytes)) },
  BF16: {
    size: 2,
    widen: (bytes) => new Float32Array(new Uint32Array(new Uint16Array(bytes)).map((bits) => bits << 16).buffer),
  },
  I8: { size: 1, widen: (bytes) => new Float32Array(new Int8Array(bytes)) },
  U8: { size: 1, widen: (bytes) => new Float32Array(new Uint8Array(bytes)) },
};

export interface Place {
  name: string;
  type: string;
  shape: number[];
  /** In bytes from the start of the file. */
  start: number;
}

/** Tensors of other types, such as counters, are left out. */
export function storedIn(path: string, places: Place[]): Tensors {
  const tensors: Tensors = new Map();
  const { size: end }: { size: number } = statSync(path);
  for (const { name, type, shape, start } of places.filter(({ type }) => Object.hasOwn(NUMBER_TYPES, type))) {
    const { size, widen } = NUMBER_TYPES[type];
    if (!(start + size * sizeOf(shape) <= end)) throw new Error("the file is cut short");
    const read: Stored["read"] = (first, count) => widen(readBytes(path, start + first * size, count * size).buffer);
    tensors.set(name, { shape, read });
  }
  return tensors;
}

export function transposed<Values extends Float32Array | Int8Array>(values: Values, [rows, columns]: number[]): Values {
  const result = values.slice() as Values;
  // A band of rows at a time, so that the writes of a long matrix stay in the processor's cache.
  for (let band = 0; band < rows; band += 32) {
    const end = Math.min(rows, band + 32);
    for (let column = 0; column < columns; column++) {
      for (let row = band; row < end; row++) result[column * rows + row] = values[row * columns + column];
    }
  }
  return result;
}
