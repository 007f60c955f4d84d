import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { READER } from "../../main/engines/models/reader-files.ts";
import { Engines } from "../../main/engines/registry.ts";
import { arrangePage } from "../../main/formats/pdf/arrange/page.ts";
import { openSource } from "../../main/formats/pdf/open/source.ts";
import { PageReader } from "../../main/formats/pdf/read/page-reader.ts";
import { joinBlocks } from "../../main/formats/pdf/segments/page-text.ts";
import { sum } from "../../main/support/lists.ts";
import { Failure } from "../../shared/errors.ts";
import { frame, transformBox } from "../../shared/geometry.ts";
import { LANGUAGES, type Language, parseLanguage } from "../../shared/languages.ts";
import { cached } from "./published/cache.ts";
import { data, interline, peer, printHead, printRow, run, work } from "./setup.ts";

interface Paper {
  file: string;
  kind: string;
  language: Language;
}

/** A refused page has no text. */
interface Reading {
  text?: string;
  seconds: number;
}

const ROMAN = {
  book: "Books",
  print: "Magazines, tables",
  typed: "Typewritten",
  photo: "Phone photos",
  form: "Forms",
  receipt: "Receipts",
};
const OTHERS = { fraktur: "Fraktur", chinese: "Chinese" };
const TESSERACT: Record<string, string> = { de: "deu", en: "eng", fr: "fra", zh: "chi_sim", fraktur: "frk" };

function listPapers(): Paper[] {
  const [, ...rows] = readFileSync(data("scans", "MANIFEST.tsv"), "utf8").trim().split("\n");
  return rows.map((row) => {
    const [file, kind] = row.split("\t");
    return { file, kind, language: parseLanguage(file.slice(0, 2)) };
  });
}

/** The transcript that `--truth` scores, without the time of a translation. */
async function byInterline(papers: Paper[], addedReader?: string): Promise<Reading[]> {
  process.env.INTERLINE_HOME = work(addedReader ? "home-with-reader" : "home");
  if (addedReader) run(interline("models", "add", addedReader));
  const engines = new Engines();
  const transcribe = async ({ file, language }: Paper): Promise<string> => {
    const source = (await openSource(data("scans", file))).file;
    const [page] = source.pages;
    const reading = await new PageReader(source, "auto", engines.look).read(page, LANGUAGES[language].letters);
    return joinBlocks(arrangePage(1, transformBox(page.box, frame(0)), reading, false, language).blocks);
  };
  const readings: Reading[] = [];
  for (const paper of papers) {
    const start = process.cpuUsage();
    const text = await transcribe(paper).catch((error) =>
      error instanceof Failure ? undefined : Promise.reject(error),
    );
    const { user, system } = process.cpuUsage(start);
    readings.push({ text, seconds: (user + system) / 1e6 });
  }
  await engines.close();
  return readings;
}

function byTesseract({ file, kind, language }: Paper): Reading {
  const command = [
    "env",
    "OMP_THREAD_LIMIT=1",
    "tesseract",
    data("scans", file),
    "-",
    "-l",
    TESSERACT[kind] ?? TESSERACT[language],
  ];
  const text = run(["/usr/bin/time", "-f", "%U %S", "-o", work("time"), ...command]).toString();
  return { text, seconds: sum(readFileSync(work("time"), "utf8").split(" ").map(Number)) };
}

function byPaddle({ file }: Paper): Reading {
  const lines = run(["python3", join(import.meta.dirname, "paddle_reference.py"), data("scans", file)])
    .toString()
    .trim()
    .split("\n");
  return { seconds: Number(lines.pop()), text: lines.join("\n") };
}

function wordF1({ file }: Paper, text: string): number {
  writeFileSync(work("read.txt"), text);
  const truth = data("scans", file.replace(/\w+$/, "txt"));
  return Number(
    run(peer("words", truth, work("read.txt")))
      .toString()
      .split(" ")[1],
  );
}

/** Word F1 on real scans and photos by kind of page, beside two other readers. `addedReader` may name a folder. */
export async function realPaper(addedReader = READER.name): Promise<void> {
  const papers = listPapers();
  const systems = {
    Interline: await byInterline(papers),
    [`With ${READER.name}`]: await byInterline(papers, addedReader),
    Tesseract: await cached("paper", "tesseract", papers, async (open) => open.map(byTesseract)),
    "PP-OCRv6": await cached("paper", "paddle", papers, async (open) => open.map(byPaddle)),
  };
  const results = Object.values(systems).map((readings) =>
    readings.flatMap(({ text, seconds }, at) =>
      text === undefined ? [] : { kind: papers[at].kind, seconds, score: wordF1(papers[at], text) },
    ),
  );
  const mean = (values: number[]): number => sum(values) / values.length;
  const row = (name: string, kinds: string[], summary = mean, measure: "score" | "seconds" = "score"): void => {
    const columns = results.map((pages) =>
      pages.filter(({ kind }) => kinds.includes(kind)).map((page) => page[measure]),
    );
    printRow(name, ...columns.map((values) => (values.length > 0 ? summary(values).toFixed(2) : "refused")));
  };
  printHead("Pages", ...Object.keys(systems));
  for (const [kind, name] of Object.entries(ROMAN)) row(name, [kind]);
  row("All of those", Object.keys(ROMAN));
  row("The worst page of those", Object.keys(ROMAN), (scores) => Math.min(...scores));
  for (const [kind, name] of Object.entries(OTHERS)) row(name, [kind]);
  row("CPU seconds a page", Object.keys({ ...ROMAN, ...OTHERS }), mean, "seconds");
}
