import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { type Callable, type Caller, type Outcome, resultOf } from "../../../shared/calls.ts";
import { Failure, messageOf } from "../../../shared/errors.ts";
import { builtFile, dataFolder } from "../folders.ts";
import { isNodeNewEnough, OLDEST_NODE, packagedNode } from "./packaged-node.ts";
import type { Reply } from "./serve.ts";

const V8_FLAGS = [
  // Left alone, V8 lets garbage grow to several times a large heap, yet goes through a worker's small one for each image.
  "--heap-growing-percent=40",
  "--min-semi-space-size=8",
  "--max-semi-space-size=8",
  "--initial-old-space-size=64",
  // Helpers would only take the workers' cores.
  "--no-parallel-scavenge",
  // Having seen some of a kind of object last, it would put all of that kind among the old ones, the short-lived too.
  "--no-allocation-site-pretenuring",
  // It also counts on an idle core for optimising, and here has none.
  "--invocation-count-for-maglev=1500",
  "--invocation-count-for-maglev-osr=400",
  "--invocation-count-for-osr=5000",
  "--invocation-count-for-turbofan=40000",
];

/** The engine in a process of its own, so that a native hang or crash can be ended and reported. */
export class EngineClient<Api extends Callable<Api>, Event> {
  /** Settles when the process has ended, and says how. */
  readonly exited: Promise<string>;
  readonly #child: ChildProcess;
  readonly #pending = new Map<number, { resolve(outcome: Outcome): void; reject(error: unknown): void }>();
  #calls = 0;
  #ending: Failure | undefined;

  /** `entry` is the built file that serves the API. */
  constructor(entry: string, listen: (event: Event) => void, environment: NodeJS.ProcessEnv = {}) {
    const execPath = isNodeNewEnough ? process.execPath : packagedNode();
    if (!execPath) throw new Failure("nodeTooOld", { needed: OLDEST_NODE, found: process.version });
    this.#child = fork(builtFile(entry), {
      execPath,
      env: {
        NODE_COMPILE_CACHE: join(dataFolder(), "code"),
        // Left alone, glibc comes to keep every freed buffer of up to 32 MB.
        MALLOC_MMAP_THRESHOLD_: String(4 * 2 ** 20),
        MALLOC_TRIM_THRESHOLD_: String(16 * 2 ** 20),
        ...process.env,
        ...environment,
        // ONNX Runtime would otherwise report to its makers, and reads this only from the real environment.
        ORT_DISABLE_TELEMETRY: "1",
      },
      execArgv: V8_FLAGS,
      serialization: "advanced",
      // Drivers and libraries chatter on standard error.
      stdio: ["ignore", "ignore", process.env.INTERLINE_DEBUG ? "inherit" : "ignore", "ipc"],
    });
    this.#child.on("message", (reply: Reply<Event>) => {
      if ("event" in reply) return listen(reply.event);
      this.#pending.get(reply.id)?.resolve(reply.outcome);
      this.#pending.delete(reply.id);
    });
    this.exited = once(this.#child, "exit")
      .then(([code, signal]) => signal ?? `exit code ${code}`, messageOf)
      .then((how) => {
        this.#ending = new Failure("engineStopped", { how });
        for (const { reject } of this.#pending.values()) reject(this.#ending);
        return how;
      });
  }

  get isAlive(): boolean {
    return !this.#ending;
  }

  get pid(): number | undefined {
    return this.#child.pid;
  }

  readonly call: Caller<Api> = (method, parameters) => {
    const id = this.#calls++;
    const outcome = new Promise<Outcome>((resolve, reject) => this.#pending.set(id, { resolve, reject }));
    if (this.#ending) this.#pending.get(id)?.reject(this.#ending);
    else
      this.#child.send({ id, method, parameters }, (error) => {
        if (error) void this.stop();
      });
    return outcome.then(resultOf) as never;
  };

  async stop(): Promise<void> {
    this.#child.kill("SIGKILL");
    await this.exited;
  }
}
