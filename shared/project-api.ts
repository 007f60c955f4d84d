import * as z from "zod";
import type { Alignment } from "./alignment.ts";
import type { Analysis, RecurringTerm } from "./analysis.ts";
import { type LibraryChange, type Listing, projectId, projectSettings } from "./projects.ts";
import type { GlossaryReading, Term } from "./resources.ts";
import { digest, name, text, upload } from "./work.ts";

export const LIBRARY_FORMATS = ["tmx", "csv", "tbx"] as const;
export type LibraryFormat = (typeof LIBRARY_FORMATS)[number];

const phrase = text.trim().min(1);
const unit = z.object({ source: phrase, target: phrase });
export const term = unit.extend({ note: text.optional(), forbidden: z.boolean().optional() });

const on = <Shape extends z.ZodRawShape>(shape: Shape) => z.object({ project: projectId, ...shape });
const onPair = <Shape extends z.ZodRawShape>(shape: Shape) => on({ from: name, to: name, ...shape });
const of = z.enum(["terms", "units"]);

/** What the window may ask about projects, and about their glossaries and memories. */
export const PROJECT_REQUESTS = {
  createProject: z.object({ name: projectSettings.shape.name }),
  configureProject: on({ settings: projectSettings }),
  eraseProject: on({}),
  exportProject: on({}),
  importProject: z.object({ file: upload }),
  moveDocument: on({ document: digest }),

  entries: onPair({ of, query: text, start: z.int().min(0), most: z.int().min(1).max(1000) }),
  addEntries: onPair({ of, entries: z.array(term), file: upload.shape.name.optional() }),
  replaceEntry: onPair({ of, entry: z.object({ source: z.string(), target: z.string() }), successor: term.optional() }),
  importEntries: onPair({ of, file: upload }),
  exportEntries: onPair({ format: z.enum(LIBRARY_FORMATS) }),
  changes: on({}),
  undoChange: on({ change: z.int() }),
  forgetEdits: on({}),
};

const uploads = z.array(upload);
const password = text.optional();

/** What comes before the work on a document. */
export const PREPARATION_REQUESTS = {
  align: z.object({ sources: uploads.min(1), targets: uploads.min(1), password }),
  tmxOf: z.object({ from: name, to: name, units: z.array(unit) }),
  /** Of an open document, or else of the files. */
  analyse: on({ to: name, document: digest.optional(), files: uploads, password }),
  recurringTerms: z.object({ document: digest }),
};

export interface ImportedEntries extends Omit<GlossaryReading, "terms"> {
  change: number;
  count: number;
  /** All this in a sentence, for the terminal. */
  notice: string;
}

export interface ProjectResults {
  /** Its id. */
  createProject: string;
  /** `missing` are the documents that were not found, whose work goes without them. */
  exportProject: { name: string; bytes: Uint8Array; missing: string[] };
  /** `dropped` is an engine that was not taken over. */
  importProject: { project: string; dropped?: string };
  /** The document's new handle. */
  moveDocument: string;
  entries: Listing<Term>;
  /** The change, by which it is undone. */
  addEntries: number;
  replaceEntry: number;
  importEntries: ImportedEntries;
  exportEntries: { name: string; bytes: Uint8Array };
  changes: LibraryChange[];
  align: Alignment;
  tmxOf: Uint8Array;
  /** With the text of its two files. */
  analyse: Analysis & { csv: string; json: string };
  recurringTerms: RecurringTerm[];
}
