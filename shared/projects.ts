import * as z from "zod";
import type { TagPair, Term, Unit } from "./resources.ts";
import { name, text } from "./work.ts";

/** It holds whatever was stored before there were projects, and whatever is given no other. */
export const DEFAULT_PROJECT = "default";

export const projectId = z.string().regex(/^(?:default|[0-9a-f]{16})$/);

/** The stored form of a project's settings. docs/reference/store.md describes it. */
export const projectSettings = z.object({
  name: name.trim().min(1),
  /** As `--model` takes it. */
  model: z.string().max(2000).optional(),
  formality: z.enum(["formal", "informal"]).optional(),
  instructions: text.optional(),
  /** The projects whose glossaries and memories it may read. */
  reads: z.array(projectId).default([]),
});

export type ProjectSettings = z.infer<typeof projectSettings>;

export interface ProjectSummary extends ProjectSettings {
  id: string;
  documents: number;
  /** What it holds for each pair of languages, the fullest first. */
  pairs: (TagPair & { terms: number; units: number })[];
}

/** Something that was done to a glossary or a memory, and can be undone. */
export interface LibraryChange extends TagPair {
  id: number;
  /** Milliseconds since 1970. */
  time: number;
  of: "terms" | "units";
  /** The file's name, for an import. */
  file?: string;
  /** How many entries it added, and one each of what it added and removed. */
  count: number;
  added?: Unit;
  removed?: Unit;
}

/** A stretch of a list. `found` counts all that match the search. */
export interface Listing<Item extends Term | Unit> {
  items: (Item & { /** The document or file that it came from. */ origin?: string })[];
  found: number;
}
