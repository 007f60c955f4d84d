import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import type { ChatRequest } from "../../main/engines/llm/chat.ts";
import { GgufModel } from "../../main/engines/llm/gguf/gguf-model.ts";
import { familyOf } from "../../main/engines/llm/prompts.ts";
import { CORES } from "../../main/support/cores.ts";
import { sum } from "../../main/support/lists.ts";
import { data, printHead, printRow, run } from "./setup.ts";

const SEQUENCES = 4;
const LINES = 24;
const MOST_TOKENS = 48;

function processorSeconds(pid: number | string): number {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  return (Number(fields[11]) + Number(fields[12])) / 100;
}

/** `complete` returns how many tokens were written. */
async function time(
  name: string,
  pid: number | string,
  complete: (request: ChatRequest) => Promise<number>,
): Promise<void> {
  const lines = readFileSync(data("text", "test", "wmt22-en-de.en"), "utf8").split("\n", LINES + 1);
  const [warmUp, ...requests] = lines.map((text): ChatRequest => {
    const bare = { hasTags: false, items: [], context: {}, terms: [], examples: [] };
    return {
      messages: familyOf("").messages({ ...bare, pair: { from: "en", to: "de" }, text }),
      mostTokens: MOST_TOKENS,
    };
  });
  await complete(warmUp);
  const before = { clock: performance.now(), processor: processorSeconds(pid) };
  const tokens = sum(await pLimit(SEQUENCES).map(requests, complete));
  const seconds = [(performance.now() - before.clock) / 1000, processorSeconds(pid) - before.processor];
  printRow(name, tokens, ...seconds.map((spent) => (tokens / spent).toFixed(1)));
}

async function ours(file: string): Promise<void> {
  const model = new GgufModel({ name: "ours", file, stamp: file }, "cpu");
  await model.open();
  const pid = run(["pgrep", "-P", `${process.pid}`, "-f", "llama.js"])
    .toString()
    .trim();
  await time("Interline", pid, async (request) => (await model.complete(request)).tokens ?? 0);
  await model.close();
}

async function theirs(file: string): Promise<void> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  const options = { "-m": file, "--port": port, "-np": SEQUENCES, "-c": 2048 * SEQUENCES, "-t": CORES.all };
  const server = spawn("llama-server", Object.entries(options).flat().map(String), { stdio: "ignore" });
  const url = `http://127.0.0.1:${port}/v1`;
  while (server.exitCode === null && !(await fetch(`${url}/health`).catch(() => undefined))?.ok) await sleep(100);
  // It is asked for no log probabilities, which would slow it.
  await time("llama-server", server.pid ?? 0, async ({ messages, mostTokens }) => {
    const body = JSON.stringify({ messages, temperature: 0, max_tokens: mostTokens });
    const response = await fetch(`${url}/chat/completions`, { method: "POST", body });
    return ((await response.json()) as { usage: { completion_tokens: number } }).usage.completion_tokens;
  }).finally(() => server.kill());
}

/** A GGUF file in our process and in the `llama-server` on the PATH, with the same threads and sequences. Linux only. */
export async function againstLlamaServer(file: string | undefined): Promise<void> {
  if (!file) throw new Error("Name a GGUF file with --model.");
  printHead(`${CORES.all} threads, ${SEQUENCES} sequences`, "Tokens", "A second", "A processor second");
  await ours(file);
  await theirs(file);
}
