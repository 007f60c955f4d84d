import { Worker } from "node:worker_threads";
import { builtFile } from "../../support/folders.ts";
import { serve } from "../../support/processes/serve.ts";
import { batchEngine } from "./batch-engine.ts";
import type { BatchEngineApi, BatchEngineEvent } from "./job.ts";

new Worker(builtFile("watchdog.js"), { workerData: process.ppid }).unref();
serve<BatchEngineApi, BatchEngineEvent>(batchEngine);
