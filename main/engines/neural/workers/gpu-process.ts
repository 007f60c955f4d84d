import { serve } from "../../../support/processes/serve.ts";
import { probeGpu } from "../inference/gpu-probe.ts";
import { installedProviders, type Provider } from "../inference/runtime.ts";
import { selfCheck } from "../inference/self-check.ts";
import { type Tasks, tasksFor } from "./tasks.ts";

interface Placed {
  model: string;
  provider: Provider;
}

let tasks: Tasks | undefined;

/** Everything that touches a GPU runs in a process of its own, since a bad driver can hang or crash whatever loads it. */
const api = {
  providers: async (_: undefined) => installedProviders(),
  probe: probeGpu,
  check: ({ model, provider, timed }: Placed & { timed: boolean }) => selfCheck(model, provider, timed),
  /** A process serves one model, a task at a time. */
  run({ model, provider, name, input }: Placed & { name: keyof Tasks; input: unknown }): Promise<unknown> {
    tasks ??= tasksFor(model, provider);
    return tasks[name](input as never);
  },
};

export type GpuApi = typeof api;

serve(() => api);
