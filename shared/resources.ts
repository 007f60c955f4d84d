import type { PlainErrorCode } from "./errors.ts";

/** An entry of a glossary. */
export interface Term {
  source: string;
  target: string;
  note?: string;
  /** The target is a translation that must not be used. */
  forbidden?: boolean;
}

/** A term that is its own translation, such as a brand, stays as it is. */
export const isUntranslatable = ({ source, target, forbidden }: Term): boolean => !forbidden && source === target;

/** A sentence and its approved translation, in plain text. */
export interface Unit {
  source: string;
  target: string;
}

/** A unit of the memory, and how like a sentence its source is, in percent. */
export interface Match extends Unit {
  likeness: number;
}

/** BCP 47 tags, which may name a region. */
export interface TagPair {
  from: string;
  to: string;
}

/** A row of a glossary that gave no term. In TBX, `line` counts the entries. */
export interface SkippedRow {
  line: number;
  sheet?: string;
  cause: Extract<PlainErrorCode, `skipped${string}`>;
}

/** What was made of a glossary's file. */
export interface GlossaryReading {
  terms: Term[];
  skipped: SkippedRow[];
  /** Its words showed that the target language comes first. */
  reversed: boolean;
}

/** A concordance shows no more than this. */
export const CONCORDANCE_UNITS = 50;
