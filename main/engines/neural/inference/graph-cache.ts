import { createHash } from "node:crypto";
import { existsSync, readFileSync, statSync } from "node:fs";
import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fillAtomically } from "../../../support/atomic-write.ts";
import { builtFile, dataFolder } from "../../../support/folders.ts";
import type { GraphName } from "./graphs/build.ts";
import { readArchitecture } from "./model-config.ts";
import { filesOf, isIn } from "./model-files.ts";
import { type Backend, type InferenceSession, openSession, saveForMapping } from "./runtime.ts";

export function digest(...parts: unknown[]): string {
  return createHash("sha1").update(JSON.stringify(parts)).digest("hex").slice(0, 12);
}

/** Changes whenever the weights or the code that builds the graphs do. */
export function versionOf(model: string): string {
  const files = filesOf(readArchitecture(model).family, isIn(model), model).map((file) => statSync(join(model, file)));
  return digest(
    readFileSync(builtFile("graphs.version"), "utf8"),
    files.map(({ size, ctimeMs }) => [size, ctimeMs]),
  );
}

export const graphFolder = (): string => join(dataFolder(), "graphs");

async function clear(prefix: string, kept?: string): Promise<void> {
  const files = await readdir(graphFolder()).catch(() => []);
  const outdated = files.filter((other) => other.startsWith(prefix) && other !== kept);
  await Promise.all(outdated.map((other) => rm(join(graphFolder(), other), { recursive: true, force: true })));
}

export const forgetGraphs = (model: string): Promise<void> => clear(`${digest(model)}-`);

const GRAPH = "graph.onnx";

async function store(prefix: string, entry: string, graph: Uint8Array, backend: Backend): Promise<void> {
  await mkdir(graphFolder(), { recursive: true });
  await fillAtomically(join(graphFolder(), entry), (folder) =>
    backend === "cpu-int8" ? saveForMapping(graph, join(folder, GRAPH)) : writeFile(join(folder, GRAPH), graph),
  );
  await clear(prefix, entry);
}

/** Opens a model's graph, building it on first use. A damaged or unwritable cache only costs time. */
export async function openGraph(
  model: string,
  name: GraphName,
  backend: Backend,
  keptOnDevice?: string[],
): Promise<InferenceSession> {
  const prefix = `${digest(model)}-${backend}-${name}-`;
  const entry = prefix + versionOf(model);
  const folder = join(graphFolder(), entry);
  const openStored = (): Promise<InferenceSession> => openSession(join(folder, GRAPH), backend, keptOnDevice);
  if (existsSync(folder)) {
    const session = await openStored().catch(() => rm(folder, { recursive: true, force: true }).catch(() => undefined));
    if (session) return session;
  }
  const { buildGraph } = await import("./graphs/build.ts");
  const graph = await buildGraph(model, name, backend);
  // Another thread may have been quicker, and its copy is as good.
  await store(prefix, entry, graph, backend).catch(() => undefined);
  return openStored().catch(() => openSession(graph, backend, keptOnDevice));
}
