import { readBytes, type Stored, storedIn, type Tensors } from "./stored.ts";

/** The format's own limit. */
const LONGEST_HEADER = 100_000_000;
/** The embedded model's int8 matrices have one scale for this many columns. */
const SCALE_SPAN = 128;

function rescaled({ shape, read }: Stored, scales: Stored): Stored {
  return {
    shape,
    read(first, count) {
      const values = read(first, count);
      const factors = scales.read(first / SCALE_SPAN, count / SCALE_SPAN);
      for (let span = 0; span < factors.length; span++) {
        const factor = factors[span];
        for (let at = span * SCALE_SPAN; at < (span + 1) * SCALE_SPAN; at++) values[at] *= factor;
      }
      return values;
    },
  };
}

export function readSafetensors(path: string): Tensors {
  const length = Number(readBytes(path, 0, 8).readBigUInt64LE());
  if (length > LONGEST_HEADER) throw new Error("it is not a safetensors file");
  const header: Record<string, { dtype: string; shape: number[]; data_offsets?: number[] }> = JSON.parse(
    readBytes(path, 8, length).toString(),
  );
  const tensors = storedIn(
    path,
    Object.entries(header).flatMap(([name, { dtype, shape, data_offsets }]) =>
      data_offsets ? { name, type: dtype, shape, start: 8 + length + data_offsets[0] } : [],
    ),
  );
  for (const [name, levels] of tensors) {
    const scales = tensors.get(`${name}.scale`);
    if (scales && header[name].dtype === "I8") tensors.set(name, rescaled(levels, scales));
  }
  return tensors;
}
