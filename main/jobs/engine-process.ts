import { flushCompileCache } from "node:module";
import type { Reply, Request } from "../../shared/api.ts";
import { Failure, messageOf } from "../../shared/errors.ts";
import { Engine } from "./engine.ts";

const send = (reply: Reply): void => void process.send?.(reply);
const engine = new Engine((event) => send({ event }));

process.on("message", async ({ id, method, parameters }: Request) => {
  try {
    const result = await engine[method](parameters as never);
    flushCompileCache();
    send({ id, result });
  } catch (error) {
    if (!(error instanceof Failure)) console.error(error);
    send({ id, failure: { kind: error instanceof Failure ? error.kind : "bug", message: messageOf(error) } });
  }
});

// Whoever started the engine decides when it ends. A thread in native code cannot be stopped politely.
process.on("SIGINT", () => undefined);
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
