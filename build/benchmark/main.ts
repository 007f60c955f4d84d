import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { againstBaseline } from "./baseline.ts";
import { layoutOfSamples } from "./layout.ts";
import { PROTOCOLS, publish } from "./published/publish.ts";
import { linesOfScans, memoryOfScans } from "./scans.ts";
import { WORK } from "./setup.ts";

process.env.ORT_DISABLE_TELEMETRY = "1";

const options = {
  runs: { type: "string", default: "3" },
  only: { type: "string" },
  model: { type: "string" },
  sentences: { type: "string", default: "240" },
  pages: { type: "string", default: "6" },
  training: { type: "boolean" },
} as const;
const { positionals, values } = parseArgs({ allowPositionals: true, options });
const choice = { ...values, sentences: Number(values.sentences), pages: Number(values.pages) };
const PARTS: Record<string, () => Promise<void>> = {
  baseline: async () => againstBaseline(Number(values.runs), values.only),
  arithmetic: async () => (await import("./arithmetic.ts")).arithmetic(),
  doors: async () => (await import("./doors.ts")).doors(values.only),
  limits: async () => (await import("./limits.ts")).limits(values.only),
  layout: () => layoutOfSamples(values.only),
  "office-layout": () => layoutOfSamples(values.only, "office"),
  structure: async () => (await import("./structure/score.ts")).scoreStructure(),
  "structure-fit": async () => (await import("./structure/fit.ts")).fitStructure(),
  scans: linesOfScans,
  paper: async () => (await import("./paper.ts")).realPaper(values.model),
  memory: memoryOfScans,
  models: async () => (await import("./models.ts")).againstTransformers(values.model),
  adaptation: async () => (await import("./adaptation.ts")).adaptation(choice),
  alignment: async () => (await import("./alignment.ts")).alignment(),
  ballots: async () => (await import("./ballots.ts")).collectBallots(),
  "decoder-states": async () => (await import("./decoder-states.ts")).collectDecoderStates(),
  replay: async () => (await import("./replay.ts")).replay(values.only),
  llama: async () => (await import("./llama.ts")).againstLlamaServer(values.model),
  window: async () => (await import("./window.ts")).windowTimes(Number(values.runs)),
  estimate: async () => (await import("./estimate.ts")).estimate(false),
  fit: async () => (await import("./estimate.ts")).estimate(true),
  published: () => publish(PROTOCOLS, choice),
  ...Object.fromEntries(PROTOCOLS.map((name) => [name, () => publish([name], choice)])),
};

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}. Files are in ${WORK}`);
for (const name of positionals.length > 0
  ? positionals
  : ["baseline", "arithmetic", "window", "layout", "scans", "memory"]) {
  if (!Object.hasOwn(PARTS, name)) throw new Error(`The parts are ${Object.keys(PARTS).join(", ")}.`);
  await PARTS[name]();
}
await (await import("./published/systems.ts")).engines.close();
