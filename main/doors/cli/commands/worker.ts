import { dirname } from "node:path";
import type { Command } from "commander";
import { Failure } from "../../../../shared/errors.ts";
import type { WorkerOptions } from "../../../jobs/batch/queue/queue-worker.ts";
import { deviceOption, withPatienceOptions } from "../options.ts";
import { say } from "../terminal.ts";
import { interruptionSignal } from "../with-engine.ts";

export function addWorker(program: Command): void {
  withPatienceOptions(program.command("worker"))
    .description("translate files for batches that were started with --queue")
    .argument("[folders...]", "the only folders under which it reads and writes (default: the current one)")
    .requiredOption("--queue <url>", "the Redis server, as a redis:// URL")
    .addOption(deviceOption().default("auto"))
    .action(async (folders: string[], options: Omit<WorkerOptions, "folders">) => {
      const here = process.cwd();
      const signal = interruptionSignal();
      // Services and containers start at the root.
      if (folders.length === 0 && dirname(here) === here) throw new Failure("workerWithoutFolders");
      const { runWorker } = await import("../../../jobs/batch/queue/queue-worker.ts");
      await runWorker({ ...options, folders: folders.length > 0 ? folders : [here] }, say, signal);
      signal.throwIfAborted();
    });
}
