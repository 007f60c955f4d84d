import type { Markup } from "../../../shared/markup.ts";
import type { TagPair } from "../../../shared/resources.ts";
import type { Problem } from "../../../shared/review.ts";

/** What is known of a translation besides its text. */
export interface Assessment {
  origin: "engine" | "memory" | "repeat" | "person";
  /** From 0 to 100, for an engine's draft. */
  estimate?: number;
  problems: Pick<Problem, "check" | "text">[];
}

/** A segment as it travels to and from other tools. */
export interface Row {
  id: string;
  page: number;
  source: Markup;
  /** Missing where a file that came back has no translation for it. */
  target?: Markup;
  /** What each tag stands for: an atom's text, or a style such as "bold". */
  labels: Record<number, string>;
  /** `kept` is left untranslated on purpose, and `approved` is confirmed on an approved page. */
  status: "draft" | "edited" | "confirmed" | "approved" | "kept";
  comment?: string;
  /** Only goes out. */
  assessment?: Assessment;
}

/** A document's segments in both languages. */
export interface Bitext extends TagPair {
  /** The document's file name, without its folder. */
  name: string;
  /** The SHA-256 of the document, in hexadecimal, unless another tool has dropped it. */
  digest?: string;
  /** Names one export, so that what it held can be looked up when it comes back. Files of release 0.2 have none. */
  id?: string;
  rows: Row[];
}
