import { getEnvironmentData } from "node:worker_threads";
import pLimit, { type LimitFunction } from "p-limit";
import { messageOf } from "../../../../shared/errors.ts";
import { CORES, WORKERS } from "../../../support/cores.ts";
import { once, sum } from "../../../support/lists.ts";
import type { Example, States, StudiedExample } from "../inference/adaptation/states.ts";
import { BatchQueue, type Capacity } from "../inference/batch-queue.ts";
import type { DecodedTarget, EncodedSource } from "../inference/encoded.ts";
import { type Architecture, readArchitecture } from "../inference/model-config.ts";
import type { Provider } from "../inference/runtime.ts";
import { openVocabulary, type Vocabulary } from "../inference/vocabulary.ts";
import { checkOnGpu } from "./device.ts";
import { Gpu } from "./gpu.ts";
import { Studies } from "./studies.ts";
import type { Tasks } from "./tasks.ts";
import { LIGHT_LOAD, Threads } from "./threads.ts";

/** Source pieces. On the CPU, batches join those that are under way, so they can be small. */
export const BATCH_PIECES = { cpu: 560, gpu: 8192 };
/** Source pieces under way in one thread. More would take more memory, and in review keep the page in view waiting. */
export const THREAD_PIECES = { usual: 5000, inReview: 3000 };
/** In parameters. Each thread holds its own copy of a model, and a GPU's graph, in float, must stay under 2 GB. */
const MOST = { forTwoThreads: 130e6, forGpu: 300e6 };
/** A GPU that is silent for this long has hung. */
const GPU_SECONDS = 300;
/** An added model gives its memory back when it has not been used for this long. */
const IDLE_MS = 300_000;

const piecesOf = (sources: EncodedSource[]): number => sum(sources.map(({ pieces }) => pieces.length));

function roughParameters({ d_model, num_layers, num_decoder_layers, vocab_size }: Architecture): number {
  return d_model * (vocab_size + d_model * (12 * num_layers + 16 * num_decoder_layers));
}

/** One model at work: in a process on the GPU while that goes well, and otherwise in threads on the CPU. */
export class Runner {
  readonly config: Architecture;
  readonly vocabulary: () => Vocabulary;
  /** Why it is on the CPU although there is a GPU. */
  setback: string | undefined;
  readonly #model: string;
  readonly #threads: number;
  readonly #pool: Threads;
  readonly #queues: Record<"cpu" | "gpu", BatchQueue<DecodedTarget>>;
  readonly #studies: Studies;
  readonly #toStudy: BatchQueue<States>;
  /** A full step is slow, so completions have a thread of their own, from the first keystroke on. */
  readonly #typing: Threads;
  readonly #inTurn: LimitFunction;
  #provider: Provider | undefined;
  #gpu: Promise<Gpu> | undefined;
  #closed = false;

  constructor(model: string, device: "cpu" | Provider) {
    this.config = readArchitecture(model);
    this.vocabulary = once(() => openVocabulary(model));
    this.#model = model;
    const parameters = roughParameters(this.config);
    if (device !== "cpu" && parameters > MOST.forGpu) this.setback = "it is too large for the GPU";
    else if (device !== "cpu") this.#provider = device;
    this.#threads = parameters > MOST.forTwoThreads ? 1 : CORES.workers;
    const idleTimeout = this.config.family === "embedded" ? Number.POSITIVE_INFINITY : IDLE_MS;
    this.#pool = new Threads({ model, alone: this.#threads === 1 }, this.#threads, idleTimeout);
    this.#typing = new Threads({ model, alone: this.#threads === 1, prompt: true }, 1, idleTimeout);
    // A deeper and wider model has as much more to keep for each piece.
    const share = Math.min(1, (4 * 512) / (this.config.num_decoder_layers * this.config.d_model));
    const queue = (capacity: Capacity): BatchQueue<DecodedTarget> =>
      new BatchQueue((sources, beam) => this.#run("translate", { sources, beam }, beam * piecesOf(sources)), capacity);
    const perThread = getEnvironmentData("yielding") ? THREAD_PIECES.inReview : THREAD_PIECES.usual;
    this.#queues = {
      cpu: queue({ batch: BATCH_PIECES.cpu, pieces: this.#threads * share * perThread }),
      gpu: queue({ batch: share * BATCH_PIECES.gpu, batches: 1 }),
    };
    this.#studies = new Studies(this.config.d_model);
    this.#toStudy = new BatchQueue((sources) => this.#pool.run("study", sources, piecesOf(sources)), {
      batches: 2 * this.#threads,
      batch: 2 * BATCH_PIECES.cpu,
    });
    this.#inTurn = pLimit(this.#threads);
  }

  get device(): "cpu" | "gpu" {
    return this.#provider ? "gpu" : "cpu";
  }

  get workers(): number {
    return this.#provider ? 1 : this.#threads;
  }

  /** Loads the model while the caller does other things. An error will recur where it can be reported. */
  warmUp(threads = WORKERS.usual): void {
    if (this.#provider) this.#run("warmUp", undefined, 0).catch(() => undefined);
    else this.#pool.warmUp(threads);
  }

  translate(source: EncodedSource, beam: number, urgent: boolean): Promise<DecodedTarget> {
    if (!source.typed) return this.#queues[this.device].add(source, beam, urgent);
    return this.#typing.run("translate", { sources: [source], beam: 1 }, 0).then(([target]) => target);
  }

  /** Always on the CPU, where the states are needed. */
  study(example: Example, urgent: boolean): Promise<StudiedExample> {
    return this.#studies.of(example, ({ source, target }) =>
      this.#toStudy.add({ pieces: source, dictated: target }, 1, urgent),
    );
  }

  /** Work on pixels takes a whole thread and much memory, so it waits here until one is free of it. */
  run<Name extends keyof Tasks>(name: Name, input: Parameters<Tasks[Name]>[0]): ReturnType<Tasks[Name]> {
    return this.#inTurn(() => this.#run(name, input, LIGHT_LOAD) as Promise<unknown>) as never;
  }

  #run<Name extends keyof Tasks>(name: Name, input: Parameters<Tasks[Name]>[0], load: number): ReturnType<Tasks[Name]> {
    const onCpu = (): Promise<unknown> => this.#pool.run(name, input, load);
    const provider = this.#provider;
    if (!provider) return onCpu() as never;
    this.#gpu ??= this.#openGpu(provider);
    return this.#gpu
      .then((gpu) => gpu.call("run", { model: this.#model, provider, name, input }))
      .catch(async (error) => {
        if (this.#closed) throw error;
        // What fails on the CPU too, such as a damaged image, is no fault of the GPU's.
        const result = await onCpu();
        await this.#leaveGpu(`the GPU failed (${messageOf(error)})`);
        return result;
      }) as never;
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([this.#leaveGpu(), this.#pool.close(), this.#typing.close()]);
  }

  async #openGpu(provider: Provider): Promise<Gpu> {
    // The embedded model was checked when the device was chosen.
    if (this.config.family !== "embedded" && !(await checkOnGpu(this.#model, provider)).agrees)
      throw new Error("its self-check did not agree with the CPU");
    return new Gpu(GPU_SECONDS);
  }

  async #leaveGpu(setback?: string): Promise<void> {
    this.#provider = undefined;
    this.setback ??= setback;
    await this.#gpu?.then(
      (gpu) => gpu[Symbol.asyncDispose](),
      () => undefined,
    );
  }
}
