import type { Markup } from "../../shared/markup.ts";
import type { SegmentWork, Work } from "../../shared/work.ts";

/** A person's work on a document, as the pipeline reads it. */
export interface Corrections {
  /** The work of one kind that touches a page, by its key, oldest first. */
  on<Kind extends Work["kind"]>(page: number, kind: Kind): [string, Extract<Work, { kind: Kind }>][];
  /** The work on every segment that reads `source`, oldest first. */
  repeatsOf(source: Markup): SegmentWork[];
}

/** A plain run is a review without edits. */
export const NO_CORRECTIONS: Corrections = { on: () => [], repeatsOf: () => [] };
