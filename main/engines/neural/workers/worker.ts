import { getPriority, setPriority } from "node:os";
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

const LOWEST_PRIORITY = 19;
const STEP_BACK = 8;

const { model, alone, prompt }: WorkerSetup = workerData;
if (alone) useAllCores();
// Workers run dry unless the thread that feeds them goes first, and in review so does typing. Only Linux lets one thread
// step back without its process.
if (!prompt && process.platform === "linux")
  setPriority(Math.min(LOWEST_PRIORITY, getEnvironmentData("yielding") ? LOWEST_PRIORITY : getPriority() + STEP_BACK));

export const { warmUp, translate, study, look, erase } = tasksFor(model, "cpu-int8");
