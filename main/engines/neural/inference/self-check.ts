import { CORES } from "../../../support/cores.ts";
import { range } from "../../../support/lists.ts";
import type { DecodedTarget, EncodedSource } from "./encoded.ts";
import { readArchitecture } from "./model-config.ts";
import type { Provider } from "./runtime.ts";
import { Translator } from "./translator.ts";

export interface SelfCheck {
  /** Whether the GPU wrote the same pieces as the CPU, with the same probabilities. */
  agrees: boolean;
  /** How many times faster than all of the CPU it was, if it was timed. */
  lead?: number;
}

/** In mean log probability. Half precision somewhere on the way is off by more. */
const TOLERANCE = 0.02;

export function agree(found: DecodedTarget[], reference: DecodedTarget[]): boolean {
  return reference.every(
    ({ pieces, score }, row) =>
      String(found[row].pieces) === String(pieces) && Math.abs(found[row].score - score) < TOLERANCE,
  );
}

/**
 * Translates pieces of no meaning, which any model has. Rows of two lengths put the mask to the test. Long rows take
 * other kernels than short ones, but minutes on a software adapter, so only a GPU that is worth timing gets them.
 */
export async function selfCheck(model: string, provider: Provider, timed: boolean): Promise<SelfCheck> {
  const { eos_token_id: end } = readArchitecture(model);
  const sourceOf = (length: number, limit: number): EncodedSource => ({
    pieces: [...range(length).map((at) => 5 + 3 * at), end],
    limit,
  });
  const plain = timed ? [sourceOf(70, 12), sourceOf(40, 6)] : [sourceOf(3, 2), sourceOf(1, 1)];
  // A source that has to be steered takes the decoder's other graph.
  const sources = [...plain, ...(timed ? [{ ...sourceOf(40, 6), avoid: {} }] : [])];
  const gpu = await Translator.open(model, provider);
  const reference = await (await Translator.open(model, "cpu-float")).translate(sources, 1);
  const agrees = agree(await gpu.translate(sources, 1), reference);
  if (!agrees || !timed) return { agrees };
  const batch = range(64).map(() => sourceOf(24, 24));
  const time = async (translator: Translator): Promise<number> => {
    await translator.translate(batch, 1);
    const started = performance.now();
    await translator.translate(batch, 1);
    return performance.now() - started;
  };
  return { agrees, lead: (await time(await Translator.open(model, "cpu-int8"))) / CORES.workers / (await time(gpu)) };
}
