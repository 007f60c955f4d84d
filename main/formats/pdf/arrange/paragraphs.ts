import { widthOf } from "../../../../shared/geometry.ts";
import { commonest, last } from "../../../support/lists.ts";
import type { Block, Line } from "../page.ts";
import { hasLetters, proseOf } from "./cues.ts";
import type { Judge } from "./judge.ts";
import { isLeader, leadingMarker } from "./markers.ts";
import { Neighbours } from "./neighbours.ts";
import type { Scenery } from "./scenery.ts";
import { firstWordWidth, wrapFeatures } from "./wraps.ts";

export type Paragraph = Pick<Block, "lines" | "role" | "measure" | "marker">;

/** A wrong join here would part a figure from its label: lone words in like rows, or a short line with its price. */
function endsRow(paragraph: Line[], line: Line, neighbours: Neighbours): boolean {
  const above = last(paragraph);
  const [[cells, figures], [cellsBelow, figuresBelow]] = [above, line].map((one) => neighbours.beside(one).slice(-2));
  const areWords = [above, line].every((one) => /^\S*[^\s-]$/.test(proseOf(one)));
  const hasRoom = paragraph.slice(-8).some(({ right }) => right > above.right + firstWordWidth(line) + line.size);
  return (areWords && figuresBelow > 0 && (figures > 0 || cells === cellsBelow)) || (hasRoom && figures > 0);
}

function continues(paragraph: Line[], line: Line, neighbours: Neighbours, judge: Judge): boolean {
  const above = last(paragraph);
  const isBareFigure = !paragraph.some(hasLetters) && !proseOf(above).endsWith(",");
  const isListed = neighbours.markerOf(line) || leadingMarker(line)?.sure;
  if (isBareFigure || isListed || isLeader(line) || neighbours.areRuledOff(above, line)) return false;
  if (endsRow(paragraph, line, neighbours)) return false;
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
