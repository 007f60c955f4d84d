import type { Caller } from "../../../../shared/calls.ts";
import { EngineClient } from "../../../support/processes/engine-client.ts";
import type { GpuApi } from "./gpu-process.ts";

/** A process that uses the GPU. It takes calls in turn, and is ended if one takes too long. */
export class Gpu implements AsyncDisposable {
  readonly #client = new EngineClient<GpuApi, never>("gpu.js", () => undefined, { ELECTRON_RUN_AS_NODE: "1" });
  readonly #seconds: number;
  #turn: Promise<unknown> = Promise.resolve();

  constructor(seconds: number) {
    this.#seconds = seconds;
  }

  readonly call: Caller<GpuApi> = (method, parameters) => {
    const result = this.#turn.then(async () => {
      const timer = setTimeout(() => this.#client.stop(), 1000 * this.#seconds);
      return (this.#client.call(method, parameters) as Promise<unknown>).finally(() => clearTimeout(timer));
    });
    this.#turn = result.catch(() => undefined);
    return result as never;
  };

  [Symbol.asyncDispose](): Promise<void> {
    return this.#client.stop();
  }
}
