import { setPriority } from "node:os";
import { getEnvironmentData } from "node:worker_threads";
import { workerData } from "piscina";
import { useAllCores } from "../inference/runtime.ts";
import { tasksFor } from "./tasks.ts";

export interface WorkerSetup {
  model: string;
  /** Whether it is the only thread of its pool. */
  alone: boolean;
  /** Whether it serves someone who is typing. */
  prompt?: boolean;
}

const { model, alone, prompt }: WorkerSetup = workerData;
if (alone) useAllCores();
// In review, typing goes before translating. Only Linux lets one thread step back without its process.
if (getEnvironmentData("yielding") && !prompt && process.platform === "linux") setPriority(19);

export const { warmUp, translate, study, look, erase } = tasksFor(model, "cpu-int8");
