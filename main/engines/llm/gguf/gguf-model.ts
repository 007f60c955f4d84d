import PQueue from "p-queue";
import { Failure, messageOf } from "../../../../shared/errors.ts";
import type { Device } from "../../../../shared/options.ts";
import { type ChatModel, type ChatRequest, NO_REPLY, parallelism, type Reply } from "../chat.ts";
import { type Backend, hasBinaries } from "./binaries.ts";
import { LlamaClient } from "./llama-client.ts";

export interface GgufFile {
  name: string;
  file: string;
  stamp: string;
}

const SEQUENCES = { cpu: 4, gpu: 8 };
/** After this many stops with no reply between them, the model is given up. */
const MOST_STOPS = 3;
/** An open window must not hold gigabytes for ever. A model that was given up is also tried again after this. */
const IDLE_MS = 300_000;

/** A GGUF file, run by llama.cpp in a process of its own, which is started again when it stops. */
export class GgufModel implements ChatModel {
  readonly name: string;
  readonly stamp: string;
  readonly #file: string;
  readonly #device: Device;
  readonly #queue = new PQueue({ concurrency: 1 });
  readonly #notices = new Set<string>();
  /** The one in use, then those to try if it fails. */
  #backends: Backend[] = [];
  #process: LlamaClient | undefined;
  #loaded: Promise<LlamaClient> | undefined;
  #ownName = "";
  #stops = 0;
  #isClosed = false;
  readonly #idling: NodeJS.Timeout;

  constructor({ name, file, stamp }: GgufFile, device: Device) {
    this.name = name;
    this.stamp = stamp;
    this.#file = file;
    this.#device = device;
    this.#idling = setTimeout(() => this.#unloadIfIdle(), IDLE_MS).unref();
  }

  get backend(): Backend {
    return this.#backends[0] ?? "cpu";
  }

  async open(): Promise<string> {
    await this.#running();
    return `${this.name} ${this.#ownName}`;
  }

  #running(): Promise<LlamaClient> {
    this.#idling.refresh();
    this.#loaded ??= this.#start();
    return this.#loaded;
  }

  #unloadIfIdle(): void {
    if (this.#queue.pending > 0 || this.#process?.isBusy) return void this.#idling.refresh();
    void this.#process?.stop();
    this.#process = undefined;
    this.#loaded = undefined;
    this.#stops = 0;
  }

  #spawn(): LlamaClient {
    if (this.#isClosed) throw new Failure("interrupted");
    this.#process = new LlamaClient();
    return this.#process;
  }

  async #start(): Promise<LlamaClient> {
    if (!hasBinaries()) throw new Failure("llamaMissing", { model: this.name });
    let llama = this.#spawn();
    if (this.#backends.length === 0) {
      const isWanted = (backend: Backend): boolean => this.#device !== (backend === "cpu" ? "gpu" : "cpu");
      const supported = await llama.call("backends", undefined);
      // Apple silicon has the one build, which can leave the GPU out.
      const backends = supported.includes("cpu") ? supported : [...supported, "cpu" as const];
      this.#backends = backends.filter((backend) => hasBinaries(backend) && isWanted(backend));
    }
    for (; ; llama = this.#spawn()) {
      const [backend, next] = this.#backends;
      const sequences = parallelism(backend === "cpu" ? SEQUENCES.cpu : SEQUENCES.gpu);
      try {
        if (!backend) throw new Failure("noGpu");
        this.#ownName = await llama.call("load", { file: this.#file, backend, sequences });
        this.#queue.concurrency = sequences;
        return llama;
      } catch (cause) {
        await llama.stop();
        if (!next) throw new Failure("cannotRunModel", { model: this.name, cause });
        // Many machines have Vulkan's loader and no card for it, which is nothing to report.
        if ((cause as Failure).code !== "noGpu") this.#notices.add(`${backend} is not used: ${messageOf(cause)}`);
        this.#backends.shift();
      }
    }
  }

  /** All requests in hand learn of a stop, and the first deals with it. */
  #recover(llama: LlamaClient, cause: unknown): void {
    if (llama !== this.#process) return;
    this.#process = undefined;
    if (this.#backends.length > 1) this.#backends.shift();
    const isHopeless = ++this.#stops >= MOST_STOPS;
    this.#loaded = llama.stop().then(() => {
      if (isHopeless) throw new Failure("cannotRunModel", { model: this.name, cause });
      this.#notices.add(`${this.name} was started again (${this.backend}): ${messageOf(cause)}`);
      return this.#start();
    });
    this.#loaded.catch(() => undefined);
  }

  async complete(request: ChatRequest): Promise<Reply> {
    await this.#running();
    return this.#queue.add(() => this.#completeNow(request), { priority: Number(!!request.urgent) });
  }

  async #completeNow(request: ChatRequest): Promise<Reply> {
    for (let tries = 0; tries < 2; tries++) {
      const llama = await this.#running();
      try {
        const reply = await llama.call("complete", request);
        this.#stops = 0;
        return reply;
      } catch (error) {
        this.#recover(llama, error);
      }
    }
    await this.#running();
    return NO_REPLY;
  }

  account(): ReturnType<ChatModel["account"]> {
    return { device: this.backend === "cpu" ? "cpu" : "gpu", notices: [...this.#notices] };
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#process?.stop();
  }
}
