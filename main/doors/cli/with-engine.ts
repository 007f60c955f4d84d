import { rmSync } from "node:fs";
import type { Api, EngineEvent } from "../../../shared/api.ts";
import { Failure } from "../../../shared/errors.ts";
import { temporarySibling } from "../../support/atomic-write.ts";
import { EngineClient } from "../../support/processes/engine-client.ts";
import { showEvent } from "./terminal.ts";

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

/** Waits for a command's work, and leaves neither its engine nor a half-written output behind. */
export async function supervise(
  engine: Pick<Engine, "stop" | "pid">,
  work: Promise<void>,
  outputs: (string | undefined)[],
): Promise<void> {
  try {
    await Promise.race([work, interruption()]);
  } finally {
    await engine.stop();
    await Promise.allSettled(
      outputs.map(async (path) => path && rmSync(temporarySibling(path, engine.pid), { force: true })),
    );
  }
}

export function withEngine(
  use: (engine: Engine) => Promise<void>,
  outputs: (string | undefined)[] = [],
): Promise<void> {
  const engine: Engine = new EngineClient("engine.js", showEvent);
  return supervise(engine, use(engine), outputs);
}
