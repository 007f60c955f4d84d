import { probeGpu } from "../inference/gpu-probe.ts";

process.stdout.write(await probeGpu(), () => process.exit(0));
