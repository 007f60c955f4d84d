import { fstatSync, statSync, writeFileSync } from "node:fs";
import { EXIT_CODES, Failure } from "../../../shared/errors.ts";
import { unwritable } from "../../support/files.ts";

const STANDARD_INPUT = 0;
const STANDARD_OUTPUT = 1;
const NAME = "standard output";

/** Writes a result. Node's own stream would take a file that has run out of room half-way for a success. */
export function write(text: string): void {
  if (!fstatSync(STANDARD_OUTPUT).isFile()) return void process.stdout.write(text);
  try {
    writeFileSync(STANDARD_OUTPUT, text);
  } catch (error) {
    throw unwritable(NAME, error);
  }
}

export const print = (line: string): void => write(`${line}\n`);

/** Ends the command when a pipe or a device takes no more. A reader such as `head` needs no message. */
export function failWithStandardOutput(): void {
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") process.stderr.write(`interline: ${unwritable(NAME, error).message}\n`);
    process.exit(EXIT_CODES.unwritable);
  });
}

/** Refuses `>> FILE` where the command also reads FILE, or gets it as standard input. */
export function checkStandardOutput(inputs: string[]): void {
  const output = fstatSync(STANDARD_OUTPUT, { bigint: true });
  if (!output.isFile()) return;
  const read = inputs.map((path) => statSync(path, { bigint: true, throwIfNoEntry: false }));
  read.push(fstatSync(STANDARD_INPUT, { bigint: true }));
  if (read.some((input) => input?.ino === output.ino && input.dev === output.dev))
    throw unwritable(NAME, new Failure("isInput"));
}
