import { createInterface } from "node:readline";
import type { Command } from "commander";
import { Failure } from "../../../../shared/errors.ts";
import type { Flag } from "../../../../shared/flags.ts";
import type { LineOptions } from "../../../../shared/options.ts";
import { filesReadBy } from "../../../support/outputs.ts";
import { Interline } from "../../library/index.ts";
import { withTextOptions } from "../options.ts";
import { checkStandardOutput, write } from "../standard-output.ts";
import { say, showFlags } from "../terminal.ts";
import { inTerminal, interruption } from "../with-engine.ts";

const MOST_LINES = 4000;
/** A pause this long in the input means that someone is waiting for an answer. */
const PAUSE_MS = 40;

/** Lines in lots as large as the input has ready, since the model is faster on many. */
async function* lotsOfLines(): AsyncGenerator<string[]> {
  const lines = createInterface({ input: process.stdin, crlfDelay: Number.POSITIVE_INFINITY })[Symbol.asyncIterator]();
  for (let next = lines.next(); !(await next).done; ) {
    const lot: string[] = [];
    const pause = new Promise<undefined>((resolve) => setTimeout(() => resolve(undefined), PAUSE_MS));
    for (let line = await next; lot.length < MOST_LINES && !line.done; ) {
      lot.push(line.value);
      next = lines.next();
      line = (await Promise.race([next, pause])) ?? { done: true, value: undefined };
    }
    yield lot;
  }
}

async function translateLines(interline: Interline, options: LineOptions): Promise<void> {
  const flagged: { flag: Flag; place: number }[] = [];
  checkStandardOutput(filesReadBy(options));
  let { from } = options;
  let count = 0;
  let notices: string[] = [];
  const watching = inTerminal();
  for await (const lot of lotsOfLines()) {
    const broken = lot.findIndex((line) => /[\0\ufffd]/.test(line));
    if (broken >= 0) throw new Failure("inputNotUtf8", { line: count + broken + 1 });
    const result = await interline.translateText(lot, { ...options, from, ...watching });
    ({ from, notices } = result);
    flagged.push(
      ...result.lines.flatMap(({ flags }, index) => flags.map((flag) => ({ flag, place: count + index + 1 }))),
    );
    count += lot.length;
    write(result.lines.map(({ text }) => `${text}\n`).join(""));
  }
  showFlags(flagged, "line");
  for (const notice of notices) say(notice);
}

export function addText(program: Command): void {
  withTextOptions(program.command("text"))
    .description("translate lines from standard input to standard output")
    .option("--title <text>", "what the lines are from, such as a loan agreement, to choose the senses of words")
    .action(async (options: LineOptions) => {
      const interline = new Interline();
      // It may be waiting for input, and not for the library.
      await Promise.race([translateLines(interline, options), interruption()]).finally(() => interline.close());
    });
}
