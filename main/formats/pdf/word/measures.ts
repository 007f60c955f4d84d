import { remember, sum } from "../../../support/lists.ts";
import { IDEOGRAPHIC } from "../../../support/scripts.ts";
import { faceOf } from "../fonts/faces.ts";
import { widthInEms } from "../fonts/widths.ts";
import type { Style } from "../page.ts";
import type { Span, Text } from "./items.ts";

/** Fonts that come with Word. Their widths are those of our metric twins, and their lines are so many ems high. */
const FONTS = {
  serif: { name: "Times New Roman", twin: "Tinos", width: 1, lineHeight: 1.15 },
  sans: { name: "Arial", twin: "Arimo", width: 1, lineHeight: 1.15 },
  narrow: { name: "Arial Narrow", twin: "Arimo", width: 0.82, lineHeight: 1.15 },
  calibri: { name: "Calibri", twin: "Carlito", width: 1, lineHeight: 1.22 },
  mono: { name: "Courier New", twin: "Cousine", width: 1, lineHeight: 1.13 },
};

const SMALLEST_SCALE = 0.6;
const BREAKS = new RegExp(`(?<=[ -]|${IDEOGRAPHIC.source})`, "u");

export function fontOf({ family, font = "" }: Style): (typeof FONTS)[keyof typeof FONTS] {
  if (family !== "sans") return FONTS[family];
  return /Narrow|Cond/i.test(font) ? FONTS.narrow : /Calibri|Carlito/i.test(font) ? FONTS.calibri : FONTS.sans;
}

function widthOfWords(text: string, { style, script }: Span): number {
  const { twin, width } = fontOf(style);
  return widthInEms(faceOf(twin, style), text) * width * style.size * (script ? 0.65 : 1);
}

/** In points, on one line. */
export const naturalWidthOf = ({ spans, marker }: Text): number =>
  (marker?.width ?? 0) + sum(spans.map((span) => widthOfWords(span.text, span)));

const wordWidths = new WeakMap<Span[], number[]>();

const wordWidthsOf = ({ spans }: Text): number[] =>
  remember(wordWidths, spans, () =>
    spans.flatMap((span) => span.text.split(BREAKS).map((word) => widthOfWords(word, span))),
  );

/** Word would cut a word that is wider than its cell at any letter. Such a text is set smaller, within reason. */
export function withWordsWhole(text: Text, width: number): Text {
  const widest = wordWidthsOf(text).reduce((most, word) => Math.max(most, word), 0);
  const scale = (width - (text.marker?.width ?? 0)) / widest;
  if (scale >= 1 || scale < SMALLEST_SCALE) return text;
  const spans = text.spans.map((span) => ({ ...span, style: { ...span.style, size: span.style.size * scale - 0.2 } }));
  return { ...text, spans, size: text.size * scale, pitch: text.pitch * scale };
}

/** How many lines a text takes in a width. */
export function lineCountOf(text: Text, width: number): number {
  let lines = 1;
  let x = text.firstIndent;
  for (const word of wordWidthsOf(text)) {
    // A space may hang over the end of a line.
    if (x > 0 && x + word > width + 0.25 * text.size) {
      lines++;
      x = 0;
    }
    lines += Math.max(0, Math.ceil(word / Math.max(width + 0.25 * text.size, text.size)) - 1);
    x += word;
  }
  return lines;
}
