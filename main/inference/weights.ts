import { closeSync, openSync, readSync } from "node:fs";
import { once } from "../support/lists.ts";

export interface Weight {
  shape: number[];
  values: Float32Array;
}

interface Entry {
  dtype: "F32" | "F16" | "I8";
  shape: number[];
  data_offsets: [number, number];
}

/** An int8 matrix has one scale for this many columns. */
const SCALE_SPAN = 128;

const halfFloats = once(() =>
  Float32Array.from({ length: 1 << 16 }, (_, bits) => {
    const [exponent, fraction] = [(bits >> 10) & 31, (bits & 1023) / 1024];
    return (bits >> 15 ? -1 : 1) * (exponent ? (1 + fraction) * 2 ** (exponent - 15) : fraction * 2 ** -14);
  }),
);

/** A safetensors file, read one tensor at a time. */
export class Weights {
  readonly #path: string;
  readonly #entries: Record<string, Entry>;
  readonly #dataStart: number;

  constructor(path: string) {
    this.#path = path;
    this.#dataStart = 8 + Number(new DataView(this.#read(0, 8)).getBigUint64(0, true));
    this.#entries = JSON.parse(Buffer.from(this.#read(8, this.#dataStart)).toString());
  }

  get(name: string): Weight {
    const { dtype, shape } = this.#entries[name];
    if (dtype === "F32") return { shape, values: new Float32Array(this.#bytes(name)) };
    if (dtype === "F16") {
      const [bits, table] = [new Uint16Array(this.#bytes(name)), halfFloats()];
      const values = new Float32Array(bits.length);
      for (let at = 0; at < bits.length; at++) values[at] = table[bits[at]];
      return { shape, values };
    }
    const [values, copyRow] = [new Float32Array(shape[0] * shape[1]), this.rows(name)];
    for (let row = 0; row < shape[0]; row++) copyRow(row, values, row * shape[1]);
    return { shape, values };
  }

  /** Looks rows up in an int8 matrix without widening all of it. */
  rows(name: string): (row: number, into: Float32Array, offset: number) => void {
    const width = this.#entries[name].shape[1];
    const [levels, scales] = [new Int8Array(this.#bytes(name)), this.get(`${name}.scale`).values];
    return (row, into, offset) => {
      for (let column = 0, at = row * width; column < width; column++, at++) {
        into[offset + column] = levels[at] * scales[(at / SCALE_SPAN) | 0];
      }
    };
  }

  #bytes(name: string): ArrayBuffer {
    const [start, end] = this.#entries[name].data_offsets;
    return this.#read(this.#dataStart + start, this.#dataStart + end);
  }

  #read(start: number, end: number): ArrayBuffer {
    const [bytes, file] = [new Uint8Array(end - start), openSync(this.#path, "r")];
    try {
      readSync(file, bytes, 0, bytes.length, start);
    } finally {
      closeSync(file);
    }
    return bytes.buffer;
  }
}

/** Stacks matrices of one width, so that one product serves for several. */
export function stack(matrices: Weight[]): Weight {
  const [rows, width] = matrices[0].shape;
  const values = new Float32Array(matrices.length * rows * width);
  for (const [index, matrix] of matrices.entries()) values.set(matrix.values, index * rows * width);
  return { shape: [matrices.length * rows, width], values };
}

export function scaled({ shape, values }: Weight, factor: number): Weight {
  return { shape, values: values.map((value) => value * factor) };
}
