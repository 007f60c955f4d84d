import { histogramOf, levelAt, negative, toGrey, warp } from "../../../main/formats/pdf/pixels/raster.ts";
import { fromRaster, openImage, resized, toRaster } from "../../../main/formats/pdf/pixels/sharp.ts";
import { measuresOf } from "../../../main/jobs/report/comparison.ts";
import { bleuOf, countWords, tally } from "../../../main/jobs/report/metrics.ts";
import { ssim } from "../../../main/jobs/report/ssim.ts";
import { tallyStructure } from "../../../main/jobs/report/structure.ts";
import { accuracyOf, tallyReading } from "../../../main/jobs/report/transcript.ts";
import { chain, frame, scaling, transformBox, translation, union } from "../../../shared/geometry.ts";
import type { Language } from "../../../shared/languages.ts";
import { seeded } from "../random.ts";
import { type Choice, examplesOf, type STAND_INS } from "./corpora.ts";
import { BLEU_HEAD, bleuCells, keepOutputs, type Table } from "./results.ts";
import { captionScene, colouredScene, lineScene, type Scene, type Staging } from "./scenes.ts";
import { mean } from "./statistics.ts";
import { SYSTEMS, translateImages, translateTexts } from "./systems.ts";
import { type Paragraph, tesseract } from "./tesseract.ts";

interface Condition {
  name: string;
  set: keyof typeof STAND_INS;
  stage: Staging;
  from?: Language;
  to?: Language;
}

const LINES: Condition[] = [
  { name: "News, Times-like 20 px", set: "newstest2014", stage: lineScene("Tinos", 20) },
  { name: "News, 15 px", set: "newstest2014", stage: lineScene("Tinos", 15) },
  { name: "News, 25 px", set: "newstest2014", stage: lineScene("Tinos", 25) },
  { name: "News, Arial-like", set: "newstest2014", stage: lineScene("Arimo", 20) },
  { name: "News, occluded", set: "newstest2014", stage: lineScene("Tinos", 20, "occluded") },
  { name: "News, shifted", set: "newstest2014", stage: lineScene("Tinos", 20, "shifted") },
  { name: "TED", set: "iwslt14", stage: lineScene("Tinos", 20) },
  { name: "Medical", set: "emea", stage: lineScene("Tinos", 20) },
];

const PICTURES: Condition[] = [
  { name: "TED, de–en", set: "iwslt14", stage: colouredScene },
  { name: "TED, en–de", set: "iwslt14", stage: colouredScene, from: "en", to: "de" },
  { name: "NTREX, fr–en", set: "ntrex", stage: colouredScene, from: "fr" },
  { name: "NTREX, ro–en", set: "ntrex", stage: colouredScene, from: "ro" },
  { name: "Captions, de–en", set: "multi30k", stage: captionScene },
  { name: "Captions, en–de", set: "multi30k", stage: captionScene, from: "en", to: "de" },
];

const CASED = { cased: true };
/** Tesseract reads small type best enlarged, and with room around it. */
const ZOOM = 2;
const BORDER = 12;

/** Upright and enlarged, with dark text on a light ground. */
async function forTesseract(
  png: Uint8Array,
  { width, height, degrees, isDark }: Omit<Scene, "draw">,
): Promise<Uint8Array> {
  const image = toGrey(await toRaster(openImage(png).removeAlpha(), 3));
  const large = await resized(isDark ? negative(image) : image, ZOOM);
  const [x, y] = [width, height].map((side) => (ZOOM * side) / 2);
  const toSource = chain(translation(-x - BORDER, -y - BORDER), frame(0), frame(degrees), translation(x, y));
  const paper = levelAt(histogramOf(large.data), 0.6);
  const upright = warp(large, toSource, large.width + 2 * BORDER, large.height + 2 * BORDER, paper);
  return fromRaster(upright).png({ compressionLevel: 1 }).toBuffer();
}

/** What Tesseract finds in each image, as one block in the scene's own frame. */
export async function blocksIn(
  pngs: Uint8Array[],
  scenes: Omit<Scene, "draw">[],
  language: Language,
  settings: string[],
): Promise<Paragraph[]> {
  const images = await Promise.all(pngs.map((png, at) => forTesseract(png, scenes[at])));
  const toScene = chain(translation(-BORDER, -BORDER), scaling(1 / ZOOM));
  return (await tesseract(images, language, ["--dpi", "200", ...settings])).map((found) => ({
    ...transformBox(union(found), toScene),
    text: found.map(({ text }) => text).join(" "),
  }));
}

async function likeness(pngs: Uint8Array[], references: Uint8Array[]): Promise<number> {
  const values: number[] = [];
  for (const [at, png] of pngs.entries()) {
    const [own, wanted] = await Promise.all(
      [png, references[at]].map((it) => toRaster(openImage(it).removeAlpha(), 3)),
    );
    values.push(ssim(own, wanted) ?? 0);
  }
  return mean(values);
}

/** A row for each table: of the images as Tesseract reads them, of the text before it is drawn, and of the layout. */
async function rowsOf({ name, set, stage, from = "de", to = "en" }: Condition, choice: Choice, isLine: boolean) {
  const examples = examplesOf(set, { from, to }, choice.sentences, choice.training);
  if (examples.length === 0) return undefined;
  const settings = isLine ? ["--psm", "7"] : ["--psm", "6", "-c", "thresholding_method=2"];
  const scenes = examples.map((example) => stage(example, seeded(example.source)));
  const sources = examples.map(({ source }) => source);
  const references = examples.map(({ reference }) => reference);
  const inputs = scenes.map((scene, at) => scene.draw(sources[at], true).png);
  const wanted = scenes.map((scene, at) => scene.draw(references[at]));
  const wantedImages = wanted.map(({ png }) => png);

  const recognised = (await blocksIn(inputs, scenes, from, settings)).map(({ text }) => text);
  const fromTruth = await translateTexts(sources, { from, to });
  const cascade = await translateTexts(recognised, { from, to });
  const ours = await translateImages(inputs, { from, to }, true);
  const outputs = [
    ...[0, 1].map((way) => ours.map((found) => found.outputs[way])),
    cascade.map(({ target }, at) => ({ text: target, png: scenes[at].draw(target).png })),
  ];
  const images = outputs.map((own) => own.map(({ png }) => png as Uint8Array));
  const read: Paragraph[][] = [];
  for (const own of images) read.push(await blocksIn(own, scenes, to, settings));

  keepOutputs(name, "source", sources, inputs);
  keepOutputs(name, "reference", references, wantedImages);
  keepOutputs(
    name,
    "read by us",
    ours.map((found) => found.read),
  );
  keepOutputs(name, "read by Tesseract", recognised);
  for (const [which, system] of SYSTEMS.entries()) {
    keepOutputs(
      name,
      system,
      read[which].map(({ text }) => text),
      images[which],
    );
    keepOutputs(
      name,
      `${system} text`,
      outputs[which].map(({ text }) => text),
    );
  }

  const counts = (texts: { text: string }[]) => texts.map(({ text }, at) => countWords(text, references[at], CASED));
  const errorRate = (texts: string[]): string =>
    accuracyOf(texts.map((text, at) => tallyReading(text, sources[at]))).cer.toFixed(2);
  const structureOf = (blocks: Paragraph[]): string => {
    const pages = blocks.map((block, at) => ({
      tally: tally("", ""),
      structure: tallyStructure([block], [{ ...wanted[at].box, text: references[at] }], CASED),
    }));
    const { bleu = 0, paired = 0 } = measuresOf(pages).structure ?? {};
    return `${bleu.toFixed(1)} (${paired.toFixed(0)}%)`;
  };
  const ssims = isLine ? [] : await Promise.all(images.map((own) => likeness(own, wantedImages)));
  return {
    images: [name, examples.length, ...bleuCells(read.map(counts))],
    text: [
      name,
      bleuOf(counts(fromTruth.map(({ target }) => ({ text: target })))).toFixed(1),
      ...bleuCells(outputs.map(counts)),
      errorRate(ours.map((found) => found.read)),
      errorRate(recognised),
    ],
    layout: [name, ...read.map(structureOf), ...ssims.map((value) => value.toFixed(3))],
  };
}

export async function imageTables(protocol: "lines" | "pictures", choice: Choice): Promise<Table[]> {
  const rows: NonNullable<Awaited<ReturnType<typeof rowsOf>>>[] = [];
  for (const condition of protocol === "lines" ? LINES : PICTURES) {
    const found = condition.name.match(choice.only ?? "") && (await rowsOf(condition, choice, protocol === "lines"));
    if (found) rows.push(found);
  }
  const layoutHead = ["Structure-BLEU", "SSIM"].flatMap((metric) =>
    SYSTEMS.map((system) => `${metric}: ${system.toLowerCase()}`),
  );
  const tables = [
    { name: protocol, head: ["Condition", "n", ...BLEU_HEAD], rows: rows.map(({ images }) => images) },
    {
      name: `${protocol} as text`,
      head: ["Condition", "True text", ...BLEU_HEAD, "Our CER", "Tesseract's CER"],
      rows: rows.map(({ text }) => text),
    },
    { name: "layout", head: ["Condition", ...layoutHead], rows: rows.map(({ layout }) => layout) },
  ];
  return protocol === "lines" ? tables.slice(0, 2) : tables;
}
