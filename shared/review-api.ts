import * as z from "zod";
import { EXPORT_FORMATS, IMPORT_FORMATS } from "./exchange.ts";
import type { AddProgress, ModelEntry, Recommendation } from "./models.ts";
import { BILINGUAL_WAYS, type DocumentOptions, type Quality } from "./options.ts";
import { PREPARATION_REQUESTS, PROJECT_REQUESTS, type ProjectResults, term } from "./project-api.ts";
import { type ProjectSummary, projectId } from "./projects.ts";
import type { Report } from "./report.ts";
import type { Match, Term, Unit } from "./resources.ts";
import type { Marks, PageShape, PageState, Progress, Recent } from "./review.ts";
import {
  box,
  digest,
  modelName,
  name,
  type Patch,
  type Place,
  type Preferences,
  pageNumber,
  patch,
  place,
  preferences,
  type Settings,
  settings,
  text,
  upload,
} from "./work.ts";

export type Upload = { name: string; bytes: Uint8Array };
export const opening = {
  password: text.optional(),
  settings: settings.partial().optional(),
  locale: name.optional(),
  /** The project to open it in, whichever others have it. */
  project: name.optional(),
  /** Otherwise, the one to open it in unless it belongs to another. */
  usualProject: projectId.optional(),
};

const on = <Shape extends z.ZodRawShape>(shape: Shape) => z.object({ document: digest, ...shape });
const model = z.object({ model: modelName });

/** `seen` is the segment as the window showed it before the edit. */
const edit = z.object({ segment: name, target: text, seen: z.object({ source: text, target: text }).optional() });
export type Edit = z.infer<typeof edit>;

/** What the window may ask of the review engine, and what it must send. */
export const REVIEW_REQUESTS = {
  ...PROJECT_REQUESTS,
  ...PREPARATION_REQUESTS,
  overview: z.object({}),
  prefer: preferences,
  close: on({}),
  forget: on({}),
  configure: on({ settings }),
  visit: on({ place }),
  run: on({ running: z.boolean() }),
  proof: on({ page: pageNumber, side: z.enum(["source", "target"]) }),
  layout: on({ page: pageNumber, side: z.enum(["source", "target"]) }),
  marks: on({ page: pageNumber }),

  edit: on({ edits: z.array(edit) }),
  replace: on({ edits: z.array(edit) }),
  /** `source` is what the window showed. */
  confirm: on({ segment: name, target: text, source: text.optional() }),
  applyToRepeats: on({ segment: name }),
  keep: on({ segment: name, kept: z.boolean() }),
  comment: on({ segment: name, comment: text }),
  transcribe: on({ segment: name, transcript: text }),
  revert: on({ segment: name }),
  split: on({ segment: name, at: z.int().min(0) }),
  merge: on({ segment: name, next: name }),
  resize: on({ block: name, box: box.optional() }),
  markRegion: on({ page: pageNumber, box }),
  removeRegion: on({ segment: name }),
  approve: on({ page: pageNumber, approved: z.boolean() }),
  apply: on({ patch }),

  alternatives: on({ segment: name }),
  complete: on({ segment: name, typed: text }),
  suggest: on({ segment: name }),
  concordance: on({ query: text }),
  spell: on({ words: z.array(name).max(5000) }),
  respell: on({ word: name }),
  addTerm: on({ term }),

  models: z.object({ from: name, to: name }),
  recommendModel: z.object({}),
  unserved: z.object({ from: name, to: name }),
  addModel: model,
  addServer: z.object({ address: name.regex(/^https?:\/\//i) }),
  stopAdding: z.object({}),
  removeModel: model,

  /** Without a reference it keeps the last one. `password` is the reference's. */
  report: on({ reference: upload.optional(), password: text.optional() }),
  export: on({
    format: z.enum(EXPORT_FORMATS),
    bilingual: z.enum(BILINGUAL_WAYS).optional(),
    unreadNote: text.optional(),
    ending: name.regex(/^\w+$/).optional(),
  }),
  import: on({ format: z.enum(IMPORT_FORMATS), file: upload }),
};

export interface DocumentState {
  id: string;
  project: Pick<ProjectSummary, "id" | "name">;
  /** Whether this is the first time that it is opened in its project. */
  isNew: boolean;
  name: string;
  /** Whether it is encrypted, and so stays out of the translation memory. */
  sealed: boolean;
  /** Whether its pages can be shown as they are printed. If not, they have neither proofs nor marks. */
  printed: boolean;
  /** Whether it has a `layout` instead. */
  canLayOut: boolean;
  shapes: PageShape[];
  place: Place;
}

/** What the document is being translated with. Pages of an earlier `run` are void. */
export interface RunState {
  run: string;
  settings: Settings;
  /** Known once the run has started. */
  from?: string;
  account?: Pick<Report, "model" | "device" | "remote" | "notices">;
  /** The model that the settings or the project name, to be used alone. */
  model?: string;
  /** Set where a stronger engine goes over the first drafts. */
  quality?: Quality;
  progress: Progress;
  /** The name of the file that the pages are scored against. */
  reference?: string;
}

export interface Suggestions {
  /** With the segment's tags laid on their targets. */
  matches: (Match & { markup: string })[];
  terms: Term[];
}

/** The pages that a change touched first, and how to take it back. Other pages follow as events. */
export interface Change {
  undo: Patch;
  pages: PageState[];
}

export interface Opened extends DocumentState, RunState {
  pages: PageState[];
}

export interface Exported extends Upload {
  notices: string[];
  /** Set when a page had to stay in the original. */
  partial?: boolean;
  /** Set when it lays open the text of an encrypted document. */
  isPrivate?: boolean;
}

export interface Imported extends Change {
  notices: string[];
}

type Changes =
  | "edit"
  | "replace"
  | "confirm"
  | "applyToRepeats"
  | "removeRegion"
  | "keep"
  | "comment"
  | "transcribe"
  | "revert"
  | "split"
  | "merge"
  | "resize"
  | "markRegion"
  | "approve"
  | "apply";

interface Results extends Record<Changes, Change>, ProjectResults {
  /** `endings` are those of the documents that can be opened, without the dot. */
  overview: { recents: Recent[]; projects: ProjectSummary[]; preferences: Preferences; endings: string[] };
  /** `using` is the pair's way with what is installed, and `offered` what would serve it best. */
  models: { entries: ModelEntry[]; using?: string[]; strong?: string; offered: string[] };
  /** Nothing once a language model is installed, or if none fits. */
  recommendModel: Recommendation | undefined;
  /** The languages that no installed model takes into `to`, and that none reaches from `from`. */
  unserved: { sources: string[]; targets: string[] };
  proof: Uint8Array;
  /** All of a document whose text flows, as a PDF. It waits for the page that is named. */
  layout: Uint8Array;
  marks: Marks;
  alternatives: string[];
  /** What could follow the typed beginning of a translation; empty if nothing can. */
  complete: string;
  suggest: Suggestions;
  concordance: Unit[];
  spell: string[];
  respell: string[];
  /** The change, by which it is undone. */
  addTerm: number;
  /** Its HTML. */
  report: string;
  /** With the path of the document. */
  export: Exported & { original: string };
  import: Imported;
}

/** Methods from the schemas of their parameters and a table of their results. */
export type ApiOf<Requests, Answers> = {
  [Method in keyof Requests]: (
    parameters: z.infer<Requests[Method]>,
  ) => Promise<Method extends keyof Answers ? Answers[Method] : void>;
};

export type Opening = z.infer<z.ZodObject<typeof opening>>;
export type DocumentLocation = { path: string } | { document: string } | Upload;

/** Options that hold for one command, and are not stored with the document. */
export type JobOptions = Partial<
  Pick<
    DocumentOptions,
    "pages" | "model" | "quality" | "formality" | "instructions" | "beam" | "termbase" | "glossary" | "memory"
  >
>;

/** Only the engine's host may name a path. */
export interface ReviewApi extends ApiOf<typeof REVIEW_REQUESTS, Results> {
  open(parameters: Opening & { source: DocumentLocation; paused?: boolean; job?: JobOptions }): Promise<Opened>;
}

export type ReviewEvent =
  | { type: "adding"; progress: AddProgress }
  /** Another window may still have it open. */
  | { type: "closed"; document: string }
  | { type: "run"; document: string; state: RunState }
  | { type: "pages"; document: string; run: string; pages: PageState[] };
