import type { Flag } from "./flags.ts";
import type { Language } from "./languages.ts";
import type { GivenFile, TextOptions } from "./options.ts";

export interface CheckRequest extends Partial<Pick<TextOptions, "from" | "to" | "glossary" | "device">> {
  /** XLIFF, TMX, or a .tsv of two columns. */
  input: GivenFile;
  /** A file to write, ending in .html or .json. */
  report?: string;
  force?: boolean;
}

export interface CheckedSegment {
  source: string;
  target: string;
  /** The estimated chance in per cent that it is right in meaning. */
  quality: number;
  /** Empty unless it needs a look. */
  flags: Flag[];
  /** For each flag, a sentence and the words in question. */
  problems: { flag: Flag; text: string; words: string[]; sourceWords: string[] }[];
}

export interface Checked {
  from: Language;
  to: Language;
  quality?: number;
  notices: string[];
  /** One for each row of the file, in order. */
  segments: CheckedSegment[];
}
