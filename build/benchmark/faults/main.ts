import { rmSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { range } from "../../../main/support/lists.ts";
import { WORK, work } from "../setup.ts";
import { killRuns } from "./kills.ts";
import { runMutants } from "./mutations.ts";
import { lengths, smallFiles, warmUp } from "./scale.ts";

const options = { seed: { type: "string", default: "0" }, count: { type: "string" } } as const;
const { positionals, values } = parseArgs({ allowPositionals: true, options });
const seed = Number(values.seed);
const count = values.count ? Number(values.count) : undefined;

const PARTS: Record<string, (folder: string) => Promise<void>> = {
  kills: async (folder) => console.log(await killRuns(folder, count ?? 50, seed)),
  async mutations(folder) {
    const seeds = range(count ?? 2000).map((index) => seed + index);
    const outcome = await runMutants(folder, seeds);
    console.log(outcome);
    if (outcome.faults.length > 0) process.exitCode = 1;
  },
  text: (folder) => lengths(folder, "text"),
  scans: (folder) => lengths(folder, "scans"),
  small: (folder) => smallFiles(folder, count ?? 30),
};

console.log(
  `${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}. Files are in ${WORK} until all has passed.`,
);
await warmUp(WORK);
for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) {
  if (!Object.hasOwn(PARTS, name)) throw new Error(`The parts are ${Object.keys(PARTS).join(", ")}.`);
  await PARTS[name](work(name));
}
if (!process.exitCode) rmSync(WORK, { recursive: true });
