import { middleOf, widthOf } from "../../../../shared/geometry.ts";
import { last } from "../../../support/lists.ts";
import { type Line, textOf } from "../page.ts";
import { ABSENT, hasLetters, isFigure, isSeen, proseOf, SENTENCE_CLOSED, wordCount } from "./cues.ts";
import { leadingMarker } from "./markers.ts";
import type { Neighbours } from "./neighbours.ts";
import { cellEdge, firstWordWidth, linesToFullStop } from "./wraps.ts";

/** Pairs of lines that are plain to see, and rare among the pages that the model is fitted on. */

/** A formula that is displayed, or set off from a finished sentence, is no part of the line above. */
export function isDisplayed(above: Line, line: Line): boolean {
  const leading = (line.baseline - above.baseline) / line.size;
  const isSetOff = SENTENCE_CLOSED.test(proseOf(above)) && leading > 1.6;
  return !hasLetters(line) && (line.left > above.left + 4 * line.size || leading < 0.95 || isSetOff);
}

/** A dash or a counter may be a sentence's own, but not in two lines running. */
export function startsItem(line: Line, below: Line | undefined): boolean {
  const marker = leadingMarker(line);
  const isRepeated = !!below && Math.abs(below.left - line.left) < 0.2 * line.size && !!leadingMarker(below);
  return !!marker && (marker.sure || isRepeated);
}

/** A long line that is as long as any in its column, and breaks off before a small letter, needs no model. */
export function plainlyRunsOn(above: Line, line: Line, neighbours: Neighbours): boolean {
  const breaksOff =
    widthOf(above) > 18 * above.size && /\p{L}$/u.test(proseOf(above)) && /^\p{Ll}{2}/u.test(textOf(line.runs));
  const isFull = (): boolean => neighbours.column(above).every(({ right }) => right < above.right + 0.3 * above.size);
  return (
    breaksOff && standsUnder(line, above) && !line.runs[0].fixed && widthOf(line) > 0.9 * widthOf(above) && isFull()
  );
}

const standsUnder = (line: Line, above: Line): boolean =>
  Math.abs(line.left - above.left) < 0.2 * line.size && line.baseline - above.baseline < 1.35 * line.size;

/** Whether a line fills a ruled cell and breaks off after a small word. */
export function overrunsCell(above: Line, line: Line, neighbours: Neighbours): boolean {
  if (wordCount(above) < 3 || !/ \p{Ll}+$/u.test(proseOf(above)) || !neighbours.areRuledIn(above, line)) return false;
  return standsUnder(line, above) && above.right + firstWordWidth(line) > cellEdge(above, neighbours);
}

/** Centred lines, as in a speech bubble, are broken to make a shape and show nothing by their lengths. */
export function isCentredSentence(above: Line, line: Line, neighbours: Neighbours): boolean {
  const isCentred =
    Math.abs(middleOf(above) - middleOf(line)) < 0.4 * line.size &&
    (isSeen(line) || Math.abs(above.left - line.left) > 0.1 * line.size);
  const isAlike = isSeen(line) || last(above.runs).style.bold === line.runs[0].style.bold;
  const staysInCase = /^\p{Ll}/u.test(proseOf(line)) || !/\p{Ll}/u.test(proseOf(above) + proseOf(line));
  const isOpen =
    hasLetters(above) && !SENTENCE_CLOSED.test(proseOf(above)) && line.baseline - above.baseline < 1.5 * line.size;
  return isCentred && isAlike && staysInCase && isOpen && linesToFullStop(line, neighbours) !== ABSENT;
}

/** On a menu or a bill, the price may stand on an entry's last line, which then has room to spare. */
export function endsInPrice(paragraph: Line[], line: Line, neighbours: Neighbours): boolean {
  const above = last(paragraph);
  const hasRoom = paragraph.some(({ right }) => right > above.right + firstWordWidth(line) + 0.3 * line.size);
  const after = hasRoom ? neighbours.after(above, 30) : undefined;
  return !!after && isFigure(after) && /\d[.,][\d-]|\p{Sc}/u.test(proseOf(after));
}
