import type { Box, TurnedBox } from "../../../shared/geometry.ts";
import type { Context, Part, Role } from "../../../shared/segment.ts";

/** A colour. Without a space, the number of values says grey, RGB or CMYK. */
export interface Paint {
  values: number[];
  /** A colour space and a pattern of the source file, in PDF syntax. */
  space?: string;
  pattern?: string;
  /** Set when the values are not grey, RGB or CMYK. */
  special?: boolean;
  /** A spot colour at full strength, as grey, RGB or CMYK. */
  solid?: number[];
  /** Set when its first value is a lightness, from 0 to 100. */
  isLab?: boolean;
}

export interface Ink {
  /** Missing for text that is only outlined. */
  fill?: Paint;
  stroke?: { paint: Paint; width: number; cap?: number };
  opacity: number;
}

export type Family = "serif" | "sans" | "mono";

export interface Style {
  family: Family;
  /** The name of the source's font, where there was one. */
  font?: string;
  size: number;
  bold: boolean;
  light?: boolean;
  italic: boolean;
  ink: Ink;
  /** A line or a band of colour along the text: its distance below the baseline and its thickness, in ems. */
  rule?: { drop: number; thickness: number; ink: Ink };
  /** Whether a rule or an annotation strikes it out. */
  struck?: boolean;
  /** The links and highlights that lie on the text, as `page:index` of the annotation. */
  anchors?: string[];
  /** In review, the segment whose translation is set in it, so that its words can be found on the page. */
  segment?: string;
}

/** A word, a number or a mark, or the part of one that has one style, in the frame of its angle. */
export interface Run {
  text: string;
  style: Style;
  angle: number;
  left: number;
  right: number;
  baseline: number;
  /** Whether a space comes before it in its line. */
  spaced: boolean;
  /** Set for what must keep its own glyphs. */
  fixed?: "formula" | "symbol" | "code" | "script" | "object" | "struck";
  /** For a bar, a box or a blank: its part of the page, in the PDF's own space, and the annotations that go with it. */
  object?: { box: Box; annotations: number[] };
  /** From the text layer: its glyphs, and the rules that belong to it, as numbered in the page's drawing. */
  glyphs?: number[];
  shapes?: number[];
  /** From a tagged text layer: the paragraph or cell that holds it. */
  element?: number;
  /** From pixels: which of the page's line images, the row of its first character's features, and the lowest confidence. */
  seen?: { line: number; row: number; confidence: number };
}

/** What stands for an object in a text. A bar says nothing of what it hides. */
export const OBJECTS = { bar: "█", box: "☐", ticked: "☒", blank: "____" };

/** A character read with less confidence than this is doubtful. */
export const SURE = 0.6;

/** How far a line's box reaches above and below its baseline, in ems. */
export const ASCENT = 0.72;
export const DESCENT = 0.2;

export interface Line extends Box {
  runs: Run[];
  baseline: number;
  size: number;
}

export type Alignment = "left" | "centre" | "right" | "justify";

export interface Block extends TurnedBox {
  /** `page.index`, in reading order. */
  id: string;
  page: number;
  /**
   * Markers, leaders and streets are never translated; furniture (running heads, page numbers) never continues other
   * text; a quantity is a lone figure such as 3.5 that its table shows to be no section's number; an
   * inset is words that are struck out of another block.
   */
  role: "text" | "marker" | "leader" | "furniture" | "street" | "quantity" | "inset";
  lines: Line[];
  align: Alignment;
  /** The edge at which its lines wrap: the right one, or the left on a page that reads from the right. */
  measure: number;
  /** The list marker that starts it. A drawn one is a bullet. */
  marker?: string;
  /** The box that a reviewer gave its translation. */
  place?: Box;
  /** Set for a marked region in which nothing could be read. It stays as it is until text is typed for it. */
  isBlank?: boolean;
  structure?: Structure;
}

/** What a block is in its document. */
export interface Structure {
  role: Role;
  context: Context;
  /** A heading's rank on its page, or an item's depth in its list, from 1. */
  level?: number;
  /** Tables are numbered on their page. Several blocks may share a cell. */
  cell?: { table: number; row: number; column: number; isHeader: boolean };
}

/** A rule or an area. */
export interface Rule extends TurnedBox {
  /** Set when it is a shape of its own in the page's drawing, and so can move with the text. */
  shape?: { index: number; ink: Ink };
}

export interface Page {
  number: number;
  /** The crop box, in the frame of angle 0. */
  box: Box;
  blocks: Block[];
  rules: Rule[];
  /** The fills, pictures and form fields that text must stay in or out of. */
  areas: Rule[];
  /** In a scan or a figure, small boxes over the ink that is not text. */
  clutter?: TurnedBox[];
}

/** What either reader finds on a page, with runs in the order that it came upon them. */
export interface Findings extends Pick<Page, "rules" | "areas" | "clutter"> {
  runs: Run[];
}

/** Runs that move with their sentence but keep their glyphs. */
export interface Atom {
  page: number;
  runs: Run[];
  /** The baseline of the line that it came from. */
  baseline: number;
}

/** A stretch of a translation in one style, bound for one block. */
export interface Phrase {
  block: string;
  text: string;
  style: Style;
  atom?: Atom;
}

/** A segment with its translation laid onto the blocks that it came from. */
export interface PlacedSegment {
  id: string;
  parts: Part[];
  target: Phrase[];
  /** Whether the target differs from the source. */
  changed: boolean;
}

export function boxOfRun({ left, right, baseline, angle, style: { size } }: Run): TurnedBox {
  return { left, right, top: baseline - ASCENT * size, bottom: baseline + DESCENT * size, angle };
}

export function textOf(runs: readonly Run[]): string {
  return runs.map(({ text, spaced }, index) => (spaced && index > 0 ? ` ${text}` : text)).join("");
}
