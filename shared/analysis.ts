import type { ErrorData } from "./errors.ts";
import type { GivenFile, Reading, TextOptions } from "./options.ts";

/** As agencies quote. A segment counts in the first that it fits; `least` is the likeness of its best match in the memory. */
export const BANDS = [
  { band: "exact", least: 100, title: "100%" },
  { band: "repeats", title: "Repeats" },
  { band: "95-99", least: 95, title: "95–99%" },
  { band: "85-94", least: 85, title: "85–94%" },
  { band: "75-84", least: 75, title: "75–84%" },
  { band: "new", least: 0, title: "New" },
] as const;

export type Band = (typeof BANDS)[number]["band"];

export const MEASURES = ["segments", "words", "characters", "charactersWithSpaces"] as const;

export type Count = Record<(typeof MEASURES)[number], number>;
export type Counts = Record<Band | "total", Count>;

/** A path may be a folder. */
export interface AnalyseRequest
  extends Reading,
    Partial<Pick<TextOptions, "from" | "to" | "glossary" | "memory" | "project">> {
  files: GivenFile[];
  /** Whether to find the recurring terms too. */
  terms?: boolean;
}

export interface RecurringTerm {
  source: string;
  /** The engine's suggestion. */
  target: string;
  /** In how many different sentences it stands. */
  count: number;
  example: string;
}

export interface Analysis {
  /** A file with `trouble` has no counts, or only those of the pages that could be read. */
  files: { name: string; language?: string; pages: number; counts: Counts; trouble?: ErrorData }[];
  counts: Counts;
  terms?: { from: string; to: string; found: RecurringTerm[] };
  notices: string[];
}
