import { readFileSync } from "node:fs";
import pLimit from "p-limit";
import type { EncodedSource } from "../../main/engines/neural/inference/encoded.ts";
import { Graph } from "../../main/engines/neural/inference/graphs/graph.ts";
import { rowwiseInt8Linear } from "../../main/engines/neural/inference/graphs/linear.ts";
import { readConfig } from "../../main/engines/neural/inference/model-config.ts";
import { floats, openSession } from "../../main/engines/neural/inference/runtime.ts";
import { Translator } from "../../main/engines/neural/inference/translator.ts";
import { openVocabulary } from "../../main/engines/neural/inference/vocabulary.ts";
import { BATCH_PIECES, THREAD_PIECES } from "../../main/engines/neural/workers/runner.ts";
import { fold } from "../../main/support/fold.ts";
import { EMBEDDED_MODEL } from "../../main/support/folders.ts";
import { range, splitWhere, sum } from "../../main/support/lists.ts";
import { data, printHead, printRow } from "./setup.ts";

const EVERY = 6;
const GIGA = 1e9;

async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

/** The best rate of the runtime's int8 product, on matrices so deep that quantising and copying hardly count. */
async function peakRate(): Promise<number> {
  const graph = new Graph();
  const rows = 256;
  const inputs = 2048;
  const outputs = 2048;
  const products = 40;
  const noise = (count: number): Float32Array => Float32Array.from({ length: count }, (_, at) => Math.sin(at));
  const matrix = { shape: [outputs, inputs], values: noise(inputs * outputs) };
  graph.output("y", rowwiseInt8Linear(graph)(graph.input("x", [rows, inputs]), matrix, { unscaled: true }));
  const session = await openSession(graph.serialise(), "cpu-int8");
  const x = floats(noise(rows * inputs), [rows, inputs]);
  const times: number[] = [];
  for (const _ of range(products)) times.push(await secondsOf(() => session.run({ x })));
  return (2 * rows * inputs * outputs) / Math.min(...times) / GIGA;
}

/** How near the translator comes to what one worker's share of the processor can multiply. */
export async function arithmetic(): Promise<void> {
  const { d_model: width, num_layers, num_decoder_layers, vocab_size, target_tags } = readConfig(EMBEDDED_MODEL);
  const perSourcePiece = 2 * width ** 2 * (12 * num_layers + 2 * num_decoder_layers);
  const perTargetPiece = 2 * width ** 2 * 14 * num_decoder_layers;
  const outputLayer = 2 * width * vocab_size;
  const { tokenizer } = openVocabulary(EMBEDDED_MODEL);
  const translator = await Translator.open(EMBEDDED_MODEL, "cpu-int8");
  const sources = readFileSync(data("text", "test", "newstest2014.de"), "utf8")
    .split("\n")
    .map(fold)
    .filter(
      (line, index) =>
        index % EVERY === 0 && line && [...line.replaceAll(" ", "")].every((one) => tokenizer.knows(one)),
    )
    .map((line): EncodedSource => ({ pieces: [target_tags.en, ...tokenizer.encode(line), 1] }))
    .sort((a, b) => b.pieces.length - a.pieces.length);
  const lengthOf = (rows: { pieces: number[] }[]): number => sum(rows.map(({ pieces }) => pieces.length));
  let written = sources.length;
  const seconds = await secondsOf(async () => {
    const batches = splitWhere(sources, (_, others) => lengthOf(others) >= BATCH_PIECES.cpu);
    const inTurn = pLimit(Math.floor(THREAD_PIECES.usual / BATCH_PIECES.cpu));
    written += sum(await inTurn.map(batches, async (batch) => lengthOf(await translator.translate(batch, 1))));
  });
  const operations = lengthOf(sources) * perSourcePiece + written * (perTargetPiece + outputLayer);
  const peak = await peakRate();
  const rate = operations / seconds / GIGA;
  printHead("One worker", "");
  printRow("Int8 matrix product at its best", `${Math.round(peak)} GOPS`);
  printRow(
    "The translator, everything included",
    `${Math.round(rate)} GOPS, ${Math.round((100 * rate) / peak)}% of that`,
  );
  printRow("The output layer's share of its arithmetic", `${Math.round((100 * written * outputLayer) / operations)}%`);
  printRow("All of newstest2014 at the best rate", `${((operations * EVERY) / peak / GIGA).toFixed(1)} s`);
}
