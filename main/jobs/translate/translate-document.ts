import type { EngineEvent } from "../../../shared/api.ts";
import type { DocumentOptions, GivenFile } from "../../../shared/options.ts";
import type { Engines } from "../../engines/registry.ts";
import type { SourceFile } from "../../formats/format.ts";
import { startTranslation } from "../../pipeline/start-translation.ts";
import { type Writing, writeTranslation } from "../../pipeline/write-translation.ts";
import { sharedAids } from "../../resources/shared-aids.ts";
import { nameOfFile } from "../../support/files.ts";
import { range } from "../../support/lists.ts";
import { selectPages } from "../../support/page-range.ts";
import { announcement } from "./announcement.ts";
import { Resumption } from "./resumption.ts";

export interface Listener extends Pick<Writing, "output" | "onPage"> {
  tell(event: EngineEvent): void;
}

/** A shorter document is done again sooner than its cache pays off. */
const FEWEST_CACHED_PAGES = 8;
const PULSE_MS = 250;

/** A batch takes silence for a hang, and needs no more than a sign of life now and then. */
function pulseOf(alive: () => void): () => void {
  let pulsed = -Infinity;
  return () => {
    if (performance.now() - pulsed < PULSE_MS) return;
    pulsed = performance.now();
    alive();
  };
}

/** A plain run: one pass over an open file, which it uses up. Only a batch or a slow engine keeps a cache, to resume from. */
export async function translateDocument(
  file: SourceFile,
  options: DocumentOptions & { input?: GivenFile },
  engines: Engines,
  { tell, output, onPage }: Listener,
): ReturnType<typeof writeTranslation> {
  const { batch } = options;
  const all = range(file.pageCount).map((index) => index + 1);
  const pages = selectPages(all, options.pages, !!batch);
  let done = 0;
  const progressed = (count = done): void => {
    done = count;
    tell({ type: "progress", done, total: pages.length });
  };
  const onStep = batch && pulseOf(progressed);
  onStep?.();
  using cache =
    batch && pages.length >= FEWEST_CACHED_PAGES
      ? (await import("../../support/cache-file.ts")).CacheFile.open(batch.journal, file.secret)
      : undefined;

  using resumption = new Resumption(
    [options.input && nameOfFile(options.input), file.pageCount, options.to],
    file.secret,
  );
  const translation = await startTranslation(file, options, {
    engines,
    pages,
    singlePass: true,
    isAssessed: "report" in options && !!options.report,
    cache,
    cacheIfSlow: () => resumption.open(),
    onStep,
    async settled(pair) {
      const aids = await sharedAids(options, pair);
      if (aids.notice) tell({ type: "notice", text: aids.notice });
      return { aids: () => aids };
    },
  });
  // Where no text was found, no language was either.
  if (translation.pair.from !== translation.pair.to) tell(announcement(translation.pair, translation.setup));
  const readAhead = (await engines.reader(options)).workers;
  const written = await writeTranslation(translation, {
    output,
    readAhead,
    singlePass: true,
    onPage,
    onProgress: progressed,
  });
  if (!written.report.pages.some(({ error }) => error)) resumption.finish();
  return written;
}
