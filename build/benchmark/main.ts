import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { againstBaseline } from "./baseline.ts";
import { layoutOfSamples } from "./layout.ts";
import { linesOfScans, memoryOfScans } from "./scans.ts";
import { WORK } from "./setup.ts";

process.env.ORT_DISABLE_TELEMETRY = "1";

const options = { runs: { type: "string", default: "3" }, only: { type: "string" } } as const;
const { positionals, values } = parseArgs({ allowPositionals: true, options });
const PARTS: Record<string, () => Promise<void>> = {
  baseline: () => againstBaseline(Number(values.runs)),
  layout: () => layoutOfSamples(values.only),
  scans: linesOfScans,
  memory: memoryOfScans,
};

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}. Files are in ${WORK}`);
for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) {
  if (!Object.hasOwn(PARTS, name)) throw new Error(`The parts are ${Object.keys(PARTS).join(", ")}.`);
  await PARTS[name]();
}
