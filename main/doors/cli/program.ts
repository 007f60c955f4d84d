import { Command, CommanderError } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { EXIT_CODES, Failure, messageOf } from "../../../shared/errors.ts";
import { failWithStandardOutput, write } from "./standard-output.ts";
import { say } from "./terminal.ts";

/** Runs the command that the arguments name, and turns its failure into a message and an exit code. */
export async function runProgram(
  commands: ((program: Command) => void)[],
  withoutArguments?: () => Promise<void>,
): Promise<void> {
  const program = new Command("interline")
    .description(manifest.description)
    .version(manifest.version)
    .configureOutput({ writeOut: write })
    .exitOverride();

  for (const add of commands) add(program);
  failWithStandardOutput();

  if (process.send) {
    // A launcher that has been killed can pass on no signal.
    const stop = (): void => void (process.emit("SIGTERM", "SIGTERM") || process.exit(EXIT_CODES.interrupted));
    process.on("disconnect", stop).channel?.unref();
    if (!process.connected) stop();
  }

  try {
    // Left to guess, commander misreads the arguments inside the desktop app's Electron.
    await (process.argv.length > 2 ? program.parseAsync(process.argv) : withoutArguments?.());
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : EXIT_CODES.usage;
    else {
      const kind = error instanceof Failure ? error.kind : "bug";
      say(`interline: ${kind === "bug" ? "internal error: " : ""}${messageOf(error)}`);
      process.exitCode = EXIT_CODES[kind];
    }
  }
  process.stdin.destroy();
}
