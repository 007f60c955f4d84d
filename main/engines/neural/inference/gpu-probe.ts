import { range } from "../../../support/lists.ts";
import { Graph } from "./graphs/graph.ts";
import { type Backend, dataOf, floats, openSession, type Provider } from "./runtime.ts";

/** `slow` covers software adapters: running on the CPU, they cannot beat it. */
export type GpuVerdict = "fast" | "slow" | "missing";

const SIZE = 512;
/** The CPU would run int8 on every worker, several times its speed in this race. */
const LEAD_NEEDED = 4;

async function race(backend: Backend, products: number): Promise<{ time: number; value: number }> {
  const graph = new Graph();
  const mean = graph.constant(new Float32Array(SIZE * SIZE).fill(1 / SIZE), [SIZE, SIZE]);
  const start = graph.input("x", [SIZE / 2, SIZE]);
  const end = range(products).reduce((x) => graph.op("MatMul", [x, mean]), start);
  graph.output("y", end);
  const session = await openSession(graph.serialise(), backend);
  const x = floats(new Float32Array((SIZE * SIZE) / 2).fill(3), [SIZE / 2, SIZE]);
  await session.run({ x });
  const started = performance.now();
  const { y } = await session.run({ x });
  const time = performance.now() - started;
  await session.release();
  return { time, value: dataOf(y)[0] };
}

/** The runtime does not say what its adapter is, so this one has to show what it can do. */
export async function probeGpu(provider: Provider): Promise<GpuVerdict> {
  const short = await race(provider, 1).catch(() => undefined);
  if (!short || Math.abs(short.value - 3) > 0.01) return "missing";
  // The long race would keep a software adapter busy for many seconds.
  if (short.time > 10 * (await race("cpu-float", 1)).time) return "slow";
  const gpu = await race(provider, 48);
  const cpu = await race("cpu-float", 48);
  return gpu.time * LEAD_NEEDED < cpu.time ? "fast" : "slow";
}
