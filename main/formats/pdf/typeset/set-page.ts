import { centreOf, holds } from "../../../../shared/geometry.ts";
import type { Adjustments, Fit } from "../../format.ts";
import { describeMissing } from "../fonts/repertoire.ts";
import type { Typefaces } from "../fonts/typefaces.ts";
import type { Block, Page, PlacedSegment } from "../page.ts";
import type { ReadPage } from "../segments/read-page.ts";
import { withInsetsSetIn } from "../structure/insets.ts";
import { flagCollisions } from "./collisions.ts";
import { typesetPage } from "./page.ts";
import type { Setting } from "./setting.ts";

type BoxWork = Adjustments["boxes"][number];

/** A page with its translation typeset. */
export interface SetPage {
  reading: ReadPage["reading"];
  /** With the reviewer's boxes. */
  page: Page;
  segments: PlacedSegment[];
  settings: Setting[];
  fit: Fit;
}

export function isBoxOf({ over }: BoxWork, block: Block): boolean {
  const [x, y] = centreOf(block);
  return holds(block, over) && Math.hypot(x - over[0], y - over[1]) < block.lines[0].size;
}

export function setPage(
  read: ReadPage,
  translated: PlacedSegment[],
  boxes: BoxWork[],
  locale: string,
  typefaces: Typefaces,
): SetPage {
  const blocks = read.page.blocks.map((block) => {
    const place = boxes.findLast((work) => isBoxOf(work, block))?.box;
    return place ? { ...block, place } : block;
  });
  const { page, segments } = withInsetsSetIn({ ...read.page, blocks }, translated);
  const settings = typesetPage(page, segments, locale, typefaces);
  flagCollisions(page, settings);
  const fit: Fit = {
    misfits: new Map(settings.map(({ block, flags }) => [block.id, flags])),
    unread: read.reading.unread.length,
    unprintable: (text) => describeMissing(text, locale),
  };
  return { reading: read.reading, page, segments, settings, fit };
}
