import { open } from "node:fs/promises";
import type { Input } from "./inputs.ts";

/** How long a file must stay unchanged: if it ends as its format should, and if it does not. */
const QUIET_MS = { whole: 3000, unfinished: 300_000 };
const TAIL_BYTES = 2048;
const ENDS: [RegExp, (head: Buffer, tail: string, size: number) => boolean][] = [
  [/%PDF-/, (_, tail) => /%%EOF(?![\s\S]*\d\s+obj\b)/.test(tail) && !/\0{1024}$/.test(tail)],
  [/^\x89PNG/, (_, tail) => tail.includes("IEND")],
  [/^\xff\xd8/, (_, tail) => tail.includes("\xff\xd9")],
  [/^RIFF[\s\S]{4}/, (head, _, size) => head.readUInt32LE(4) + 8 <= size],
  // Only decoding would show where a TIFF ends. One that was cut short fails, and is taken again when it has grown.
  [/^(?:II|MM)/, () => true],
];

async function looksWhole({ path, bytes }: Input): Promise<boolean> {
  const file = await open(path);
  try {
    const read = async (at: number): Promise<Buffer> => {
      const { buffer, bytesRead } = await file.read(Buffer.alloc(TAIL_BYTES), 0, TAIL_BYTES, at);
      return buffer.subarray(0, bytesRead);
    };
    const head = await read(0);
    const tail = await read(Math.max(0, bytes - TAIL_BYTES));
    const [, ends] = ENDS.find(([start]) => start.test(head.toString("latin1"))) ?? [];
    return !!ends?.(head, tail.toString("latin1"), bytes);
  } finally {
    await file.close();
  }
}

/** Tells the files that have been fully copied from those that are still coming. */
export class Arrivals {
  #seen = new Map<string, { stamp: string; since: number; arrived?: boolean }>();
  #began: number | undefined;

  /** Gives nothing until it has watched for long enough to tell. */
  async among(inputs: Input[], now = performance.now()): Promise<Input[] | undefined> {
    this.#began ??= now;
    const earlier = this.#seen;
    this.#seen = new Map();
    for (const input of inputs) {
      const known = earlier.get(input.name);
      const seen = known?.stamp === input.stamp ? known : { stamp: input.stamp, since: now };
      seen.arrived ||=
        now - seen.since >= QUIET_MS.unfinished ||
        (now - seen.since >= QUIET_MS.whole && (!!input.problem || (await looksWhole(input).catch(() => false))));
      this.#seen.set(input.name, seen);
    }
    if (now - this.#began < QUIET_MS.whole) return undefined;
    return inputs.filter(({ name }) => this.#seen.get(name)?.arrived);
  }
}
