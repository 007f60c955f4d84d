import { availableParallelism, cpus, release, totalmem } from "node:os";
import type { Command } from "commander";
import { EXIT_CODES, messageOf } from "../../../../shared/errors.ts";
import { formatBytes } from "../../../../shared/wording.ts";
import type { Finding } from "../../../engines/neural/workers/device.ts";
import { dataFolder } from "../../../support/folders.ts";
import { EngineClient } from "../../../support/processes/engine-client.ts";
import { print } from "../standard-output.ts";
import { type Engine, supervise } from "../with-engine.ts";
import { modelTable, table } from "./models.ts";

const section = (title: string, body: string): void => print(`${title}\n${body.replace(/^/gm, "  ")}\n`);

function inWords({ verdict, agrees, lead }: Finding): string {
  if (verdict === "missing") return "no working adapter";
  if (!agrees) return "its self-check failed or did not agree with the CPU, so it is not used";
  const speed = lead === undefined ? "slower than the CPU" : `${lead.toFixed(1)} times the CPU's speed`;
  return `its self-check agrees with the CPU; ${speed}`;
}

async function showDevices(): Promise<void> {
  const [{ beatsCpu, examineProviders, noteFindings }, { PROVIDERS }] = await Promise.all([
    import("../../../engines/neural/workers/device.ts"),
    import("../../../engines/neural/inference/runtime.ts"),
  ]);
  const findings: Finding[] = [];
  for await (const found of examineProviders(true, true)) findings.push(found);
  await noteFindings(findings);
  const rows = Object.entries(PROVIDERS).map(([provider, name]) => {
    const found = findings.find((finding) => finding.provider === provider);
    return [name, found ? inWords(found) : "not in this system's runtime"];
  });
  const chosen = findings.find(beatsCpu);
  const cpu = `${cpus()[0]?.model.trim() ?? process.arch}, ${availableParallelism()} cores, ${formatBytes(totalmem())} of memory`;
  section(
    "Devices",
    table([["CPU", cpu], ...rows, ["--device auto", `takes ${chosen ? PROVIDERS[chosen.provider] : "the CPU"}`]]),
  );
}

function failed(error: unknown): string {
  process.exitCode = EXIT_CODES.partial;
  return `FAILED: ${messageOf(error)}`;
}

async function checkLlm(name: string): Promise<string> {
  const model = await (await import("../../../engines/llm/chat-models.ts")).chatModelOf(name, "auto");
  await model.complete({ messages: [{ role: "user", content: "Hello" }], mostTokens: 2 }).finally(() => model.close());
  const { device, notices } = model.account();
  return [device === "server" ? "its server answers" : `works on the ${device.toUpperCase()}`, ...notices].join("; ");
}

/** Compares each model's files with what was installed, and has it translate. */
async function checkModels(engine: Engine): Promise<void> {
  const [{ installedModels, localLlms }, { digestOfModel }] = await Promise.all([
    import("../../../engines/models/installed.ts"),
    import("../../../engines/models/identity.ts"),
  ]);
  const rows: string[][] = [];
  for (const { name, folder, digest, directions } of installedModels().toReversed()) {
    const [from, to] =
      directions.flatMap(({ from, to }) =>
        from.flatMap((one) => to.filter((other) => other !== one).map((other) => [one, other])),
      )[0] ?? [];
    const check = async (): Promise<string> => {
      if (digest && digest !== (await digestOfModel(folder)))
        throw new Error("its files have changed; remove it and add it again");
      // Every language has a name for each other one.
      const word = new Intl.DisplayNames(from, { type: "language" }).of(to) ?? "";
      const { lines } = await engine.call("text", { model: folder, from, to, device: "cpu", beam: 1, lines: [word] });
      return `works on the CPU (${from}-${to}: ${word} → ${lines[0].text})`;
    };
    rows.push([name, await check().catch(failed)]);
  }
  for (const { name } of localLlms()) rows.push([name, await checkLlm(name).catch(failed)]);
  section("Self-check", table(rows));
}

async function doctor(version: string | undefined): Promise<void> {
  const [{ listModels }, { downloadsFolder, modelsFolder }, { graphFolder }] = await Promise.all([
    import("../../../engines/models/list.ts"),
    import("../../../engines/models/installed.ts"),
    import("../../../engines/neural/inference/graph-cache.ts"),
  ]);
  print(`Interline ${version}, Node ${process.versions.node}, ${process.platform} ${release()} ${process.arch}\n`);
  section(
    "Folders",
    table([
      ["data", dataFolder()],
      ["added models", modelsFolder()],
      ["downloads", downloadsFolder()],
      ["prepared graphs", graphFolder()],
    ]),
  );
  section("Models", modelTable(listModels().filter(({ state }) => state !== "available")));
  await showDevices();
  const engine: Engine = new EngineClient("engine.js", () => undefined);
  await supervise(engine, checkModels(engine));
}

export function addDoctor(program: Command): void {
  program
    .command("doctor")
    .description("show the devices, models and folders, and check that they work")
    .action(() => doctor(program.version()));
}
