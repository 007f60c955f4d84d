import type { Api, EngineEvent } from "../../../shared/api.ts";
import { Failure } from "../../../shared/errors.ts";
import type { EngineClient } from "../../support/processes/engine-client.ts";
import type { Watching } from "../library/index.ts";
import { say, showProgress } from "./terminal.ts";

export type Engine = EngineClient<Api, EngineEvent>;

/** Rejects when the user or the system asks the command to stop. */
export function interruption(): Promise<never> {
  return new Promise((_, reject) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => reject(new Failure("interrupted")));
  });
}

export function interruptionSignal(): AbortSignal {
  const controller = new AbortController();
  interruption().catch((reason) => controller.abort(reason));
  return controller.signal;
}

/** Waits for a command's work, and does not leave its engine behind. */
export function supervise(engine: Pick<Engine, "stop">, work: Promise<void>): Promise<void> {
  return Promise.race([work, interruption()]).finally(() => engine.stop());
}

/** Has a call of the library show its progress, and stop when the command is interrupted. */
export function inTerminal(): Required<Watching> {
  return { signal: interruptionSignal(), onNotice: say, onProgress: showProgress };
}
