import { widthOf } from "../../../../shared/geometry.ts";
import { commonest, last } from "../../../support/lists.ts";
import type { Line } from "../page.ts";
import { HYPHENATED, hasLetters, IN_ADDRESS, proseOf } from "./cues.ts";
import type { Judge } from "./judge.ts";
import { isLeader, leadingMarker } from "./markers.ts";
import { Neighbours } from "./neighbours.ts";
import { endsInPrice, isCentredSentence, isDisplayed, overrunsCell, plainlyRunsOn, startsItem } from "./plain-cases.ts";
import type { Scenery } from "./scenery.ts";
import { wrapFeatures } from "./wraps.ts";

export interface Paragraph {
  lines: Line[];
  /** The right edge of its column. */
  measure: number;
  marker?: string;
}

function continues(paragraph: Line[], line: Line, neighbours: Neighbours, judge: Judge): boolean {
  const above = last(paragraph);
  const isBareFigure = !paragraph.some(hasLetters) && !proseOf(above).endsWith(",");
  const isListed = !!neighbours.markerOf(line) || startsItem(line, neighbours.below(line));
  const hasLeader = isLeader(line) || neighbours.endsInLeader(above);
  if (isBareFigure || isListed || hasLeader || isDisplayed(above, line) || neighbours.areRuledOff(above, line))
    return false;
  const end = proseOf(above);
  const start = proseOf(line);
  const breaksWord =
    (HYPHENATED.test(end) && /^\p{Ll}/u.test(start)) || (IN_ADDRESS.test(end) && /^\S*[/%_]/.test(start));
  if (breaksWord) return true;
  if (overrunsCell(above, line, neighbours) || isCentredSentence(above, line, neighbours)) return !leadingMarker(line);
  if (neighbours.startsRow(above, line) || endsInPrice(paragraph, line, neighbours)) return false;
  return plainlyRunsOn(above, line, neighbours) || judge("wrap", wrapFeatures(above, line, neighbours), above, line);
}

/** Joins the lines of one angle into paragraphs, list items and cells. */
export function findParagraphs(lines: Line[], scenery: Scenery, judge: Judge): Paragraph[] {
  const neighbours = new Neighbours(lines, scenery);
  const taken = new Set<Line>();
  const paragraphs: Paragraph[] = [];
  for (const first of lines.toSorted((a, b) => a.baseline - b.baseline)) {
    if (taken.has(first)) continue;
    const own = [first];
    for (
      let line = neighbours.below(first);
      line && continues(own, line, neighbours, judge);
      line = neighbours.below(line)
    ) {
      own.push(line);
      taken.add(line);
    }
    const right = Math.max(...own.map((line) => line.right));
    const edge =
      own.length > 1 ? commonest(neighbours.column(first), (line) => Math.round(line.right), widthOf) : right;
    const measure = edge > right + 1 && edge < right + 4 * first.size ? edge : right;
    paragraphs.push({ lines: own, measure, marker: neighbours.markerOf(first) });
  }
  return paragraphs;
}
