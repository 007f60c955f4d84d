import type { WrittenPage } from "../../format.ts";
import type { PageReading } from "../read/page-reader.ts";
import { typeOf } from "../read/page-type.ts";
import { joinBlocks, pageText } from "../segments/page-text.ts";
import type { SetPage } from "../typeset/set-page.ts";

/** What a report needs to know of a page, whatever it was written into. */
export function writtenPage({ page, segments, fit }: SetPage, reading: PageReading): WrittenPage {
  const fromPixels = reading.runs.some(({ seen }) => seen);
  const fromText = reading.runs.some(({ glyphs }) => glyphs);
  return {
    ...fit,
    read: fromPixels ? (fromText ? "both" : "pixels") : fromText ? "text" : "nothing",
    type: typeOf(reading),
    text: () => pageText(page, segments),
    transcript: reading.isScan || reading.seen.length > 0 ? () => joinBlocks(page.blocks) : undefined,
  };
}
