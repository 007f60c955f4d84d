import { Failure } from "../../../../shared/errors.ts";
import { EngineClient } from "../../../support/processes/engine-client.ts";
import { patience } from "../chat.ts";
import { type Backend, binariesFolder } from "./binaries.ts";
import type { LlamaApi } from "./llama-process.ts";

/** A process with llama.cpp in it, which is ended if it falls silent while it has work. */
export class LlamaClient {
  readonly #client: EngineClient<LlamaApi, "alive">;
  readonly #watchdog: NodeJS.Timeout;
  #calls = 0;
  #hasHung = false;

  constructor() {
    this.#client = new EngineClient("llama.js", () => this.#watchdog.refresh(), {
      INTERLINE_LLAMA_BINARIES: binariesFolder(),
    });
    this.#watchdog = setTimeout(() => {
      this.#hasHung = this.#calls > 0;
      if (this.#hasHung) void this.stop();
    }, patience()).unref();
  }

  get isBusy(): boolean {
    return this.#calls > 0;
  }

  readonly call = (async (method: keyof LlamaApi, parameters: never) => {
    if (this.#calls++ === 0) this.#watchdog.refresh();
    try {
      return await this.#client.call(method, parameters);
    } catch (error) {
      throw this.#hasHung ? new Failure("modelHung", { seconds: patience() / 1000 }) : error;
    } finally {
      this.#calls--;
      this.#watchdog.refresh();
    }
  }) as EngineClient<LlamaApi, "alive">["call"];

  stop(): Promise<void> {
    clearTimeout(this.#watchdog);
    return this.#client.stop();
  }
}

/** The backends that this machine has drivers for, the fastest first. */
export async function supportedBackends(): Promise<Backend[]> {
  const llama = new LlamaClient();
  return llama.call("backends", undefined).finally(() => llama.stop());
}
