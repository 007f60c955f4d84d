import { appendFileSync, globSync, readFileSync, rmSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { readConfig } from "../../main/engines/neural/inference/model-config.ts";
import { OutputLayer } from "../../main/engines/neural/inference/output-layer.ts";
import { Translator } from "../../main/engines/neural/inference/translator.ts";
import { openVocabulary } from "../../main/engines/neural/inference/vocabulary.ts";
import { fold } from "../../main/support/fold.ts";
import { EMBEDDED_MODEL } from "../../main/support/folders.ts";
import { splitWhere } from "../../main/support/lists.ts";
import type { Language } from "../../shared/languages.ts";
import { sampleOf } from "./random.ts";
import { data, work } from "./setup.ts";

const MOST_PIECES = 80;
const BATCH_PIECES = 800;

const linesOf = (bytes: Buffer): string[] => bytes.toString().split("\n");
const corpus = (file: string): string[] => linesOf(gunzipSync(readFileSync(data("text", "train", `${file}.gz`))));
const column = (files: string[], at: number): string[] =>
  files.flatMap((file) => linesOf(readFileSync(file)).map((line) => line.split("\t")[at] ?? ""));

/** News, law, everyday talk, software help and terms, of which no test set is a part. */
function textIn(language: "en" | "de", size: number, seed: string): string[] {
  const kinds: [string[], number][] = [
    [corpus(`news.${language}`), 0.3],
    [corpus(`acquis.${language}`), 0.08],
    [corpus(`tatoeba.${language}`), 0.12],
    [column([work("office.de.tsv"), work("debian.de.tsv")], language === "en" ? 0 : 1), 0.15],
    [column(globSync("termbase/*/de-en.tsv"), language === "en" ? 1 : 0), 0.35],
  ];
  return kinds.flatMap(([lines, share]) => sampleOf(lines, Math.round(share * size), seed));
}

/** Writes down what the decoder hands to the output layer, by target language, for `fit_shortlists.py`. */
export async function collectDecoderStates(): Promise<void> {
  const { target_tags: tags, eos_token_id: end } = readConfig(EMBEDDED_MODEL);
  const { tokenizer } = openVocabulary(EMBEDDED_MODEL);
  const translator = await Translator.open(EMBEDDED_MODEL, "cpu-int8");
  const { score } = OutputLayer.prototype;
  const translate = async (lines: string[], to: Language): Promise<string[]> => {
    OutputLayer.prototype.score = function (decoded, needs, used) {
      appendFileSync(work(`states.${to}.f16`), new Uint8Array(Float16Array.from(decoded).buffer));
      const inFull = needs.map(({ groups }) => ({ groups }));
      return score.call(this, decoded, inFull, used);
    };
    const sources = lines
      .map((line) => ({ pieces: [tags[to], ...tokenizer.encode(fold(line)), end] }))
      .filter(({ pieces }) => pieces.length <= MOST_PIECES)
      .sort((a, b) => b.pieces.length - a.pieces.length);
    const batches = splitWhere(sources, (_, part) => part.length * part[0].pieces.length >= BATCH_PIECES);
    const targets = await Promise.all(batches.map((batch) => translator.translate(batch, 1)));
    return targets.flat().map(({ pieces }) => pieces.map((piece) => tokenizer.textOf(piece)).join(""));
  };
  for (const language of Object.keys(tags)) rmSync(work(`states.${language}.f16`), { force: true });
  await translate(textIn("en", 4500, "de"), "de");
  const french = await translate(textIn("en", 3000, "fr"), "fr");
  const romanian = await translate(textIn("en", 2000, "ro"), "ro");
  const frenchTerms = sampleOf(column(globSync("termbase/*/fr-en.tsv"), 0), 800, "fr");
  const others = [...sampleOf(french, 900, "en"), ...frenchTerms, ...sampleOf(romanian, 500, "en")];
  await translate([...textIn("de", 7000, "en"), ...others], "en");
}
