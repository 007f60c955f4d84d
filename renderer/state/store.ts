import { create } from "zustand";
import type { TurnedBox } from "../../shared/geometry.ts";
import { DEFAULT_PROJECT, type ProjectSummary } from "../../shared/projects.ts";
import type { Entry, PageState, Recent } from "../../shared/review.ts";
import type { DocumentState, RunState } from "../../shared/review-api.ts";
import type { Grant, OutputState } from "../../shared/window-api.ts";
import type { Preferences } from "../../shared/work.ts";
import { explain } from "../explain.ts";

export const LIST_KINDS = ["page", "flagged", "worst", "comments", "found"] as const;

export interface List {
  kind: (typeof LIST_KINDS)[number];
  /** What is searched for. */
  pattern?: RegExp;
}

/** A segment, and the page whose state it is read from. */
export interface Spot {
  id: string;
  page: number;
}

export const LIBRARY_TABS = ["terms", "units", "history"] as const;
export type LibraryTab = (typeof LIBRARY_TABS)[number];

export type DialogState =
  | {
      kind:
        | "shortcuts"
        | "newProject"
        | "align"
        | "analyse"
        | "recurringTerms"
        | "split"
        | "report"
        | "models"
        | "settings";
    }
  | { kind: "glossary"; tab?: LibraryTab }
  | { kind: "projects"; project?: string }
  | { kind: "password"; name: string; wrong: boolean; submit(password: string): void }
  | { kind: "term"; source: string; target: string }
  | { kind: "concordance"; query: string }
  | { kind: "spelling"; word: string }
  | { kind: "ask"; title: string; text: string; yes: string; grave?: boolean; act(): void };

export interface Toast {
  id: number;
  text: string;
  grave?: boolean;
  offer?: { label: string; act(): void };
}

export interface State {
  desktop: boolean;
  connected: boolean;
  recents: Recent[];
  /** Of the documents that can be opened, without the dot. */
  endings: string[];
  projects: ProjectSummary[];
  preferences: Preferences;
  screen: "home" | "batch";
  folder?: Grant;
  dialog?: DialogState;
  toasts: Toast[];
  /** What a slow request is doing. */
  busy?: string;

  document?: DocumentState;
  run?: RunState;
  /** By page number less one. */
  pages: (PageState | undefined)[];
  page: number;
  selected?: string;
  /** Count the requests to bring the current segment, and the top of the current page, into view. */
  reveals: number;
  jumps: number;
  list: List;
  /** Whether the text in view is about to be replaced. */
  isReshaping: boolean;
  /** Text that the engine has not stored yet, by field and segment. */
  typed: Record<string, string>;
  /** Why it could not be stored. */
  unsaved?: string;
  /** For a result of a batch. */
  output?: OutputState;
  history: { undo: number; redo: number };
  /** Whether a translated page has been painted yet. What can wait does, until then. */
  painted: boolean;
  /** Times the width of a pane. */
  zoom: number;
  /** A box being drawn: for a block's translation, or else around a missed region. */
  boxing?: { page: number; box: TurnedBox; block?: string; resized?: boolean };
  alternatives?: { segment: string; source: string; targets?: string[] };
  /** Counts changes to the glossary and memory. */
  library: number;
}

export const NO_DOCUMENT = {
  document: undefined,
  run: undefined,
  output: undefined,
  pages: [],
  page: 1,
  painted: false,
  selected: undefined,
  list: { kind: "page" },
  boxing: undefined,
  alternatives: undefined,
} satisfies Partial<State>;

export const useStore = create<State>(() => ({
  ...NO_DOCUMENT,
  desktop: false,
  connected: true,
  recents: [],
  endings: [],
  projects: [],
  preferences: {},
  screen: "home",
  toasts: [],
  reveals: 0,
  jumps: 0,
  isReshaping: false,
  typed: {},
  history: { undo: 0, redo: 0 },
  zoom: 1,
  library: 0,
}));

export const { getState: get, setState: set } = useStore;

export const entryAt = ({ pages }: Pick<State, "pages">, { id, page }: Spot): Entry | undefined =>
  pages[page - 1]?.entries.find((entry) => entry.id === id);

export const currentEntry = (state: State): Entry | undefined =>
  state.selected === undefined ? undefined : entryAt(state, { id: state.selected, page: state.page });

/** The open document's project, or else the one that the user has chosen. */
export const currentProject = ({ document, projects, preferences }: State): string =>
  document?.project.id ?? projects.find(({ id }) => id === preferences.project)?.id ?? DEFAULT_PROJECT;

/** Whether the user has a translation to look at. A document whose text flows has no page to paint. */
export const isInView = ({ document, painted, pages, page }: State): boolean =>
  document?.printed ? painted : !!pages[page - 1];

/** What every request about the open document starts with. */
export const here = (): { document: string } => ({ document: get().document?.id ?? "" });

export const libraryChanged = (): void => set(({ library }) => ({ library: library + 1 }));

const TOAST_MS = 6000;
let toasts = 0;

export function dismiss(id: number): void {
  set((state) => ({ toasts: state.toasts.filter((toast) => toast.id !== id) }));
}

/** A grave one stays until it is dismissed, or another document is opened. */
export function notify(text: string, options: Pick<Toast, "grave" | "offer"> = {}): undefined {
  const toast = { id: ++toasts, text, ...options };
  set((state) => ({ toasts: [...state.toasts.filter((other) => other.text !== text).slice(-2), toast] }));
  if (!toast.grave) setTimeout(() => dismiss(toast.id), toast.offer ? 2 * TOAST_MS : TOAST_MS);
}

export const complain = (error: unknown): undefined => notify(explain(error), { grave: true });

/** Says what is going on while a slow request runs, and why if it fails. */
export async function whileBusy<T>(busy: string, work: () => Promise<T>): Promise<T | undefined> {
  set({ busy });
  return work()
    .catch(complain)
    .finally(() => set({ busy: undefined }));
}
