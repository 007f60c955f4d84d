import * as z from "zod";
import type { BatchEvent } from "./batch.ts";
import type { CommandName } from "./commands.ts";
import type { ErrorData } from "./errors.ts";
import { BILINGUAL_WAYS } from "./options.ts";
import type { ProjectResults } from "./project-api.ts";
import { DEFAULT_PROJECT, projectId } from "./projects.ts";
import {
  type ApiOf,
  type Exported,
  type Opened,
  opening,
  REVIEW_REQUESTS,
  type ReviewApi,
  type ReviewEvent,
} from "./review-api.ts";
import { digest, name, settings, text, upload } from "./work.ts";

/** A file or folder that the user has chosen. The window never sees or sends a path, only this. */
export interface Grant {
  grant: string;
  name: string;
}

const HOST_REQUESTS = {
  start: z.object({}),
  enable: z.object({ commands: z.array(name) }),
  choose: z.object({ what: z.enum(["document", "folder"]) }),
  open: z.object({
    source: z.union([z.object({ grant: name }), z.object({ document: digest }), z.object({ result: text }), upload]),
    ...opening,
  }),
  report: REVIEW_REQUESTS.report,
  export: REVIEW_REQUESTS.export,
  /** For a file that the window has in hand. */
  save: upload.extend({ isPrivate: z.boolean().optional() }),
  exportEntries: REVIEW_REQUESTS.exportEntries,
  exportProject: REVIEW_REQUESTS.exportProject,
  startBatch: z.object({
    input: name,
    /** By default, a folder beside the input. */
    output: name.optional(),
    references: name.optional(),
    settings,
    project: projectId.default(DEFAULT_PROJECT),
    bilingual: z.enum(BILINGUAL_WAYS).optional(),
    password: text.optional(),
    watch: z.boolean(),
  }),
  addModelFolder: z.object({ folder: name }),
  stopBatch: z.object({}),
};

/** Every request of the window is checked against its schema before anything else sees it. */
export const WINDOW_REQUESTS = { ...REVIEW_REQUESTS, ...HOST_REQUESTS };

export interface Start {
  /** Whether there are native dialogs and menus. */
  desktop: boolean;
  /** What the app was started with. */
  document?: Grant;
  folder?: Grant;
  /** What has happened so far in the latest batch. */
  batch: WindowEvent[];
}

/** Without bytes once they have been saved; null if the user thought better of it. */
export type Saved<File> = (Omit<File, "bytes"> & { bytes?: Uint8Array }) | null;

export type HostApi = ApiOf<
  typeof HOST_REQUESTS,
  {
    start: Start;
    choose: Grant | null;
    open: Opened;
    /** Its address. */
    report: string;
    export: Saved<Exported>;
    save: Saved<{ name: string }>;
    exportEntries: Saved<ProjectResults["exportEntries"]>;
    exportProject: Saved<ProjectResults["exportProject"]>;
  }
>;

export type WindowApi = HostApi & Omit<ReviewApi, keyof HostApi>;

/** Of a batch's result that is open in review: whether its file in the output folder lacks corrections, and why. */
export interface OutputState {
  isBehind: boolean;
  error?: ErrorData;
}

export type WindowEvent =
  | ReviewEvent
  /** The engine is a new one, or the window may have missed events: it must ask for its document again. */
  | { type: "restarted" | "connected" }
  | { type: "output"; document: string; state: OutputState }
  | { type: "command"; name: CommandName }
  | { type: "open"; document: Grant }
  | { type: "folder"; folder: Grant }
  | { type: "batch"; event: BatchEvent | { type: "started"; output: string } | { type: "ended"; error?: ErrorData } };

/** What the desktop app's preload script gives the window, as `window.interline`. */
export interface Bridge {
  /** For a file or folder that was dropped on the window. */
  grant(file: unknown): Promise<(Grant & { folder: boolean }) | null>;
}
