import type { ErrorData } from "./errors.ts";
import type { Flag } from "./flags.ts";
import type { Box, Matrix, TurnedBox } from "./geometry.ts";
import type { Markup } from "./markup.ts";
import type { Term } from "./resources.ts";
import type { Role } from "./segment.ts";

/** In characters, for anything that a reviewer types. */
export const LONGEST_TEXT = 20_000;

export type Status = "draft" | "memory" | "repeat" | "edited" | "confirmed" | "kept";

export interface Problem {
  check: Flag | "punctuation" | "detached";
  grade: "error" | "warning" | "note";
  text: string;
  /** The words or phrases in question, as the target and the source write them without tags. */
  words?: string[];
  sourceWords?: string[];
  /** What the glossary, or the same source elsewhere, has instead. */
  wanted?: string[];
}

/** A segment as the reviewer sees it. */
export interface Entry {
  id: string;
  /** Where it starts. */
  page: number;
  source: Markup;
  target: Markup;
  /** What each tag stands for. */
  labels: Record<number, string>;
  status: Status;
  problems: Problem[];
  /** Estimated, from 0 to 100. */
  quality: number;
  /** What the draft owes to the built-in termbase. */
  builtInTerms?: Term[];
  /** The source of the memory's unit, where that differs in figures, names, case or punctuation. */
  repairedFrom?: string;
  /** What it read before the memory or the glossary changed it, until a person has seen to it. */
  earlier?: Markup;
  /** The model that wrote a draft. */
  engine?: string;
  comment?: string;
  /** The same for text of one role and size, which tells a body's sequel from a running head or a footnote. */
  kind?: string;
  role?: Role;
  /** Whether it was settled otherwise than its repeats, which keep their wording. */
  exception?: boolean;
  /** Whether it stands in a region that the reviewer has marked. */
  inRegion?: boolean;
  fromPixels?: boolean;
  /** A figure or a mark, which is listed only when it is picked on the page. */
  minor?: boolean;
  /** A person's work on text that the page, as it is now read, does not have. */
  detached?: boolean;
}

export interface PageState {
  number: number;
  /** Grows with each state of a run, since answers and events can overtake each other. */
  version: number;
  /** Changes whenever the page has to be drawn again. */
  print: string;
  /** All that touch the page, in reading order. */
  entries: Entry[];
  approved: boolean;
  /** How many lines could not be read. */
  unread: number;
  /** Against the reference, once the report has been given one. */
  chrf?: number;
  /** Why the page stays in the original. */
  error?: ErrorData;
}

export interface Progress {
  state: "starting" | "running" | "paused" | "done" | "failed";
  secondsLeft?: number;
  /** How many drafted pages the stronger engine has yet to go over. */
  improving?: number;
  error?: ErrorData;
}

/** A page's size as shown, in points, and the way there from the PDF's space. */
export interface PageShape {
  width: number;
  height: number;
  toView: Matrix;
}

/** Where a page's segments stand, in the original and in the translation. */
export interface Marks {
  source: Record<string, TurnedBox[]>;
  target: Record<string, TurnedBox[]>;
  blocks: { id: string; box: TurnedBox; segments: string[]; resized: boolean }[];
  unread: TurnedBox[];
  regions: { key: string; box: Box }[];
}

export interface Recent {
  id: string;
  project: string;
  name: string;
  pages: number;
  opened: number;
  to: string;
}

export const isSettled = ({ status }: Pick<Entry, "status">): boolean =>
  status === "confirmed" || status === "kept" || status === "repeat";

/** Whether a person's work would be lost if the segment were translated again. */
export const isPersonal = ({ status }: Pick<Entry, "status">): boolean =>
  status === "confirmed" || status === "kept" || status === "edited";

/** Confirming a segment answers its warnings. */
export function openProblems(entry: Entry): Problem[] {
  return entry.problems.filter(({ grade }) => grade === "error" || (grade === "warning" && !isSettled(entry)));
}

export const isFlagged = (entry: Entry): boolean => openProblems(entry).length > 0;

/** The segments that count as a page's own. */
export function ownEntries({ entries, number }: PageState): Entry[] {
  return entries.filter(({ page, minor, detached }) => page === number && !minor && !detached);
}
