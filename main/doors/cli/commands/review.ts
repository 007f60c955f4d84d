import { stat } from "node:fs/promises";
import { type Command, InvalidArgumentError } from "commander";
import { unreadable } from "../../../support/files.ts";
import { print } from "../standard-output.ts";
import { say } from "../terminal.ts";
import { interruption } from "../with-engine.ts";
import { ensureProject } from "../with-project.ts";

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) < 2 ** 16) return Number(text);
  throw new InvalidArgumentError("It takes a whole number below 65536.");
}

export async function review(
  input: string | undefined,
  { open, port, project }: { open: boolean; port?: number; project?: string },
): Promise<void> {
  if (input !== undefined) await stat(input).catch((error) => Promise.reject(unreadable(input, error)));
  const host = new (await import("../../host/host.ts")).Host();
  try {
    if (project !== undefined) await host.answer("prefer", { project: (await ensureProject(project)).id });
    if (input !== undefined) host.show(input);
    const server = await (await import("../../server/server.ts")).startServer(host, port);
    print(server.address);
    say("Review is at that address until you press Ctrl+C. Every edit is stored as you make it.");
    // The address has been printed for when no browser can be started.
    if (open) await (await import("open")).default(server.ticket).catch(() => undefined);
    await interruption().finally(server.close);
  } finally {
    await host.close();
  }
}

export function addReview(program: Command): void {
  program
    .command("review")
    .description("review in a browser: serve the window on this machine, and print its address")
    .argument("[input]", "a document to open, or a folder to convert")
    .option("--project <name>", "the project to work in (default: the last one)")
    .option("--no-open", "do not start a browser")
    .option("--port <number>", "the port on 127.0.0.1 (default: the last one, or any that is free)", parsePort)
    .action(review);
}
