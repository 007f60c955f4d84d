import type { Markup } from "./markup.ts";

/** Stands for a fixed item, such as a formula or a field, in a text without tags. */
export const ATOM = "\ufffc";

/** What a segment is in its document. Furniture is running heads and feet; metadata is bookmarks, titles and the like. */
export type Role = "text" | "heading" | "item" | "cell" | "label" | "caption" | "note" | "furniture" | "metadata";

/** What surrounds a segment, as plain text. It helps to translate the segment, and is never translated with it. */
export interface Context {
  title?: string;
  before?: string;
  after?: string;
  /** The blocks of its page, which tell what the document is about. */
  page?: readonly string[];
  /** A cell's headers. A form's value has its label as the row's header. */
  rowHeader?: string;
  columnHeader?: string;
  /** Its words that are surnames elsewhere in the document. */
  names?: string[];
  /** The list marker of the paragraph that the segment begins. */
  marker?: string;
}

/** What comes with text that was read from pixels. */
export interface Scanned {
  /** Whether the reader was unsure of it. */
  doubtful: boolean;
  /** The reader's features behind each character of the source, in which a fixed item counts as one. */
  features?(): Promise<(Float32Array | undefined)[]>;
}

/** A sentence, a heading or a cell. It knows neither the format that it came from nor the engine that it goes to. */
export interface Segment {
  /** Its first block's id and where it starts in that block's text. */
  id: string;
  source: Markup;
  /** By tag: what a fixed item reads, or the name of a style. */
  labels: Record<number, string>;
  role: Role;
  context: Context;
  scanned?: Scanned;
}

/** A range of a block's text. A block is a paragraph or a cell, or the share of one that lies in one column. */
export interface Part {
  block: string;
  start: number;
  end: number;
}

/** The id of a block, and so of a segment, begins with the number of its page. */
export function pageOfBlock(id: string): number {
  return Number.parseInt(id, 10);
}
