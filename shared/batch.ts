import type { ErrorData, FailureKind } from "./errors.ts";
import type { Flag } from "./flags.ts";
import type { DocumentOptions } from "./options.ts";

export const REPORT_FORMATS = ["html", "json"] as const;
export const SUMMARY_FORMATS = ["html", "csv", "json"] as const;
export type SummaryFormat = (typeof SUMMARY_FORMATS)[number];

export const DEFAULT_TIMEOUT = 120;

/** When a file's process is ended. */
export interface Patience {
  /** Seconds without a sign of progress. */
  timeout?: number;
  /** Megabytes. */
  maxMemory?: number;
}

/** What is written beside each translation. */
export interface Extras {
  reports?: (typeof REPORT_FORMATS)[number];
  text?: boolean;
  mask?: boolean;
}

export interface BatchOptions extends Omit<DocumentOptions, "batch">, Extras, Patience {
  /** Folders. */
  input: string;
  output: string;
  references?: string;
  /** The sources' true texts, to score what is read from pixels against. */
  truth?: string;
  /** Also replace files that Interline did not write, or that have been changed since. */
  force?: boolean;
  watch?: boolean;
  /** The URL of a Redis server, through which workers get the files. */
  queue?: string;
  /** A further place for the summary. Its ending chooses the format. */
  report?: string;
}

/** What is known of a translated file. None of it is the document's text. */
export interface Facts {
  from: string;
  to: string;
  pages: number;
  segments: number;
  flags: Partial<Record<Flag, number>>;
  /** Those kept in the original. */
  failedPages: { page: number; error: string }[];
  notices: string[];
  seconds: number;
  /** Estimated without a reference, from 0 to 100. */
  quality?: number;
  /** The character error rate of what was read from pixels, in per cent, where the truth is known. */
  misread?: number;
  /** Set where it takes a password, so that nothing was written beside it. */
  locked?: boolean;
}

export interface FileScore {
  reference: string;
  bleu: number;
  chrf: number;
  signature: string;
  notices: string[];
}

/** `skipped` was translated by an earlier run; `partial` has pages that were kept in the original. */
export const FILE_STATES = ["translated", "skipped", "partial", "failed", "working", "waiting"] as const;
export type FileState = (typeof FILE_STATES)[number];

/** Each reads well after a count. */
export const STATE_NAMES: Record<FileState, string> = {
  translated: "translated",
  skipped: "already done",
  partial: "partly translated",
  failed: "failed",
  working: "in progress",
  waiting: "still to do",
};

export interface BatchFile extends Partial<Facts> {
  /** Within the input folder, with "/" between its parts. No two files of a run share one. */
  name: string;
  /** Absolute paths. The output is this file's translation in the states translated, skipped and partial. */
  input: string;
  output: string;
  state: FileState;
  /** The SHA-256 of the output as the batch wrote it. */
  digest?: string;
  pagesDone?: number;
  error?: { kind: FailureKind; message: string };
  /** The same error for the window to word. Events have it, and the summary does not. */
  failure?: ErrorData;
  score?: FileScore;
  /** Why its reference was of no use. */
  unscored?: string;
  /** The path of its own report. */
  report?: string;
}

export interface BatchProgress {
  files: { done: number; total: number };
  /** Of the files that need translating. The total is an estimate until all have been opened. */
  pages: { done: number; total: number; exact: boolean };
  secondsLeft?: number;
}

export type BatchEvent =
  /** All files, whenever work on the folder starts. */
  | { type: "files"; files: BatchFile[] }
  | { type: "file"; file: BatchFile }
  | { type: "progress"; progress: BatchProgress }
  | { type: "notice"; text: string }
  /** Everything found has been dealt with. With `watch`, more may follow. */
  | { type: "summary"; summary: Summary };

export interface Summary {
  version: 1;
  input: string;
  output: string;
  to: string;
  /** ISO 8601. */
  started: string;
  seconds: number;
  interrupted: boolean;
  counts: Record<FileState, number>;
  /** The mean over the scored files, weighted by their pages. */
  score?: Pick<FileScore, "bleu" | "chrf" | "signature"> & { files: number };
  files: BatchFile[];
  /** Files that are neither PDFs nor images, going by their names, and folders that hold another batch's output. */
  ignored: string[];
  /** Where this summary is. */
  paths: Record<SummaryFormat, string>;
}

const MOST_PAGES_NAMED = 10;

export const flagCount = ({ flags = {} }: BatchFile): number =>
  Object.values(flags).reduce((total, count) => total + count, 0);

/** What went wrong with a file, and what else its user should know. */
export function remarksOf({ error, failedPages = [], notices = [], score, unscored }: BatchFile): string[] {
  const pages = [...Map.groupBy(failedPages, (page) => page.error)].map(([cause, failed]) => {
    const list = failed.slice(0, MOST_PAGES_NAMED).map(({ page }) => page);
    const more = failed.length > list.length ? ` and ${failed.length - list.length} more` : "";
    return `${list.length > 1 ? "Pages" : "Page"} ${list.join(", ")}${more} kept in the original: ${cause}.`;
  });
  return [
    ...(error ? [error.message] : []),
    ...pages,
    ...notices,
    ...(unscored ? [`It was not scored: ${unscored}`] : (score?.notices ?? [])),
  ];
}

/** Such as "45 s", "12 min" or "2 h 05 min". */
export function spokenTime(seconds: number): string {
  const minutes = Math.round(seconds / 60);
  if (seconds < 90) return `${Math.round(seconds)} s`;
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${`${minutes % 60}`.padStart(2, "0")} min`;
}
