import { writeFileSync } from "node:fs";
import { PDFDocument, PDFName } from "@cantoo/pdf-lib";
import { range } from "../../main/support/lists.ts";
import { data, interline, measure, printHead, printRow, run, work } from "./setup.ts";

const SENTENCE = "Der Garten liegt hinter dem Haus und grenzt an die Wiese des Nachbarn";

/** One page with a title, and short strokes all over it. */
async function planOf(strokes: number): Promise<string> {
  const document = await PDFDocument.create();
  const page = document.addPage([2400, 1700]);
  const drawn = range(strokes).map((at) => {
    const [x, y] = [(at * 7919) % 2400, (at * 104_729) % 1600];
    return `${x} ${y} m ${x + 3} ${y + (at % 5)} l S`;
  });
  page.node.set(PDFName.of("Contents"), document.context.register(document.context.flateStream(drawn.join("\n"))));
  page.drawText(`${SENTENCE}.`, { x: 50, y: 1650, size: 14 });
  writeFileSync(work("plan.pdf"), await document.save());
  return work("plan.pdf");
}

function thousandPages(): string {
  const acts = ["gdpr", "nis2"].flatMap((act) => [data("journal", `${act}.de.pdf`), "1-z"]);
  const parts = [...range(6).flatMap(() => acts), acts[0], "1-34"];
  run(["qpdf", "--empty", "--pages", ...parts, "--", work("thousand.pdf")]);
  return work("thousand.pdf");
}

function oneLine(words: number): string {
  const some = SENTENCE.split(" ");
  const line = range(words).map((at) => some[(at * 5 + Math.floor(at / some.length)) % some.length]);
  writeFileSync(work("line.txt"), line.join(" "));
  return work("line.txt");
}

/** Time and memory on inputs that are large in one way or another. `only` picks rows. */
export async function limits(only = ""): Promise<void> {
  const inputs: Record<string, () => string | Promise<string>> = {
    "A plan of 600,000 strokes": () => planOf(600_000),
    "Refusing a page of 5.4 million operators": () => planOf(1_800_000),
    "One line of 1,000 words": () => oneLine(1000),
    "1,000 pages of the acts": thousandPages,
  };
  printHead("Work", "Seconds", "Peak MB", "Exit code");
  for (const [name, make] of Object.entries(inputs).filter(([name]) => name.includes(only))) {
    const input = await make();
    const output = input.replace(/\.\w+$/, ".en$&");
    const command = interline("translate", input, "-o", output, "--from", "de", "--to", "en", "--force");
    const { seconds, megabytes, stdout } = measure(["sh", "-c", '"$@"; echo $?', "sh", ...command]);
    printRow(name, seconds.toFixed(1), megabytes, stdout.toString().trim());
  }
}
