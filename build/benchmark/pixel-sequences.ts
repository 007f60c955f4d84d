import { readFileSync } from "node:fs";
import { join } from "node:path";
import { toLevels, toLine } from "../../main/engines/pixel-sequence/levels.ts";
import { readLine } from "../../main/engines/pixel-sequence/line-file.ts";
import { readMerges } from "../../main/engines/pixel-sequence/merges-file.ts";
import { SequenceTranslator } from "../../main/engines/pixel-sequence/sequence-translator.ts";
import { fromRaster, openImage } from "../../main/formats/pdf/pixels/sharp.ts";
import { bleuOf, countWords } from "../../main/jobs/report/metrics.ts";
import { Failure } from "../../shared/errors.ts";
import { type Choice, type Example, examplesOf, type STAND_INS } from "./published/corpora.ts";
import { blocksIn } from "./published/images.ts";
import { keepOutputs, type Table } from "./published/results.ts";
import { lineScene } from "./published/scenes.ts";
import { interval } from "./published/statistics.ts";
import { translateImages } from "./published/systems.ts";
import { seeded } from "./random.ts";
import { run, work } from "./setup.ts";

const DRAW = join(import.meta.dirname, "../../models/training/pixel_lines.py");

type Row = [name: string, set: keyof typeof STAND_INS, outputs: (examples: Example[]) => Promise<Uint8Array[]>];

/** The line benchmark for a pixel sequence model, with the embedded one and the references on the same lines. */
export async function sequenceTable(model: string, choice: Choice): Promise<Table> {
  const { size, source, target } = readMerges(model);
  const translator = await SequenceTranslator.open(model);
  const pair = { from: source.language, to: target.language };

  // No other rasteriser gives the very pixels that the model was trained on.
  const asTrained = (examples: Example[], side: keyof Example = "source"): Buffer[] => {
    const python = process.env.INTERLINE_BENCHMARK_PYTHON ?? "python3";
    const texts = examples.map((it) => it[side]);
    run([python, DRAW, join(model, "font.ttf"), String(size), work("drawn")], Buffer.from(`${texts.join("\n")}\n`));
    return texts.map((_, at) => readFileSync(join(work("drawn"), `${at}.png`)));
  };
  const bySkia = (examples: Example[]): Buffer[] =>
    examples.map((example) => lineScene("Tinos", size)(example, seeded(example.source)).draw(example.source).png);
  const translated = async (pngs: Buffer[]): Promise<Uint8Array[]> => {
    const outputs: Uint8Array[] = [];
    for (const png of pngs) {
      const { line } = await translator.translate(await readLine(png), 1).catch((error) => {
        if (error instanceof Failure) return { line: toLine(new Uint8Array()) };
        throw error;
      });
      outputs.push(await fromRaster(line).png().toBuffer());
    }
    return outputs;
  };
  const quantised = async (png: Buffer): Promise<Uint8Array> =>
    fromRaster(toLine(toLevels(await readLine(png))))
      .png()
      .toBuffer();
  const byEmbedded = async (pngs: Buffer[]): Promise<Uint8Array[]> =>
    (await translateImages(pngs, pair, true)).map(({ outputs }) => outputs[0].png as Uint8Array);

  const conditions: Row[] = [
    ["Pixel sequences, captions", "multi30k", (examples) => translated(asTrained(examples))],
    ["Pixel sequences, news", "newstest2014", (examples) => translated(asTrained(examples))],
    ["Pixel sequences, Skia's captions", "multi30k", (examples) => translated(bySkia(examples))],
    ["Embedded model, captions", "multi30k", (examples) => byEmbedded(asTrained(examples))],
    ["Quantised references", "multi30k", (examples) => Promise.all(asTrained(examples, "reference").map(quantised))],
  ];
  const rows: Table["rows"] = [];
  for (const [name, set, outputsOf] of conditions.filter(([name]) => name.match(choice.only ?? ""))) {
    const examples = examplesOf(set, pair, choice.sentences, choice.training);
    const pngs = await outputsOf(examples);
    const scenes = await Promise.all(pngs.map(async (png) => ({ ...(await openImage(png).metadata()), degrees: 0 })));
    const texts = (await blocksIn(pngs, scenes, pair.to, ["--psm", "7"])).map(({ text }) => text);
    keepOutputs(name, "output", texts, pngs);
    keepOutputs(
      name,
      "reference",
      examples.map(({ reference }) => reference),
    );
    const counts = texts.map((text, at) => countWords(text, examples[at].reference, { cased: true }));
    const [low, high] = interval(counts.length, (indexes) => bleuOf(indexes.map((at) => counts[at])));
    rows.push([name, examples.length, `${bleuOf(counts).toFixed(1)} (${low.toFixed(1)} to ${high.toFixed(1)})`]);
  }
  return { name: "pixel sequences", head: ["System and lines", "n", "BLEU (95%)"], rows };
}
