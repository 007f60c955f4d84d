import { readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { median, range } from "../../main/support/lists.ts";
import { degrade } from "./degrade.ts";
import { data, interline, type Measured, measure, peer, printHead, printRow, run, work } from "./setup.ts";

/** The one that the baseline installs for itself. */
const SACREBLEU = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "peer-cascade", "bin", "sacrebleu");

/** Runs ours and the baseline in turn, and prints the median times. */
function compare(
  name: string,
  runs: number,
  contestants: (() => Measured)[],
  bleuOf: (last: Measured, index: number) => string,
): void {
  const rounds = range(runs).map(() => contestants.map((contestant) => contestant()));
  const [ours, theirs] = contestants.map((_, index) => median(rounds.map((round) => round[index].seconds)));
  const memory = Math.max(...rounds.map(([own]) => own.megabytes));
  printRow(
    name,
    ...rounds[runs - 1].map(bleuOf),
    ours.toFixed(1),
    theirs.toFixed(1),
    (theirs / ours).toFixed(2),
    memory,
  );
}

function comparePdf(name: string, runs: number, input: string, reference: string, scanned: boolean): void {
  const outputs = [work("ours.pdf"), work("theirs.pdf")];
  const commands = [
    interline("translate", input, "-o", outputs[0], "--to", "en", "--force"),
    peer("cascade", input, outputs[1], ...(scanned ? ["--ocr"] : [])),
  ];
  compare(
    name,
    runs,
    commands.map((command) => () => measure(command)),
    (_, index) => {
      run(["qpdf", "--check", outputs[0]]);
      return run(peer("score", outputs[index], reference))
        .toString()
        .split(" ")[0];
    },
  );
}

export async function againstBaseline(runs: number): Promise<void> {
  const [german, english] = ["de", "en"].map((language) => data("journal", `nis2.${language}.pdf`));
  const excerpt = (from: string, name: string, dpi: number): string => {
    run(peer("scan", from, work(name), String(dpi), "25", "40"));
    return work(name);
  };
  const [reference, text] = [excerpt(english, "reference.pdf", 0), excerpt(german, "text.pdf", 0)];
  await degrade(text, work("poor.pdf"));
  // Both sides prepare their models on first use.
  run(peer("cascade", "--to", "en"), Buffer.from("Hallo"));
  run(interline("translate", data("samples", "fr_scan.pdf"), "-o", work("ours.pdf"), "--to", "en"));

  printHead("Input", "BLEU", "Baseline's BLEU", "Seconds", "Baseline's seconds", "Speed-up", "Peak MB");
  const news = readFileSync(data("text", "test", "newstest2014.de"));
  const commands = [interline("text", "--from", "de", "--to", "en"), peer("cascade", "--to", "en")];
  compare(
    "newstest2014",
    runs,
    commands.map((command) => () => measure(command, news)),
    ({ stdout }) => {
      writeFileSync(work("news.en"), stdout);
      return run([SACREBLEU, data("text", "test", "newstest2014.en"), "-i", work("news.en"), "-b"])
        .toString()
        .trim();
    },
  );
  for (const name of ["nis2", "gdpr"])
    comparePdf(name, runs, data("journal", `${name}.de.pdf`), data("journal", `${name}.en.pdf`), false);
  comparePdf("nis2 pages 25–40, text layer", runs, text, reference, false);
  for (const dpi of [300, 150, 72])
    comparePdf(`the same at ${dpi} dpi`, runs, excerpt(german, "scan.pdf", dpi), reference, true);
  comparePdf("at 150 dpi, 2° askew, noisy, JPEG 40", runs, work("poor.pdf"), reference, true);
}
