import { type Breakdown, type Measures, PAGE_TYPES, type PageType, type Scores } from "../../../shared/report.ts";
import { sum } from "../../support/lists.ts";
import { bleuOf, scoresOf, signatureOf, type Tally, type Way } from "./metrics.ts";
import type { Pair } from "./pairing.ts";
import { WINDOW } from "./ssim.ts";
import { LEAST_OVERLAP, type StructureTally } from "./structure.ts";

/** All that was counted on a page, in a form that adds up over any pages. */
export interface Counted {
  tally: Tally;
  structure?: StructureTally;
  ssim?: number;
}

export interface ComparedPage extends Pair, Counted {
  file?: string;
  type?: PageType;
}

export interface Comparison extends Pick<Scores, "alignment" | "notices"> {
  /** One for each way of counting that was used. */
  signatures: string[];
  pages: ComparedPage[];
}

/** Pages are compared at this many pixels along their longer side: A4 at 72 dpi. */
export const RENDERED_SIDE = 842;

export function signaturesOf(way: Way, pages: Counted[]): string[] {
  return [
    ...signatureOf(way).split(" "),
    ...(pages.some(({ structure }) => structure) ? [`Structure-BLEU|unit:block|iou:${LEAST_OVERLAP}`] : []),
    ...(pages.some(({ ssim }) => ssim !== undefined) ? [`SSIM|grey|side:${RENDERED_SIDE}|window:${WINDOW}`] : []),
  ];
}

export function measuresOf(pages: Counted[]): Measures {
  const structures = pages.flatMap((page) => page.structure ?? []);
  const ssims = pages.flatMap((page) => page.ssim ?? []);
  const total = sum(structures.map((structure) => structure.total));
  const paired = (100 * sum(structures.map((structure) => structure.paired))) / total;
  return {
    ...scoresOf(pages.map(({ tally }) => tally)),
    structure: total > 0 ? { bleu: bleuOf(structures.flatMap(({ pairs }) => pairs)), paired } : undefined,
    ssim: ssims.length > 0 ? sum(ssims) / ssims.length : undefined,
  };
}

export function byType<Page extends { type?: PageType }, T>(
  pages: Page[],
  measure: (pages: Page[]) => T,
): Breakdown<T> {
  const groups = Map.groupBy(pages, ({ type }) => type);
  return Object.fromEntries(
    PAGE_TYPES.flatMap((type) => {
      const own = groups.get(type);
      return own ? [[type, { pages: own.length, ...measure(own) }]] : [];
    }),
  );
}

export function scoresFrom({ alignment, notices, signatures, pages }: Comparison, withTexts: boolean): Scores {
  return {
    ...measuresOf(pages),
    signature: signatures.join(" "),
    alignment,
    notices,
    types: byType(pages, measuresOf),
    pages: pages.map((counted) => {
      const { file, page, type, against, output, reference } = counted;
      const blank = !(output + reference).trim() || undefined;
      return { file, page, ...measuresOf([counted]), type, against, blank, ...(withTexts && { output, reference }) };
    }),
  };
}
