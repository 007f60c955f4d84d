import type { Flag } from "./flags.ts";
import type { Language } from "./languages.ts";
import type { GivenFile } from "./options.ts";

export const PAGE_TYPES = ["regular", "table", "figure"] as const;
export type PageType = (typeof PAGE_TYPES)[number];

export interface ScoreRequest {
  /** Two files, or two folders. */
  output: GivenFile;
  reference: GivenFile;
  password?: string;
  /** The language of both, where it is known. */
  to?: string;
  /** The output's pages to score, such as "1-5,9". */
  pages?: string;
  /** False leaves out SSIM, for which every page has to be rendered. */
  ssim?: boolean;
  /** A file to write, ending in .html or .json. */
  report?: string;
  force?: boolean;
}

export interface Measures {
  bleu: number;
  chrf: number;
  /** BLEU over the blocks that lie where the reference's do, and the percentage of the reference's text in those. */
  structure?: { bleu: number; paired: number };
  /** How alike the rendered pages look; 1 is the same. Like `structure`, it is missing against plain text. */
  ssim?: number;
}

export interface PageScores extends Measures {
  page: number;
  /** Where folders were scored: the output that it is in. */
  file?: string;
  type?: PageType;
  /** The pages of the reference that its text was found on. */
  against: number[];
  /** Set where neither side has text, so that its scores of 0 say nothing. */
  blank?: boolean;
  /** The texts that were compared. Only a written report has them. */
  output?: string;
  reference?: string;
}

export type Breakdown<T> = Partial<Record<PageType, T & { pages: number }>>;

export interface Scores extends Measures {
  signature: string;
  /** Whether pages were paired by their numbers alone, or their content called for something else. */
  alignment: "number" | "content";
  /** What was paired otherwise than by number, and what was left out. */
  notices: string[];
  types: Breakdown<Measures>;
  pages: PageScores[];
  /** Where folders were scored. */
  files?: FileScores[];
}

export type FileScores = { file: string; reference?: string } & ({ error: string } | (Measures & { pages: number }));

export interface Accuracy {
  chrf: number;
  /** The character error rate, in per cent. */
  cer: number;
}

/** What was read from pixels, against the source's true text. */
export interface TranscriptScores extends Accuracy {
  signature: string;
  notices: string[];
  types: Breakdown<Accuracy>;
  pages: (Accuracy & { page: number })[];
}

export interface Excerpt {
  /** The segment, where there is one. */
  segment?: string;
  source: string;
  target: string;
  /** Its estimated quality, from 0 to 100. */
  quality?: number;
}

/** Something on a page that a person should look at. */
export interface Finding extends Excerpt {
  flags: Flag[];
  /** A sentence for each flag, which names its words. */
  notes?: string[];
}

export interface PageReport {
  page: number;
  read: "text" | "pixels" | "both" | "nothing";
  type?: PageType;
  segments: number;
  /** How many of them owe a term to the built-in termbase. */
  termbase?: number;
  /** Estimated without a reference, from 0 to 100. */
  quality?: number;
  /** For each model, the ids of the segments that it wrote. */
  engines?: Record<string, string[]>;
  findings: Finding[];
  /** The segments with the lowest estimates among those that have no finding. */
  weakest?: Excerpt[];
  /** Why the page was kept in the original. */
  error?: string;
}

export interface Report {
  from: Language;
  to: Language;
  model: string;
  /** The language that the translation went through, where no model took it directly. */
  via?: Language;
  /** How text read from pixels reached the model. Where missing, end to end. */
  scans?: "end-to-end" | "transcript";
  device: "cpu" | "gpu" | "server";
  /** The server on another machine that the text was sent to. */
  remote?: string;
  /** What the user should know of the file as a whole. */
  notices: string[];
  pages: PageReport[];
  /** Estimated without a reference, from 0 to 100. */
  quality?: number;
  scores?: Scores;
  transcript?: TranscriptScores;
}
