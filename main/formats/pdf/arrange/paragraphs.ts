import { middleOf, overlapX, widthOf } from "../../../../shared/geometry.ts";
import { commonest, last, splitWhere } from "../../../support/lists.ts";
import { BEYOND_EUROPE, IDEOGRAPHIC, UNSPACED } from "../../../support/scripts.ts";
import type { Line } from "../page.ts";
import {
  HYPHENATED,
  hasLetters,
  IN_ADDRESS,
  isSeen,
  isWordy,
  LABELLED,
  LONE_ADJECTIVE,
  looksDiffer,
  OPEN_ENDED,
  proseOf,
  SENTENCE_CLOSED,
} from "./cues.ts";
import { firstWord, isLeader, leadingMarker } from "./markers.ts";
import { Neighbours } from "./neighbours.ts";
import type { Scenery } from "./scenery.ts";

export interface Paragraph {
  lines: Line[];
  /** The right edge of its column. */
  measure: number;
  marker?: string;
}

/** In ems. */
const DOUBLE_SPACED = 2.45;

const areCentred = (a: Line, b: Line): boolean => Math.abs(middleOf(a) - middleOf(b)) < 0.4 * a.size;
const isClosed = (line: Line): boolean => SENTENCE_CLOSED.test(proseOf(line));

/** A long line that breaks off before a small letter goes on, even where its spacing or indent is unusual. */
const plainlyRunsOn = (above: Line, line: Line): boolean =>
  widthOf(above) > 28 * above.size &&
  /\p{L},?$/u.test(proseOf(above)) &&
  /^\p{Ll}{2,} /u.test(proseOf(line)) &&
  !line.runs[0].fixed;

function isEvenlySpaced(paragraph: Line[], line: Line, neighbours: Neighbours): boolean {
  const above = last(paragraph);
  const after = neighbours.below(line);
  const { size } = line;
  const leading = line.baseline - above.baseline;
  const tall = [above, line].some(({ runs }) => runs.some(({ fixed }) => fixed === "formula" || fixed === "script"));
  const slack =
    (tall || (paragraph.length > 1 && !isClosed(above) && !/^\p{Lu}/u.test(line.runs[0].text))
      ? 0.45
      : isSeen(line)
        ? 0.28
        : 0.18) * size;
  if (paragraph.length > 1) return leading < above.baseline - paragraph[paragraph.length - 2].baseline + slack;
  if (after && leading > after.baseline - line.baseline + slack && leading > 1.3 * size) return false;
  return leading < Math.max(plainlyRunsOn(above, line) ? DOUBLE_SPACED : 1.55, neighbours.usualLeading + 0.15) * size;
}

function isLinedUp(paragraph: Line[], line: Line): boolean {
  const above = last(paragraph);
  const { size } = line;
  const shift = (line.left - above.left) / size;
  const closed = isClosed(above);
  if (Math.abs(shift) < 0.6 || areCentred(above, line)) return true;
  if (!closed && Math.abs(line.right - above.right) < 0.3 * size) return true;
  // A first line may be indented or hang. A later change is a new paragraph, unless the text is flowing round something.
  if (paragraph.length === 1) return shift > -6 && shift < (closed && !leadingMarker(above) ? 0 : 12);
  return !closed && shift < (plainlyRunsOn(above, line) ? 4 : 0) && overlapX(above, line) > 0;
}

/** A list or an address has no full stop at its end, while a short wrapped sentence has. */
function leadsToFullStop(line: Line, neighbours: Neighbours, further = 5): boolean {
  if (isClosed(line)) return /\p{L}\p{L}[.!?]\W*$|\d[.!?]$/u.test(proseOf(line));
  const below = neighbours.below(line);
  const wraps =
    below && below.baseline - line.baseline < 1.5 * line.size && isWordy(line) && widthOf(line) > 12 * line.size;
  return !!wraps && further > 0 && leadsToFullStop(below, neighbours, further - 1);
}

/** Whether the upper line broke because the next word did not fit. `runsOn` says that the words suggest so. */
function isFull(above: Line, line: Line, runsOn: boolean, neighbours: Neighbours): boolean {
  const { size } = above;
  const { scenery, textRight } = neighbours;
  const column = neighbours.column(above);
  const unbroken = line.runs[0].fixed ? splitWhere(line.runs, (run) => !run.fixed)[0] : firstWord(line);
  // Without spaces, what did not fit is a character with its punctuation, or a short Thai word.
  const longest = IDEOGRAPHIC.test(line.runs[0].text)
    ? 2 * size
    : UNSPACED.test(line.runs[0].text)
      ? 4 * size
      : Infinity;
  const needed = Math.min(longest, Math.max(...unbroken.map(({ right }) => right)) - line.left) + 0.3 * size;
  const centred = areCentred(above, line) && Math.abs(line.left - above.left) > 0.3 * size;
  const flushRight = line.left < above.left - 6 * size && widthOf(above) < 12 * size;
  const left = centred || flushRight ? Math.min(...column.map((other) => other.left)) : above.left;
  const fitsIn = (right: number, slack: number): boolean => right - left - widthOf(above) > needed + slack * size;
  // A line of the column may stick out, and in German even a capital can go on with a sentence.
  const breaksOff = widthOf(above) > 28 * size && / \p{Ll}+$/u.test(proseOf(above));
  if (fitsIn(Math.max(...column.map((other) => other.right)), runsOn || breaksOff ? 3 : 0.5)) return false;
  if (runsOn) return true;

  // The longest line of a list or an address is full too, so something else must show that lines wrap here.
  const peers = column.filter(
    (other) => isWordy(other) && Math.abs(other.right - above.right) < Math.max(0.15 * widthOf(above), size),
  );
  if (isClosed(above)) {
    const fillsPage =
      widthOf(above) > 25 * size &&
      !fitsIn(textRight, 0) &&
      textRight > scenery.page.right - 0.2 * widthOf(scenery.page);
    return fillsPage || peers.some((other) => other !== above && !isClosed(other));
  }
  // A script without capitals cannot show that a sentence runs on.
  if (isWordy(above) && widthOf(above) > 12 * size && above.runs.some(({ text }) => BEYOND_EUROPE.test(text)))
    return true;
  const walls = scenery.walls(above);
  const wall = Math.min(walls.right, scenery.rowEnd(above, 6 * size));
  const isAttribute = LONE_ADJECTIVE.test(proseOf(above)) && /^\p{Lu}\p{Ll}/u.test(proseOf(line));
  const fillsCell =
    wall < scenery.page.right - 1 &&
    !fitsIn(wall, 1) &&
    widthOf(above) > (wall === walls.right && isAttribute ? 2 : 5) * size &&
    !/\d$/.test(proseOf(above));
  const isTitle = centred && widthOf(above) > 12 * size;
  const isCaption = widthOf(above) > 12 * size && leadsToFullStop(line, neighbours);
  return widthOf(above) > 20 * size || fillsCell || (isWordy(above) && (peers.length >= 3 || isTitle || isCaption));
}

/** What rules a line out, whatever its words say. */
function standsApart(paragraph: Line[], line: Line, neighbours: Neighbours): boolean {
  const above = last(paragraph);
  if (!paragraph.some(hasLetters) || isLeader(line) || neighbours.endsInLeader(above)) return true;
  if (!isEvenlySpaced(paragraph, line, neighbours) || !isLinedUp(paragraph, line)) return true;
  return neighbours.areRuledOff(above, line) || !!neighbours.markerOf(line);
}

function continues(paragraph: Line[], line: Line, neighbours: Neighbours): boolean {
  if (standsApart(paragraph, line, neighbours)) return false;
  const above = last(paragraph);
  const { size } = line;
  const marker = leadingMarker(line);
  const end = proseOf(above);
  const start = proseOf(line);
  const closed = isClosed(above);
  const hyphenated = HYPHENATED.test(end);
  const openEnded = OPEN_ENDED.test(end);
  const runsOn = hyphenated || openEnded || (!closed && !marker && /^\(?\p{Ll}/u.test(start) && hasLetters(line));
  const element = last(above.runs).element;
  const other = line.runs[0].element;
  const full = isFull(
    above,
    line,
    runsOn || (element !== undefined && element === other && widthOf(above) > 16 * size),
    neighbours,
  );

  const isNextItem = !!leadingMarker(paragraph[0]) && Math.abs(paragraph[0].left - line.left) < 0.5 * size;
  if (marker && (marker.sure || closed || !full || (isNextItem && /(?:,|und|oder|and|or)$/.test(end)))) return false;
  if ((hyphenated && /^\p{L}/u.test(start)) || (IN_ADDRESS.test(end) && /^\S*[/%_]/.test(start))) return true;
  const isField = LABELLED.test(start) && (!runsOn || LABELLED.test(end)) && widthOf(above) < 25 * size;
  const endsSentence =
    full && !closed && widthOf(above) > 25 * size && /\p{L}\.$/u.test(start) && (runsOn || !isWordy(line));
  if (isField || (!openEnded && !endsSentence && neighbours.startsRow(above, line, full && runsOn))) return false;
  if (
    !runsOn &&
    neighbours.headsFigures(above) &&
    (line.left < above.left + 0.3 * size || neighbours.headsFigures(line))
  )
    return false;
  if (looksDiffer(above, line) && !(full && runsOn)) return false;
  // Some files tag each line as a paragraph, so a tag's end does not part a sentence in running text.
  if (element !== other) return full && !closed && widthOf(above) > 15 * size;
  if (!hasLetters(line)) {
    const isDisplayed = line.left > above.left + 4 * size || line.baseline - above.baseline < 0.95 * size;
    const isSetOff = closed && line.baseline - above.baseline > 1.6 * size;
    if (isDisplayed || isSetOff || (!line.runs[0].fixed && widthOf(above) < 15 * size)) return false;
  }
  return full || (openEnded && !end.endsWith(",") && widthOf(above) > 0.6 * widthOf(line));
}

/** Joins the lines of one angle into paragraphs, list items and cells. */
export function findParagraphs(lines: Line[], scenery: Scenery): Paragraph[] {
  const neighbours = new Neighbours(lines, scenery);
  const taken = new Set<Line>();
  const paragraphs: Paragraph[] = [];
  for (const first of lines.toSorted((a, b) => a.baseline - b.baseline)) {
    if (taken.has(first)) continue;
    const own = [first];
    for (let line = neighbours.below(first); line && continues(own, line, neighbours); line = neighbours.below(line)) {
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
