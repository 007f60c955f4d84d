import { setImmediate as breathe } from "node:timers/promises";
import { plainUnit } from "../../shared/markup.ts";
import type { Report } from "../../shared/report.ts";
import type { Content, Output, WrittenFile, WrittenPage } from "../formats/format.ts";
import { joinAids } from "../resources/aids.ts";
import { MemoryIndex } from "../resources/memory/memory-index.ts";
import { WORKERS } from "../support/cores.ts";
import { last, once } from "../support/lists.ts";
import { Backlog } from "./backlog.ts";
import { type DocumentTranslation, type ResolvedPage, targetOf } from "./document-translation.ts";
import { entryOf } from "./entries.ts";
import { PageReports, reportPage } from "./page-reports.ts";
import { translateTexts } from "./texts.ts";

export interface Writing {
  output: Output;
  /** How many pages to read at once. */
  readAhead: number;
  /** Whether pages are let go once they are written. */
  singlePass: boolean;
  onPage?(page: ResolvedPage, written: WrittenPage): void;
  onProgress?(done: number): void;
}

/** Sentences go to the engine in lots of about this many words or pages, so that it can batch those of like length. */
const LOT = { words: 4000, pages: 8 };

type Lot = { number: number; words: number }[];

/** Reads pages in their order, and gives them in lots. One that fails does so again when it is translated. */
async function* lotsOf(content: Content, pages: number[], readAhead: number): AsyncGenerator<Lot> {
  const load = (page: number) => content.load(page, false).catch(() => ({ words: 0, scanned: false }));
  const loading = pages.slice(0, readAhead).map(load);
  let lot: Lot = [];
  let words = 0;
  for (const [index, page] of pages.entries()) {
    if (index + readAhead < pages.length) loading.push(load(pages[index + readAhead]));
    const loaded = await loading.shift();
    lot.push({ number: page, words: loaded?.words ?? 0 });
    words += loaded?.words ?? 0;
    // The first lot is small, so that the engine starts early, unless its workers are busy reading pixels anyway.
    const enough = lot[0].number === pages[0] && !loaded?.scanned ? LOT.words / 5 : LOT.words;
    if (words >= enough || lot.length >= LOT.pages || index === pages.length - 1) {
      yield lot;
      lot = [];
      words = 0;
    }
    // Lets the engine feed its workers.
    await breathe();
  }
}

/**
 * Translates and writes all pages, holding only a few lots of them at a time. A page that fails stays as it was, and
 * the report says why.
 */
export async function writeTranslation(
  translation: DocumentTranslation,
  { output, readAhead, singlePass, onPage, onProgress }: Writing,
): Promise<WrittenFile & { report: Report }> {
  const { content, pair, pages } = translation;
  const writer = await content.writer(output);
  const reports = new PageReports();
  // Bookmarks follow the headings as they have been corrected.
  const corrected = new MemoryIndex();

  const write = async (number: number, onDraft: (left: number) => void): Promise<void> => {
    try {
      const page = await translation.translate(number, false, true, onDraft);
      const written = await writer.write(number, page.segments.map(targetOf));
      const entries = page.segments.map((segment) => entryOf(segment, translation, written));
      for (const entry of entries) if (entry.status !== "draft" && entry.target.trim()) corrected.add(plainUnit(entry));
      onPage?.(page, written);
      reports.add(reportPage(number, entries, written));
    } catch (error) {
      reports.fail(number, error);
    }
    onProgress?.(reports.count);
  };
  const backlog = new Backlog(Math.max(WORKERS.usual, readAhead));
  for await (const lot of lotsOf(content, pages, readAhead)) {
    for (const { number, words } of lot) backlog.add(number, words, (onDraft) => write(number, onDraft));
    await backlog.room();
    if (singlePass) translation.release((page) => page > last(lot).number || backlog.has(page));
  }
  await backlog.done();
  reports.requireSome();

  const aids = once(() => joinAids({ memory: corrected }, translation.aids(), pair));
  const file = await writer.finish(
    async (text) => (await translateTexts([text], { ...translation.setup, aids, judge: undefined }))[0].text,
  );
  if (file.misfits) reports.addMisfits(file.misfits);
  return { ...file, report: reports.report(pair, translation.setup, file.notices) };
}
