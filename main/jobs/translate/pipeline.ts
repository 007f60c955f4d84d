import { frame, transformBox } from "../../../shared/geometry.ts";
import { LANGUAGES } from "../../../shared/languages.ts";
import { pageOfBlock } from "../../../shared/segment.ts";
import type { TextTranslator } from "../../engines/neural/guards/text-translator.ts";
import { type Chain, Flow } from "../../formats/pdf/arrange/flow.ts";
import { arrangePage } from "../../formats/pdf/arrange/page.ts";
import type { Joiner } from "../../formats/pdf/arrange/passage.ts";
import type { PdfPage } from "../../formats/pdf/objects/file.ts";
import { type Page, type PlacedSegment, textOf } from "../../formats/pdf/page.ts";
import { featuresOf, type PageReader, type PageReading } from "../../formats/pdf/read/page-reader.ts";
import { translateChain } from "../../formats/pdf/segments/segments.ts";
import { isMostlyInTarget } from "../../language/detect-language.ts";

export interface Stages {
  reader: PageReader;
  translator: TextTranslator;
  joins: Joiner;
  monoIsCode: boolean;
  /** How many pages to read at once. */
  readAhead: number;
}

export interface TranslatedPage {
  reading: PageReading;
  page: Page;
  /** All that touch the page, in reading order. */
  segments: PlacedSegment[];
}

export interface Receiver {
  done(page: TranslatedPage): Promise<void>;
  failed(page: PdfPage, error: unknown): void;
}

interface Arranged {
  reading: PageReading;
  page: Page;
  inTarget: boolean;
  /** The translations of its paragraphs, as far as they have been started. */
  started: Promise<PlacedSegment[]>[];
}

/** Sentences go to the model in lots of about this many runs or pages, so that it can batch those of like length. */
const LOT = { runs: 8000, pages: 16 };
const LOTS_AT_ONCE = 2;

export async function readArranged(
  source: PdfPage,
  { reader, translator: { pair }, monoIsCode }: Pick<Stages, "reader" | "translator" | "monoIsCode">,
  upcoming: PdfPage[],
): Promise<Omit<Arranged, "started">> {
  const reading = await reader.read(source, LANGUAGES[pair.from].letters, upcoming);
  return {
    reading,
    page: arrangePage(source.number, transformBox(source.box, frame(0)), reading, monoIsCode, pair.from),
    inTarget: isMostlyInTarget(textOf(reading.runs.filter(({ fixed }) => !fixed)), pair),
  };
}

async function* arranged(pages: PdfPage[], stages: Stages, receiver: Receiver): AsyncGenerator<Arranged> {
  const reading: Promise<Arranged | undefined>[] = [];
  for (const [index, page] of pages.entries()) {
    reading.push(
      readArranged(page, stages, pages.slice(index + 1, index + 32)).then(
        (found) => ({ ...found, started: [] }),
        (error) => void receiver.failed(page, error),
      ),
    );
    const ready = reading.splice(0, index === pages.length - 1 ? reading.length : reading.length - stages.readAhead);
    for (const promise of ready) {
      const found = await promise;
      if (found) yield found;
    }
    // Lets the batch queue feed the workers.
    await new Promise(setImmediate);
  }
}

/** Streams pages through reading, arranging and translating, holding only a few lots of them at a time. */
export async function translatePages(pages: PdfPage[], stages: Stages, receiver: Receiver): Promise<void> {
  const flow = new Flow();
  const waiting = new Map<number, Arranged>();
  const lots: Promise<unknown>[] = [];
  let chains: Chain[] = [];
  let runs = 0;

  const finish = async ({ reading, page, started }: Arranged): Promise<void> => {
    const here = ({ parts }: PlacedSegment): boolean => parts.some(({ block }) => pageOfBlock(block) === page.number);
    await receiver.done({ reading, page, segments: (await Promise.all(started)).flat().filter(here) });
  };
  const release = (): void => {
    const of = (number: number): Arranged => waiting.get(number) as Arranged;
    for (const chain of chains) {
      const segments = translateChain(chain, stages.translator, {
        joins: stages.joins,
        featuresOf: (page, run, offset) => featuresOf(of(page).reading, run, offset),
        amidTarget: of(chain[0].page).inTarget,
      });
      // Its pages report a failure, but may not be waiting for it yet.
      segments.catch(() => undefined);
      for (const number of new Set(chain.map((block) => block.page))) of(number).started.push(segments);
    }
    const complete = [...waiting.values()].filter(({ page }) => !flow.holdsOpen(page.number));
    for (const { page } of complete) waiting.delete(page.number);
    lots.push(
      Promise.all(complete.map((page) => finish(page).catch((error) => receiver.failed(page.reading.page, error)))),
    );
    chains = [];
    runs = 0;
  };

  for await (const found of arranged(pages, stages, receiver)) {
    waiting.set(found.page.number, found);
    chains.push(...flow.add(found.page));
    runs += found.reading.runs.length;
    // The first lot is small, so that the workers start early, unless they are busy reading pixels anyway.
    if (runs < LOT.runs / (lots.length === 0 && found.reading.seen.length === 0 ? 10 : 1) && waiting.size < LOT.pages)
      continue;
    release();
    if (lots.length >= LOTS_AT_ONCE) await lots.shift();
  }
  chains.push(...flow.close());
  release();
  await Promise.all(lots);
}
