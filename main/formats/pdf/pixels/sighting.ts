import {
  apply,
  type Box,
  chain,
  frame,
  type Matrix,
  type TurnedBox,
  transformBox,
} from "../../../../shared/geometry.ts";
import { last } from "../../../support/lists.ts";
import { LINE, reachOf } from "./line-image.ts";

/** A word of a line image. Columns are the line image's. */
export interface SeenWord {
  text: string;
  /** The columns at which each character starts, and the last ends. */
  edges: number[];
  confidences: number[];
  /** Mean logits of bold, italic, serif and mono. */
  styles: number[];
  /** Red, green and blue, from 0 to 1. */
  colour: number[];
}

/** The bridge mends misread words, but only blurs the others. Most misread words have a character less sure than this. */
export const PLAIN = 0.9;

export const isPlain = ({ confidences }: SeenWord): boolean => confidences.every((confidence) => confidence >= PLAIN);

/** Where a line's ink is: a word for each column of the line image, with a bit for each row. */
export interface InkMask {
  columns: Uint32Array;
  /** From the line image to the PDF's space. */
  toPage: Matrix;
  /** For a curved line: how many rows lower each column lies on the page. */
  bend?: Float32Array;
}

export interface SeenLine extends InkMask {
  angle: number;
  words: SeenWord[];
  /** The font size, in pixels of the line image, that the heights of its letters suggest. */
  size: number;
  /** The reader's features for each character of the words, with a space between them. Empty if all are plain. */
  features: Float32Array;
}

/** What the pixels of a page, or of a part of it, hold. */
export interface Sighting {
  lines: SeenLine[];
  rules: TurnedBox[];
  /** Dark grounds with light text on them. */
  panels: TurnedBox[];
  /** Ink that is not text. */
  clutter: TurnedBox[];
  /** What looks like a line of text, but could not be read. */
  unread: TurnedBox[];
}

export const emptySighting = (): Sighting => ({ lines: [], rules: [], clutter: [], panels: [], unread: [] });

/** The box of a line image, in the PDF's space. */
export function boxOfMask({ columns, toPage, bend }: InkMask): Box {
  const reach = reachOf(bend);
  return transformBox({ left: 0, top: -reach, right: columns.length, bottom: LINE.height + reach }, toPage);
}

/** The box of a line's words in the frame of its angle, as if it ran level there. */
export function boxOfLine({ words, toPage, angle }: SeenLine): TurnedBox {
  const toFrame = chain(toPage, frame(angle));
  const [left, right] = [words[0].edges[0], last(last(words).edges)].map((edge) => apply(toFrame, edge, LINE.baseline));
  const baseline = (left[1] + right[1]) / 2;
  const size = LINE.size * Math.hypot(toPage[2], toPage[3]);
  return { left: left[0], right: right[0], top: baseline - 0.75 * size, bottom: baseline + 0.22 * size, angle };
}
