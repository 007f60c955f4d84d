import type { ErrorData } from "./errors.ts";
import type { GivenFile, Reading } from "./options.ts";
import type { TagPair, Unit } from "./resources.ts";

export const DOUBTS = {
  unlike: "the two sides have little in common",
  length: "one side says more than the other",
  figures: "their figures differ",
  misread: "one side was read with low confidence",
} as const;

export type Doubt = keyof typeof DOUBTS;

/** A path may be a folder. */
export interface AlignRequest extends Reading, Partial<TagPair> {
  sources: GivenFile[];
  targets: GivenFile[];
}

export interface AlignedPair extends Unit {
  /** Where the source stands. */
  file: string;
  page: number;
  /** Why a person has to look at it before it is used. */
  doubt?: Doubt;
}

/** A source with its translation, or a file that is `trouble` alone. */
export interface AlignedFile {
  name: string;
  target?: string;
  /** Of the source's sentences: how many there are, how many are paired, and how many of those without doubt. */
  sentences: number;
  paired: number;
  sure: number;
  trouble?: ErrorData;
}

export interface Alignment extends TagPair {
  /** Each once, in reading order. */
  pairs: AlignedPair[];
  files: AlignedFile[];
  /** Whether it holds the text of an encrypted file. */
  isPrivate: boolean;
}
