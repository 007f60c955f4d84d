import { createHash } from "node:crypto";
import { existsSync, readFileSync, statSync } from "node:fs";
import { mkdir, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { writeAtomically } from "../support/atomic-write.ts";
import { builtFile, dataFolder } from "../support/folders.ts";
import type { GraphName } from "./graphs/build.ts";
import { MODEL_FILES } from "./model-config.ts";
import { type Backend, type InferenceSession, openSession } from "./runtime.ts";

function digest(...parts: unknown[]): string {
  return createHash("sha1").update(JSON.stringify(parts)).digest("hex").slice(0, 12);
}

/** Changes whenever the weights or the code that builds the graphs do. */
function versionOf(model: string): string {
  const files = Object.values(MODEL_FILES).map((file) => statSync(join(model, file)));
  return digest(
    readFileSync(builtFile("graphs.version"), "utf8"),
    files.map(({ size, ctimeMs }) => [size, ctimeMs]),
  );
}

async function store(folder: string, prefix: string, file: string, graph: Uint8Array): Promise<void> {
  await mkdir(folder, { recursive: true });
  await writeAtomically(join(folder, file), graph);
  const outdated = (await readdir(folder)).filter((other) => other.startsWith(prefix) && other !== file);
  await Promise.all(outdated.map((other) => rm(join(folder, other), { force: true })));
}

/** Opens a model's graph, building it on first use. A damaged or unwritable cache only costs time. */
export async function openGraph(
  model: string,
  name: GraphName,
  backend: Backend,
  keptOnDevice?: string[],
): Promise<InferenceSession> {
  const [folder, prefix] = [join(dataFolder(), "graphs"), `${digest(model)}-${backend}-${name}-`];
  const file = `${prefix}${versionOf(model)}.onnx`;
  if (existsSync(join(folder, file))) {
    const session = await openSession(join(folder, file), backend, keptOnDevice).catch(() => undefined);
    if (session) return session;
  }
  const { buildGraph } = await import("./graphs/build.ts");
  const graph = buildGraph(model, name, backend);
  await store(folder, prefix, file, graph).catch(() => undefined);
  return openSession(graph, backend, keptOnDevice);
}
