import { frame, transformBox } from "../../../../shared/geometry.ts";
import { LANGUAGES, type LanguagePair } from "../../../../shared/languages.ts";
import { isMostlyInTarget } from "../../../language/detect-language.ts";
import { remember } from "../../../support/lists.ts";
import type { Adjustments, ReadOptions } from "../../format.ts";
import { arrangePage } from "../arrange/page.ts";
import type { Drawing } from "../objects/drawing.ts";
import type { SourceDocument } from "../open/source.ts";
import { textOf } from "../page.ts";
import { AnnotationTexts } from "../read/annotation-texts.ts";
import type { PageReader } from "../read/page-reader.ts";
import { viewOf } from "../read/views.ts";
import type { ReadPage } from "./read-page.ts";
import { withRegion } from "./regions.ts";

export interface ReadingSetup extends ReadOptions {
  source: SourceDocument;
  pageReader: PageReader;
  pair: LanguagePair;
  monoIsCode: boolean;
  adjustments(page: number): Adjustments;
}

interface Loaded {
  read: ReadPage;
  cached: boolean;
  /** Kept in a single pass, until the page is written. */
  drawing?: Drawing;
  /** Missing while the reader's features are not in memory. */
  features?: Promise<void>;
  /** The page with what a reviewer's regions hold. */
  extended?: { regions: string; read: ReadPage };
}

/** Pages whose fonts are learnt ahead. In review, more would keep an edit waiting. */
const UPCOMING = { singlePass: 31, review: 3 };
/** In a longer text, dozens of pages wait for their drafts. To draw them again costs less than to keep their glyphs. */
const MOST_GLYPHS_KEPT = 60_000;
const NO_FEATURES = new Float32Array();

function withoutFeatures(read: ReadPage): ReadPage {
  const seen = read.reading.seen.map((line) => ({ ...line, features: NO_FEATURES }));
  return { ...read, reading: { ...read.reading, seen } };
}

/** Reads and arranges a file's pages in any order, each only once. */
export class ReadPages {
  readonly #setup: ReadingSetup;
  readonly #annotations: AnnotationTexts;
  readonly #loading = new Map<number, Promise<Loaded>>();
  readonly #loaded = new Map<number, Loaded>();

  constructor(setup: ReadingSetup) {
    this.#setup = setup;
    this.#annotations = new AnnotationTexts(setup.source.file, setup.pages);
  }

  load(number: number, urgent: boolean): Promise<Pick<Loaded, "read" | "cached">> {
    return remember(this.#loading, number, async () => {
      const { cache, path, pair, reader, singlePass } = this.#setup;
      const entry = cache?.entry<ReadPage>(["page", number, path, pair.from, pair.to, reader.stamp]);
      const kept = entry?.get();
      const loaded = kept ? { read: kept, cached: true } : await this.#read(number, urgent);
      // A single pass has to draw a page anyway, and the rest of reading a text layer is quick.
      if (!kept && (!singlePass || loaded.read.reading.seen.length > 0)) entry?.put(withoutFeatures(loaded.read));
      this.#loaded.set(number, loaded);
      return loaded;
    });
  }

  /** A loaded page, with its regions as they were last read. */
  get(number: number): ReadPage | undefined {
    const loaded = this.#loaded.get(number);
    return loaded?.extended?.read ?? loaded?.read;
  }

  /** Reads the regions that a reviewer has marked on a loaded page, if they have changed. */
  async readRegions(number: number): Promise<void> {
    const { source, pageReader, reader, pair, adjustments } = this.#setup;
    const loaded = this.#loaded.get(number) as Loaded;
    const boxes = adjustments(number).regions.map(({ box }) => box);
    const regions = JSON.stringify(boxes);
    if (boxes.length === 0) loaded.extended = undefined;
    if (boxes.length === 0 || loaded.extended?.regions === regions) return;
    const page = source.file.pages[number - 1];
    const drawing = await pageReader.drawings.draw(page);
    let { read } = loaded;
    for (const box of boxes) {
      const plan = { kind: "whole" as const, box, images: [], imagesOnly: false };
      const { lines } = await reader.look(await viewOf(source.file, page, drawing, plan, read.reading.runs), undefined);
      read = withRegion(read, page, box, lines, pair.from);
    }
    loaded.extended = { regions, read };
  }

  /** The reader's features are most of a scanned page, and only engines need them. */
  dropFeatures(number: number): void {
    const loaded = this.#loaded.get(number);
    if (!loaded) return;
    for (const line of loaded.read.reading.seen) line.features = NO_FEATURES;
    loaded.features = undefined;
  }

  /** Reads a page's pixels again if their features were dropped. */
  async restoreFeatures(number: number): Promise<void> {
    const loaded = this.#loaded.get(number) as Loaded;
    loaded.features ??= this.#read(number, true).then(({ read }) => {
      for (const [index, line] of loaded.read.reading.seen.entries())
        line.features = read.reading.seen[index]?.features ?? NO_FEATURES;
    });
    await loaded.features;
  }

  /** Gives a page's drawing once, if it was kept. */
  takeDrawing(number: number): Drawing | undefined {
    const loaded = this.#loaded.get(number) as Loaded;
    const { drawing } = loaded;
    loaded.drawing = undefined;
    return drawing;
  }

  get numbers(): number[] {
    return [...this.#loaded.keys()];
  }

  forget(number: number): void {
    this.#loaded.delete(number);
    this.#loading.delete(number);
  }

  async #read(number: number, urgent: boolean): Promise<Loaded> {
    const { source, pageReader, pair, pages, monoIsCode, singlePass } = this.#setup;
    const next = pages.indexOf(number) + 1;
    const ahead = urgent ? 0 : UPCOMING[singlePass ? "singlePass" : "review"];
    const upcoming = pages.slice(next, next + ahead).map((other) => source.file.pages[other - 1]);
    const found = await pageReader.read(source.file.pages[number - 1], LANGUAGES[pair.from].letters, upcoming);
    const { page, drawing, ...reading } = found;
    const read: ReadPage = {
      page: arrangePage(number, transformBox(page.box, frame(0)), found, monoIsCode, pair.from),
      reading,
      annotations: this.#annotations.on(page, drawing),
      inTarget: isMostlyInTarget(textOf(reading.runs.filter(({ fixed }) => !fixed)), pair),
    };
    const isKept = singlePass && drawing.glyphs.length * pages.length < MOST_GLYPHS_KEPT;
    return { read, cached: false, drawing: isKept ? drawing : undefined, features: Promise.resolve() };
  }
}
