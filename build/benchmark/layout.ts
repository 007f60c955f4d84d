import { readdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { Drawings } from "../../main/formats/pdf/objects/drawings.ts";
import { openPdf } from "../../main/formats/pdf/objects/file.ts";
import { withPdfjs } from "../../main/formats/pdf/objects/pdfjs.ts";
import type { Raster } from "../../main/formats/pdf/pixels/raster.ts";
import { Grid } from "../../main/support/grid.ts";
import { range, remember, sum } from "../../main/support/lists.ts";
import {
  areaOf,
  type Box,
  grow,
  heightOf,
  intersection,
  overlapX,
  overlapY,
  transformBox,
  widthOf,
} from "../../shared/geometry.ts";
import type { PageReport, Report } from "../../shared/report.ts";
import { blocksOf, greyPage, type PopplerBlock, type Word } from "./poppler.ts";
import { data, interline, printHead, printRow, run, work } from "./setup.ts";

const SCALE = 2;
const wordsIn = (blocks: PopplerBlock[]): Word[] => blocks.flatMap(({ lines }) => lines.flat());
const bare = (text: string): string => text.toLowerCase().replace(/^\P{L}+|\P{L}+$/gu, "");

const vocabularies = new Map<string, Set<string>>();

function vocabularyOf(language: string): Set<string> {
  return remember(vocabularies, language, () => {
    const corpora = ["news", "tatoeba", "acquis"].map((name) => data("text", "train", `${name}.${language}.gz`));
    const text =
      language === "fr"
        ? readFileSync(data("text", "test", "ntrex.fr"))
        : Buffer.concat(corpora.map((path) => gunzipSync(readFileSync(path))));
    return new Set(
      text
        .toString()
        .toLowerCase()
        .match(/\p{L}{3,}/gu),
    );
  });
}

function eachPixel({ width, height }: Raster, box: Box, visit: (at: number) => void): void {
  for (let y = Math.max(0, Math.round(box.top * SCALE)); y < Math.min(height - 1, box.bottom * SCALE); y++) {
    for (let x = Math.max(0, Math.round(box.left * SCALE)); x < Math.min(width - 1, box.right * SCALE); x++)
      visit(y * width + x);
  }
}

const COLUMNS = ["words", "left", "names", "lost", "unreported", "blocks", "overlapping", "changed"] as const;
type Counts = Record<(typeof COLUMNS)[number], number>;

function countPage(
  before: PopplerBlock[],
  after: PopplerBlock[],
  images: Raster[],
  report: PageReport,
  pictures: Box[],
  { isWord, isName }: Record<"isWord" | "isName", (word: Word) => boolean>,
): Counts {
  const source = wordsIn(before);
  const output = wordsIn(after);
  // Poppler also finds text that nobody can see.
  const shows = (word: Word, image: Raster): boolean => {
    const shades = new Set<number>();
    eachPixel(image, word, (at) => shades.add(image.data[at]));
    return shades.size > 2;
  };
  const translatable = (word: Word): boolean => isWord(word) && shows(word, images[0]);
  const sourceGrid = new Grid(24, source);
  const outputGrid = new Grid(24, output);
  const spelled = new Set(source.map(({ text }) => bare(text)));
  const left = output.filter((word) => isWord(word) && shows(word, images[1]) && spelled.has(bare(word.text)));
  // A shorter translation leaves lines empty, so text counts as lost only where nothing is near its block.
  const lost = wordsIn(
    before.filter((block) => outputGrid.near(grow(block, 0, 3 * Math.min(heightOf(block), 12))).length === 0),
  ).filter(translatable);
  const reported = report.findings.map((finding) => finding.source.toLowerCase()).join(" ");

  const [inSource, inEither] = [0, 1].map(() => new Uint8Array(images[0].data.length));
  // Formulas reach well beyond the boxes that poppler gives their glyphs, and leaders and underlines lie between words.
  const halo = (box: Box): Box => grow(box, 0.6 * Math.min(widthOf(box) + 6, heightOf(box)));
  const textual = [...source.map(halo), ...pictures];
  for (const box of textual) eachPixel(images[0], box, (at) => inSource.fill(1, at, at + 1));
  for (const box of [...textual, ...output.map(halo)]) eachPixel(images[0], box, (at) => inEither.fill(1, at, at + 1));
  const [{ data: original, width }, { data: translated }] = images;
  let changed = 0;
  eachPixel(images[0], { left: 0, top: 0, right: Infinity, bottom: Infinity }, (at) => {
    if (!inEither[at] && Math.abs(original[at] - translated[at]) > 8) changed++;
  });

  const core = (word: Word): Box => grow(word, -0.3 * Math.min(widthOf(word), heightOf(word)));
  const isNew = (word: Word): boolean =>
    /\p{L}\p{Ll}/u.test(word.text) &&
    !sourceGrid
      .near(word)
      .some((old) => old.text === word.text && areaOf(intersection(old, word)) > 0.9 * areaOf(word));
  const collides = (word: Word): boolean => {
    let edges = 0;
    eachPixel(images[0], core(word), (at) => {
      if (
        !inSource[at] &&
        Math.max(Math.abs(original[at] - original[at + 1]), Math.abs(original[at] - original[at + width])) > 60
      )
        edges++;
    });
    const onText = outputGrid
      .near(word)
      .some(
        (other) =>
          other !== word &&
          /[\p{L}\p{N}]/u.test(other.text) &&
          overlapX(core(other), core(word)) > 0 &&
          overlapY(core(other), core(word)) > 0,
      );
    return edges > 4 || onText;
  };
  const colliding = after.filter((block) => wordsIn([block]).some((word) => isNew(word) && collides(word))).length;
  const overflowing = new Set(
    report.findings
      .filter(({ flags }) => flags.includes("overflow"))
      .map(({ segment }) => segment?.replace(/\.\d+$/, "")),
  ).size;
  const unreported = [...left, ...lost].filter(({ text }) => !reported.includes(bare(text)));
  if (process.env.INTERLINE_DEBUG)
    console.error(
      report.page,
      changed,
      colliding,
      unreported.map(({ text }) => text).join(" "),
      "LOST",
      lost.map(({ text }) => text).join(" "),
    );
  return {
    words: source.filter(translatable).length,
    left: left.length,
    names: left.filter(isName).length,
    lost: lost.length,
    unreported: unreported.length,
    blocks: after.length,
    overlapping: Math.max(colliding, overflowing),
    changed,
  };
}

/** Text in a picture has no boxes in the source, so a picture that was read counts as text all over. */
async function picturesOf(pdf: string, index: number): Promise<Box[]> {
  const file = await openPdf(readFileSync(pdf));
  const { box } = file.pages[index];
  const { shapes } = await new Drawings(file).draw(file.pages[index]);
  return shapes
    .filter(({ image }) => image)
    .map((shape) => transformBox(shape.box, [1, 0, 0, -1, -box.left, box.bottom]));
}

/** Where every link and bookmark leads, as pdf.js resolves it. */
function destinationsOf(pdf: string): Promise<Set<string>> {
  return withPdfjs(new Uint8Array(readFileSync(pdf)), async (document) => {
    const resolve = async ({
      dest,
      url,
    }: {
      dest?: string | unknown[] | null;
      url?: string | null;
    }): Promise<string> => {
      const [page, ...view] = (typeof dest === "string" ? await document.getDestination(dest) : dest) ?? [];
      return url ?? JSON.stringify([page && (await document.getPageIndex(page).catch(() => -1)), view]);
    };
    const found = new Set<string>();
    const bookmarks = [...((await document.getOutline()) ?? [])];
    for (const [index, bookmark] of bookmarks.entries()) {
      found.add(`bookmark ${index} ${await resolve(bookmark)}`);
      bookmarks.push(...bookmark.items);
    }
    for (const page of range(document.numPages)) {
      const links = (await (await document.getPage(page + 1)).getAnnotations()).filter(
        ({ subtype }) => subtype === "Link",
      );
      for (const link of links) found.add(`page ${page} ${await resolve(link)}`);
    }
    return found;
  });
}

/** Measures the translation of every text PDF among the samples, from the files alone. */
export async function layoutOfSamples(only = "", folder = "samples"): Promise<void> {
  printHead(
    "Sample",
    "Words",
    "Left",
    "Of those, names",
    "Lost",
    "Unreported",
    "Blocks",
    "Overlapping",
    "Pixels changed",
    "Destinations kept",
  );
  const all: Counts[] = [];
  const totals = (counts: Counts[]): number[] => COLUMNS.map((column) => sum(counts.map((page) => page[column])));
  for (const name of readdirSync(data(folder)).filter(
    (file) => /^(?!.*(?:scan|curves)).*\.pdf$/.test(file) && file.includes(only),
  )) {
    const input = data(folder, name);
    const output = work(name);
    run(
      interline(
        "translate",
        input,
        "-o",
        output,
        "--to",
        name.startsWith("en") ? "de" : "en",
        "--report",
        work("report.json"),
        "--force",
      ),
    );
    run(["qpdf", "--check", output]);
    const { from, to, pages }: Report = JSON.parse(readFileSync(work("report.json"), "utf8"));
    const kinds = {
      isWord: ({ text }: Word): boolean => vocabularyOf(from).has(bare(text)) && !vocabularyOf(to).has(bare(text)),
      // German capitalises every noun, so there a capital shows nothing.
      isName: ({ text }: Word): boolean => from !== "de" && /^\P{L}*\p{Lu}/u.test(text),
    };
    const [before, after] = [input, output].map(blocksOf);
    const counts: Counts[] = [];
    for (const [index, page] of pages.entries()) {
      const images = [input, output].map((pdf) => greyPage(pdf, page.page, SCALE));
      counts.push(
        countPage(
          before[index],
          after[index],
          images,
          page,
          page.read === "both" ? await picturesOf(input, index) : [],
          kinds,
        ),
      );
    }
    const wanted = await destinationsOf(input);
    const kept = await destinationsOf(output);
    printRow(name.replace(".pdf", ""), ...totals(counts), `${wanted.intersection(kept).size} of ${wanted.size}`);
    all.push(...counts);
  }
  printRow("All", ...totals(all), "");
}
