import { widthOf } from "../../../../shared/geometry.ts";
import { commonest, last } from "../../../support/lists.ts";
import type { Block, Line } from "../page.ts";
import { hasLetters, proseOf } from "./cues.ts";
import type { Judge } from "./judge.ts";
import { isLeader, leadingMarker } from "./markers.ts";
import { Neighbours } from "./neighbours.ts";
import type { Scenery } from "./scenery.ts";
import { wrapFeatures } from "./wraps.ts";

export type Paragraph = Pick<Block, "lines" | "role" | "measure" | "marker">;

function continues(paragraph: Line[], line: Line, neighbours: Neighbours, judge: Judge): boolean {
  const above = last(paragraph);
  const isBareFigure = !paragraph.some(hasLetters) && !proseOf(above).endsWith(",");
  const isListed = neighbours.markerOf(line) || leadingMarker(line)?.sure;
  // A lone word in a row with a figure is a cell.
  const areRows = [above, line].every((one) => one.runs.length === 1 && neighbours.beside(one).at(-1));
  if (isBareFigure || isListed || areRows || isLeader(line) || neighbours.areRuledOff(above, line)) return false;
  return judge("wrap", wrapFeatures(paragraph, line, neighbours), above, line);
}

/** Joins the lines of one angle into paragraphs, list items and cells. */
export function findParagraphs(lines: Line[], scenery: Scenery, judge: Judge): Paragraph[] {
  const neighbours = new Neighbours(lines, scenery);
  const { below, markers } = neighbours;
  const taken = new Set<Line>();
  const paragraphs: Paragraph[] = [];
  for (const first of lines.toSorted((a, b) => a.baseline - b.baseline)) {
    if (taken.has(first)) continue;
    const own = [first];
    for (let line = below.get(first); line && continues(own, line, neighbours, judge); line = below.get(line)) {
      own.push(line);
      taken.add(line);
    }
    const right = Math.max(...own.map((line) => line.right));
    const edge =
      own.length > 1 ? commonest(neighbours.column(first), (line) => Math.round(line.right), widthOf) : right;
    const measure = edge > right + 1 && edge < right + 4 * first.size ? edge : right;
    const role = markers.has(first) ? "marker" : isLeader(first) ? "leader" : "text";
    paragraphs.push({ lines: own, role, measure, marker: neighbours.markerOf(first) });
  }
  return paragraphs;
}
