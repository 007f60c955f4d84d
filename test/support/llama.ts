import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { download } from "../../main/engines/models/download.ts";
import { listFiles } from "../../main/engines/models/hub.ts";
import { convertToGguf } from "./gguf.ts";
import { CACHE } from "./needs.ts";

const REPOSITORY = "HuggingFaceTB/SmolLM2-135M-Instruct";

export const SMOL = join(CACHE, "gguf", "SmolLM2-135M-Instruct.gguf");
export const LLAMA_SERVER = join(CACHE, "llama.cpp", "bin", "llama-server");

/** A real chat model, small enough for tests and too small to translate well. */
export async function prepareSmol() {
  if (existsSync(SMOL)) return;
  const folder = join(CACHE, "smol");
  const { signal } = new AbortController();
  for (const needed of [folder, dirname(SMOL)]) mkdirSync(needed, { recursive: true });
  for (const file of await listFiles(REPOSITORY, signal))
    if (/^(?:config\.json|tokenizer.*\.json|model\.safetensors)$/.test(file.path))
      await download(REPOSITORY, file, folder, { signal, count: () => undefined });
  convertToGguf(folder, "SmolLM2 135M Instruct", SMOL);
  rmSync(folder, { recursive: true });
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export async function startLlamaServer(...args) {
  const port = await freePort();
  const child = spawn(LLAMA_SERVER, ["-m", SMOL, "--port", `${port}`, "--host", "127.0.0.1", ...args], {
    stdio: "ignore",
  });
  const url = `http://127.0.0.1:${port}/v1`;
  while (!(await fetch(`${url}/health`).catch(() => undefined))?.ok) {
    if (child.exitCode !== null) throw new Error("llama-server did not start");
    await sleep(100);
  }
  return { url, pid: child.pid, [Symbol.dispose]: () => child.kill("SIGKILL") };
}
