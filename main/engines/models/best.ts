import { availableParallelism, totalmem } from "node:os";
import { gpu as cardsOnLinux } from "systeminformation/linux/gpu";
import { gpu as cardsOnWindows } from "systeminformation/windows/gpu";
import { Failure } from "../../../shared/errors.ts";
import type { Recommendation } from "../../../shared/models.ts";
import { once } from "../../support/lists.ts";
import { LLM_CATALOGUE, type LlmOffer } from "./llm-catalogue.ts";

/** What decides which model suits a computer. Memory is in bytes. */
export interface Machine {
  memory: number;
  threads: number;
  /** Apple silicon's GPU uses the main memory. */
  gpu?: { name: string; memory: number; isApple: boolean };
}

/** What is left to the model when the system and other programs have theirs. */
const USABLE_SHARE = 0.65;
/** The context and the working buffers take this much beside the weights. */
const OVERHEAD = { share: 0.2, bytes: 0.8e9 };
/**
 * Seconds that a page takes for each billion active parameters: on one thread of a CPU, on a mid-range graphics card
 * and on Apple silicon. The first is scaled from a small model; the others are guesses. Adding a model measures it.
 */
const SECONDS_PER_BILLION = { thread: 90, card: 0.8, apple: 2.5 };
/** A larger model is taken only if it is no slower than this. */
const SLOWEST_SECONDS_PER_PAGE = 20;
/** A card with less has no memory of its own to speak of. */
const LEAST_CARD_MEMORY = 2e9;

export const thisMachine = once(async (): Promise<Machine> => {
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  const machine = { memory, threads: availableParallelism() };
  if (process.platform === "darwin")
    return process.arch === "arm64" ? { ...machine, gpu: { name: "Apple silicon", memory, isApple: true } } : machine;
  const [card] = (await (process.platform === "win32" ? cardsOnWindows : cardsOnLinux)())
    .map(({ model, vram, memoryTotal }) => ({
      name: model,
      memory: (memoryTotal ?? vram ?? 0) * 2 ** 20,
      isApple: false,
    }))
    .sort((a, b) => b.memory - a.memory);
  return card?.memory >= LEAST_CARD_MEMORY ? { ...machine, gpu: card } : machine;
});

/** Nothing if it does not fit. */
function prospectOf(offer: LlmOffer, { memory, threads, gpu }: Machine): Recommendation | undefined {
  const { name, bytes, licence, activeBillions } = offer;
  const needed = bytes * (1 + OVERHEAD.share) + OVERHEAD.bytes;
  const fitsMemory = needed <= USABLE_SHARE * memory;
  const isOnGpu = gpu && (gpu.isApple ? fitsMemory : needed <= gpu.memory);
  if (!isOnGpu && !fitsMemory) return undefined;
  const rate = isOnGpu ? SECONDS_PER_BILLION[gpu.isApple ? "apple" : "card"] : SECONDS_PER_BILLION.thread / threads;
  return {
    name,
    bytes,
    licence,
    gpu: isOnGpu ? gpu.name : undefined,
    secondsPerPage: Math.ceil(rate * activeBillions),
  };
}

/** The strongest model that fits and is fast enough, or else the smallest, if that fits. */
export function bestFor(machine: Machine): Recommendation | undefined {
  const fitting = LLM_CATALOGUE.toSorted((a, b) => b.merit - a.merit).flatMap(
    (offer) => prospectOf(offer, machine) ?? [],
  );
  return fitting.find(({ secondsPerPage }) => secondsPerPage <= SLOWEST_SECONDS_PER_PAGE) ?? fitting.at(-1);
}

export async function requireBest(): Promise<Recommendation> {
  const machine = await thisMachine();
  const chosen = bestFor(machine);
  if (!chosen) throw new Failure("noModelFits", { memory: machine.memory });
  return chosen;
}
