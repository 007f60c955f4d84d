import { basename, join } from "node:path";
import { remember } from "../../../support/lists.ts";
import { notAModel, weightFilesIn } from "./model-files.ts";
import { readSafetensors } from "./weight-files/safetensors.ts";
import { type Stored, sizeOf, type Tensors } from "./weight-files/stored.ts";

export interface Weight {
  shape: number[];
  values: Float32Array;
}

/** Tied embeddings are stored under any one of these. */
const EMBEDDINGS = ["shared.weight", "encoder.embed_tokens.weight", "decoder.embed_tokens.weight", "lm_head.weight"];
const MOST_ROWS_KEPT = 4096;

async function tensorsIn(path: string): Promise<Tensors> {
  if (path.endsWith(".safetensors")) return readSafetensors(path);
  if (path.endsWith(".bin")) return (await import("./weight-files/pytorch.ts")).readPytorch(path);
  return (await import("./weight-files/onnx.ts")).readOnnx(
    path,
    basename(path).startsWith("encoder") ? "encoder" : "decoder",
  );
}

/** A model's weights, read one tensor at a time. */
export class Weights {
  readonly #tensors: Tensors;

  /** The translator's, in whichever format the folder has them. */
  static async of(folder: string): Promise<Weights> {
    const files = weightFilesIn(folder).map((file) =>
      tensorsIn(join(folder, file)).catch((error) => {
        throw notAModel(folder, "weightsUnreadable", { file, cause: error });
      }),
    );
    return new Weights(...(await Promise.all(files)));
  }

  constructor(...files: Tensors[]) {
    this.#tensors = new Map(
      files.flatMap((file) => [...file]).map(([name, tensor]) => [name.replace(/^model\./, ""), tensor]),
    );
    const embeddings = EMBEDDINGS.map((name) => this.#tensors.get(name)).find(Boolean);
    if (embeddings) this.#tensors.set("shared.weight", embeddings);
  }

  shapeOf(name: string): number[] | undefined {
    return this.#tensors.get(name)?.shape;
  }

  get(name: string): Weight {
    const { shape, read } = this.#stored(name);
    return { shape, values: read(0, sizeOf(shape)) };
  }

  find(name: string): Weight | undefined {
    return this.#tensors.has(name) ? this.get(name) : undefined;
  }

  /** Looks rows up in a matrix without reading all of it. */
  rows(name: string): (row: number) => Float32Array {
    const { shape, read } = this.#stored(name);
    const kept = new Map<number, Float32Array>();
    return (row) => {
      if (kept.size > MOST_ROWS_KEPT) kept.clear();
      return remember(kept, row, () => read(row * shape[1], shape[1]));
    };
  }

  #stored(name: string): Stored {
    const tensor = this.#tensors.get(name);
    if (!tensor) throw new Error(`the model has no ${name}`);
    return tensor;
  }
}

/** Stacks matrices of one width, so that one product serves for several; or their biases. */
export function stack(parts: Weight[]): Weight {
  const [{ shape, values: first }] = parts;
  const values = new Float32Array(parts.length * first.length);
  for (const [index, part] of parts.entries()) values.set(part.values, index * first.length);
  return { shape: shape.with(0, parts.length * shape[0]), values };
}

export function scaled({ shape, values }: Weight, factor: number): Weight {
  return { shape, values: factor === 1 ? values : values.map((value) => value * factor) };
}
