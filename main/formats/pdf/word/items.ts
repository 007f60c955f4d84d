import type { Box } from "../../../../shared/geometry.ts";
import type { Alignment, Structure, Style } from "../page.ts";

/** A stretch of a paragraph in one style. */
export interface Span {
  text: string;
  style: Style;
  script?: "super" | "sub";
  link?: string;
  /** What stands in its place in the Word file. */
  field?: "page" | "pages";
  footnote?: Text[];
}

/** Colours are six hexadecimal digits. Boxes are in points from the top left of the page as it is read. */
export interface Text extends Box {
  kind: "text";
  /** Its block, and the block whose last sentence it ends. */
  id?: string;
  continues?: string;
  spans: Span[];
  structure?: Structure;
  isProse: boolean;
  isFurniture: boolean;
  size: number;
  lineCount: number;
  /** From baseline to baseline. */
  pitch: number;
  firstIndent: number;
  align: Alignment;
  /** A list's bullet or number. The box includes it, and the text starts `width` further right. */
  marker?: { text: string; width: number };
  /** The dots that lead to a page number. */
  isLeader?: boolean;
  ground?: string;
}

export interface Picture extends Box {
  kind: "picture";
  bytes: Uint8Array;
  type: "png" | "jpg";
  /** The translated words in it, which follow it as text so that they can be edited. */
  labels: Text[];
}

/** A line across the page, outside any table. */
export interface Rule extends Box {
  kind: "rule";
}

export type Side = "top" | "right" | "bottom" | "left";

export interface Cell extends Box {
  row: number;
  column: number;
  rowSpan: number;
  columnSpan: number;
  items: Item[];
  borders: Side[];
  ground?: string;
}

export interface Table extends Box {
  kind: "table";
  /** The edges of its columns and rows. */
  xs: number[];
  ys: number[];
  cells: Cell[];
  hasHeader: boolean;
}

export type Item = Text | Picture | Rule | Table;

/** What a translated page holds, in no order. */
export interface Sheet {
  number: number;
  width: number;
  height: number;
  items: Item[];
  /** Text that runs at another angle than the rest. */
  turned: Text[];
  /** How far its running head and foot reach into it. */
  header?: number;
  footer?: number;
  /** A picture that lies under the page's text. */
  background?: Picture;
}

export const isText = (item: Item): item is Text => item.kind === "text";

export const wordsOf = ({ spans }: Text): string => spans.map(({ text }) => text).join("");

export function textsIn(items: Item[]): Text[] {
  return items.flatMap((item) => {
    if (item.kind === "table") return item.cells.flatMap((cell) => textsIn(cell.items));
    return item.kind === "picture" ? item.labels : item.kind === "text" ? [item] : [];
  });
}
