import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { median, range, sum } from "../../main/support/lists.ts";
import { data, excerpt, interline, type Measured, measure, peer, printHead, printRow, run, work } from "./setup.ts";

/** The one that the baseline installs for itself. */
const SACREBLEU = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "peer-cascade", "bin", "sacrebleu");

const SMALL_FILES = [
  ...["de_exam_datenbanken", "de_form_feedback", "de_invoice_intarsys", "de_invoice_word", "de_table_stundenplan"],
  ...["de_scan_masks", "fr_invoice", "fr_scan", "fr_word365_structure"],
];

interface Race {
  name: string;
  /** Ours, then the baseline. */
  contestants: (() => Measured)[];
  bleuOf?(last: Measured, index: number): string;
}

/** Runs ours and the baseline in turn, and prints the median times. */
function compare({ name, contestants, bleuOf = () => "" }: Race, runs: number): void {
  const rounds = range(runs).map(() => contestants.map((contestant) => contestant()));
  const [ours, theirs] = contestants.map((_, index) => median(rounds.map((round) => round[index].seconds)));
  const memory = Math.max(...rounds.map(([own]) => own.megabytes));
  const times = [ours, theirs].map((seconds) => seconds.toFixed(seconds < 5 ? 2 : 1));
  printRow(name, ...times, (theirs / ours).toFixed(2), memory, ...rounds[runs - 1].map(bleuOf));
}

function onPdf(name: string, input: string, reference: string | undefined, ...peerOptions: string[]): Race {
  const outputs = [work("ours.pdf"), work("theirs.pdf")];
  const commands = [
    interline("translate", input, "-o", outputs[0], "--to", "en", "--force"),
    peer("cascade", input, outputs[1], ...peerOptions),
  ];
  return {
    name,
    contestants: commands.map((command) => () => measure(command)),
    bleuOf(_, index) {
      run(["qpdf", "--check", outputs[0]]);
      return reference
        ? run(peer("score", outputs[index], reference))
            .toString()
            .split(" ")[0]
        : "";
    },
  };
}

function onNews(): Race {
  const news = readFileSync(data("text", "test", "newstest2014.de"));
  const commands = [interline("text", "--from", "de", "--to", "en"), peer("cascade", "--to", "en")];
  return {
    name: "newstest2014",
    contestants: commands.map((command) => () => measure(command, news)),
    bleuOf({ stdout }) {
      writeFileSync(work("news.en"), stdout);
      return run([SACREBLEU, data("text", "test", "newstest2014.en"), "-i", work("news.en"), "-b"])
        .toString()
        .trim();
    },
  };
}

/** The baseline has to be told each file's language, and whether it is a scan. */
function onFolder(): Race {
  const folder = work("small");
  const output = work("small-en");
  mkdirSync(folder, { recursive: true });
  for (const name of SMALL_FILES) copyFileSync(data("samples", `${name}.pdf`), join(folder, `${name}.pdf`));
  const ours = (): Measured => {
    rmSync(output, { recursive: true, force: true });
    return measure(interline("batch", folder, "-o", output, "--to", "en"));
  };
  const theirs = (): Measured => {
    const each = SMALL_FILES.map((name) => {
      const options = ["--from", name.slice(0, 2), ...(name.includes("scan") ? ["--ocr"] : [])];
      return measure(peer("cascade", join(folder, `${name}.pdf`), work("theirs.pdf"), ...options));
    });
    return { ...each[0], seconds: sum(each.map(({ seconds }) => seconds)) };
  };
  return { name: `A folder of ${SMALL_FILES.length} small files`, contestants: [ours, theirs] };
}

/** `only` picks the rows whose names hold it. */
export function againstBaseline(runs: number, only = ""): void {
  const journal = (name: string): [string, string] => [
    data("journal", `${name}.de.pdf`),
    data("journal", `${name}.en.pdf`),
  ];
  const [german, english] = journal("nis2");
  const reference = excerpt(english, 0, 25, 40);
  const parts = [journal("gdpr")[0], german, data("samples", "de_book_geotopo.pdf")];
  run(["qpdf", "--empty", "--pages", ...parts, "--", work("joined.pdf")]);
  // Both sides prepare their models on first use.
  run(peer("cascade", "--to", "en"), Buffer.from("Hallo"));
  run(interline("translate", data("samples", "fr_scan.pdf"), "-o", work("ours.pdf"), "--to", "en", "--force"));

  const races = [
    onPdf("nis2, 73 pages", german, english),
    onPdf("gdpr, 88 pages", ...journal("gdpr")),
    onPdf("Both and a book, 278 pages", work("joined.pdf"), undefined),
    ...[300, 150].map((dpi) =>
      onPdf(`16 pages of nis2 at ${dpi} dpi`, excerpt(german, dpi, 25, 40), reference, "--ocr"),
    ),
    onNews(),
    onPdf("A one-page invoice", data("samples", "de_invoice_word.pdf"), undefined),
    onFolder(),
  ];
  printHead("Work", "Seconds", "Baseline's seconds", "Speed-up", "Peak MB", "BLEU", "Baseline's BLEU");
  for (const race of races) if (race.name.includes(only)) compare(race, runs);
}
