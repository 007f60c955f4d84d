import { last, splitWhere } from "../../../support/lists.ts";
import { RIGHT_TO_LEFT } from "../../../support/scripts.ts";
import type { Glyph } from "../fonts/face.ts";
import type { Placed } from "../typeset/setting.ts";

/**
 * A line is drawn a stretch at a time in reading order, and each stretch from left to right. That is how pdf.js gets
 * the reading order back, since it reverses each stretch and keeps their order; Poppler goes by places alone.
 */
export interface Stretch {
  placed: Placed[];
  /** The piece whose face and style it has. */
  lead: Placed;
  /** In a right-to-left line, the left-to-right text that it comes after. */
  after?: Placed;
}

interface PlacedGlyph {
  glyph: Glyph;
  left: number;
}

const isSpace = ({ piece }: Placed): boolean => piece.text === " ";
const leadOf = (stretch: Placed[]): Placed => stretch.find((placed) => !isSpace(placed)) ?? stretch[0];

function standsApart(placed: Placed, stretch: Placed[]): boolean {
  const { piece } = placed;
  const lead = leadOf(stretch);
  const other = lead.piece;
  if (piece.atom || other.atom || piece.level !== other.level) return true;
  if ((isSpace(placed) || isSpace(lead)) && !piece.style.rule && !other.style.rule) return false;
  return piece.style !== other.style || piece.face !== other.face;
}

export function stretchesOf(line: Placed[]): Stretch[] {
  return splitWhere(line, standsApart).map((placed, index, all) => {
    const before = all[index - 1]?.at(-1);
    return {
      placed,
      lead: leadOf(placed),
      after: before?.piece.level === placed[0].piece.level + 1 ? before : undefined,
    };
  });
}

/**
 * Poppler takes the spaces and punctuation after a Latin word, a figure or a sign of figures for part of it, and
 * copies them out on its wrong side, unless this mark comes first. pdf.js leaves the mark out.
 */
const RIGHT_TO_LEFT_MARK = "\u200f";
const NUMERIC = /^[.,:/،+\-%٪#°\p{Sc}]/u;

/** The glyphs of a stretch in the order to draw them. `em` is the width of its em on the page. */
export function glyphsOf({ placed, lead, after }: Stretch, em: number): PlacedGlyph[] {
  const { face, level } = lead.piece;
  const glyphs = (level % 2 === 1 ? placed.toReversed() : placed).flatMap(({ piece, left, tracking = 0 }) =>
    (piece.face === face ? piece.shaped : face.shape(piece.text)).glyphs.map(({ glyph, x }, index) => ({
      glyph,
      left: left + x * em + index * tracking,
    })),
  );
  // The blank half of a full-width mark that ends a line would close the gap to the next column, for Poppler.
  const end = glyphs.at(-1);
  if (end?.glyph.width === 1 && level === 0 && end.left + 0.7 * em > last(placed).right)
    end.glyph = face.glyph(end.glyph.parts, end.glyph.text, 0.5);
  if (level % 2 === 0 || glyphs.length === 0) return glyphs;
  // With no letter to show its direction, pdf.js leaves a stretch in the order that it is drawn in.
  const hasLetters = glyphs.some(({ glyph }) => RIGHT_TO_LEFT.test(glyph.text));
  if (!hasLetters) glyphs.reverse();
  // It also drops a glyph that is only a space, unless that lies between two others.
  for (const one of hasLetters ? [glyphs[0], last(glyphs)] : glyphs)
    if (one.glyph.text === " ") one.glyph = face.glyph([], ` ${RIGHT_TO_LEFT_MARK}`, one.glyph.width);
  const mark = (left: number): PlacedGlyph => ({
    glyph: face.glyph([], RIGHT_TO_LEFT_MARK, 0),
    left: left - 0.02 * em,
  });
  const marked = glyphs.flatMap((one) => (NUMERIC.test(one.glyph.text) ? [mark(one.left), one] : one));
  return after ? [...marked, mark(placed[0].right)] : marked;
}
