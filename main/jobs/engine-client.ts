import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import type { Api, EngineEvent, Reply } from "../../shared/api.ts";
import { Failure } from "../../shared/errors.ts";
import { builtFile, dataFolder } from "../support/folders.ts";

/** The engine in a process of its own, so that a native hang or crash can be ended and reported. */
export class EngineClient {
  readonly #child: ChildProcess;
  readonly #pending = new Map<number, PromiseWithResolvers<unknown>>();
  readonly #exited: Promise<unknown>;
  #calls = 0;

  constructor(listen: (event: EngineEvent) => void) {
    this.#child = fork(builtFile("engine.js"), {
      env: {
        // Huge pages spare glibc systems many page faults while streaming the weights.
        GLIBC_TUNABLES: "glibc.malloc.hugetlb=1",
        NODE_COMPILE_CACHE: join(dataFolder(), "code"),
        ...process.env,
        // ONNX Runtime would otherwise report to its makers, and reads this only from the real environment.
        ORT_DISABLE_TELEMETRY: "1",
      },
      // Left alone, V8 lets garbage grow to several times the live heap before it collects.
      execArgv: ["--heap-growing-percent=40"],
      serialization: "advanced",
      // Drivers and libraries chatter on standard error.
      stdio: ["ignore", "ignore", process.env.INTERLINE_DEBUG ? "inherit" : "ignore", "ipc"],
    });
    this.#child.on("message", (reply: Reply) => {
      if ("event" in reply) return listen(reply.event);
      const call = this.#pending.get(reply.id);
      this.#pending.delete(reply.id);
      if ("failure" in reply) call?.reject(new Failure(reply.failure.kind, reply.failure.message));
      else call?.resolve(reply.result);
    });
    this.#exited = once(this.#child, "exit").then(([code, signal]) => {
      for (const { reject } of this.#pending.values())
        reject(new Failure("bug", `the engine stopped (${signal ?? `exit code ${code}`})`));
    });
  }

  get pid(): number | undefined {
    return this.#child.pid;
  }

  call<Method extends keyof Api>(method: Method, parameters: Parameters<Api[Method]>[0]): ReturnType<Api[Method]> {
    const [id, call] = [this.#calls++, Promise.withResolvers()];
    this.#pending.set(id, call);
    this.#child.send(
      { id, method, parameters },
      (error) => error && call.reject(new Failure("bug", "the engine has stopped")),
    );
    return call.promise as ReturnType<Api[Method]>;
  }

  async stop(): Promise<void> {
    this.#child.kill("SIGKILL");
    await this.#exited;
  }
}
