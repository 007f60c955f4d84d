import type { Flag } from "../../../../shared/flags.ts";
import type { Markup } from "../../../../shared/markup.ts";
import type { Page } from "../page.ts";
import type { PageReading } from "../read/page-reader.ts";
import type { Part } from "./parts.ts";

/** A page as it was read, without its drawing, which can be derived again. */
export interface ReadPage {
  page: Page;
  reading: Omit<PageReading, "page" | "drawing">;
  inTarget: boolean;
}

/** The machine's translation of a sentence. */
export interface Draft {
  parts: Part[];
  target: Markup;
  score?: number;
  flags: Flag[];
}

export function sheetOf(found: { page: Page; reading: PageReading; inTarget: boolean }): ReadPage {
  const { page: _page, drawing: _drawing, ...reading } = found.reading;
  return { page: found.page, reading, inTarget: found.inTarget };
}

/** The reader's features are most of a scanned sheet, and only the first translation needs them. */
export function dropFeatures({ reading }: ReadPage): void {
  for (const line of reading.seen) line.features = new Float32Array();
}
