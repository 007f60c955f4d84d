import { flushCompileCache } from "node:module";
import { type Callable, type Outcome, outcomeOf } from "../../../shared/calls.ts";

export type Reply<Event> = { id: number; outcome: Outcome } | { event: Event };

/** Makes this process the far end of an `EngineClient`. */
export function serve<Api extends Callable<Api>, Event>(make: (tell: (event: Event) => void) => Api): void {
  const send = (reply: Reply<Event>): void => void process.send?.(reply);
  const api = make((event) => send({ event }));
  process.on("message", async ({ id, method, parameters }: { id: number; method: keyof Api; parameters: never }) => {
    const outcome = await outcomeOf(() => api[method](parameters));
    flushCompileCache();
    send({ id, outcome });
  });
  // Whoever started the engine decides when it ends. A thread in native code cannot be stopped politely.
  process.on("SIGINT", () => undefined);
  process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
}
