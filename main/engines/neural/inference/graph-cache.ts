import { createHash } from "node:crypto";
import { existsSync, readFileSync, statSync } from "node:fs";
import { mkdir, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { writeAtomically } from "../../../support/atomic-write.ts";
import { builtFile, dataFolder } from "../../../support/folders.ts";
import type { GraphName } from "./graphs/build.ts";
import { readArchitecture } from "./model-config.ts";
import { filesOf, isIn } from "./model-files.ts";
import { type Backend, type InferenceSession, openSession } from "./runtime.ts";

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
  await Promise.all(outdated.map((other) => rm(join(graphFolder(), other), { force: true })));
}

export const forgetGraphs = (model: string): Promise<void> => clear(`${digest(model)}-`);

async function store(prefix: string, file: string, graph: Uint8Array): Promise<void> {
  await mkdir(graphFolder(), { recursive: true });
  await writeAtomically(join(graphFolder(), file), graph);
  await clear(prefix, file);
}

/** Opens a model's graph, building it on first use. A damaged or unwritable cache only costs time. */
export async function openGraph(
  model: string,
  name: GraphName,
  backend: Backend,
  keptOnDevice?: string[],
): Promise<InferenceSession> {
  const folder = graphFolder();
  const prefix = `${digest(model)}-${backend}-${name}-`;
  const file = `${prefix}${versionOf(model)}.onnx`;
  if (existsSync(join(folder, file))) {
    const session = await openSession(join(folder, file), backend, keptOnDevice).catch(() => undefined);
    if (session) return session;
  }
  const { buildGraph } = await import("./graphs/build.ts");
  const graph = await buildGraph(model, name, backend);
  await store(prefix, file, graph).catch(() => undefined);
  return openSession(graph, backend, keptOnDevice);
}
