import { type Line, textOf } from "../../shared/document.ts";
import { type Box, grow, heightOf, middleOf, overlapX, widthOf } from "../../shared/geometry.ts";
import { Grid } from "../support/grid.ts";
import { best, commonest, last, quantile, splitWhere } from "../support/lists.ts";
import { firstWord, isLeader, isMarker, leadingMarker } from "./markers.ts";
import type { Scenery } from "./scenery.ts";

export interface Paragraph {
  lines: Line[];
  /** The right edge of its column. */
  measure: number;
  listed: boolean;
}

export const SENTENCE_CLOSED = /[.!?:;]["'“”‘’«»)\]⁰¹²³⁴-⁹]*$/;
export const HYPHENATED = /\p{L}[-‐\u00ad]$/u;
const OPEN_ENDED =
  /(?:[,&/]|(?<!\p{L})(?:und|oder|de[rsnm]|die|das|für|von|mit|zu[rm]?|i[nm]|eine[rsnm]?|and|or|the|of|for|to|with|et|ou|de|du|la|les?|și))$/iu;

const IN_ADDRESS = /[/%]\S*[-/_.]$/;
const LABELLED = /^\p{Lu}[\p{L}.-]*(?: [\p{L}\d.-]+)? ?:/u;

export const proseOf = (line: Line): string => textOf(line.runs.filter(({ fixed }) => fixed !== "script"));
const hasLetters = (line: Line): boolean => line.runs.some(({ text, fixed }) => !fixed && /\p{L}\p{L}/u.test(text));
const isSeen = (line: Line): boolean => !!line.runs[0].seen;

export function sizesMatch(a: Line, b: Line): boolean {
  return Math.abs(a.size - b.size) < (isSeen(a) ? 0.17 : 0.07) * a.size;
}

function looksDiffer(a: Line, b: Line): boolean {
  const words = (line: Line) => line.runs.filter(({ text, fixed }) => !fixed && /\p{L}/u.test(text));
  const looks = (line: Line): Set<string> =>
    new Set(
      words(line).map(({ style, seen }) =>
        seen ? `${style.bold}` : `${style.bold}${style.family}${style.anchors ? "" : style.ink.fill?.values}`,
      ),
    );
  const [above, below] = [looks(a), looks(b)];
  return (
    above.size === 1 &&
    below.size > 0 &&
    above.isDisjointFrom(below) &&
    ![...words(a), ...words(b)].some(({ style }) => style.anchors)
  );
}

/** Decides which lines of one angle continue the line above them. */
class Linker {
  readonly #scenery: Scenery;
  readonly #grid: Grid<Line>;
  readonly #above = new Map<Line, Line>();
  readonly #below = new Map<Line, Line>();
  /** In ems: the page's tightest common line spacing, which is large in a double-spaced manuscript. */
  readonly #usualLeading: number;
  readonly #textRight: number;

  constructor(lines: Line[], scenery: Scenery) {
    this.#scenery = scenery;
    this.#grid = new Grid(32, lines);
    for (const line of lines) {
      const reach = { ...line, top: line.baseline - 2.9 * line.size };
      const candidates = this.#grid
        .near(reach)
        .filter(
          (other) =>
            other.baseline < line.baseline - 0.6 * line.size && overlapX(other, line) > 0 && !isMarker(other.runs),
        );
      const above = best(
        candidates,
        (other) => other.baseline - (0.3 * line.size * Math.abs(other.left - line.left)) / widthOf(scenery.page),
      );
      // A paragraph's last line can look like a marker, but has no text beside it.
      const marks =
        isMarker(line.runs) &&
        this.#grid.near({ ...grow(line, 0, -0.3 * line.size), right: line.right + 4.5 * line.size }).length > 1;
      if (!above || marks || !sizesMatch(above, line)) continue;
      const rival = this.#below.get(above);
      if (
        rival &&
        (rival.baseline - line.baseline < -0.3 * line.size ||
          (Math.abs(rival.baseline - line.baseline) <= 0.3 * line.size && rival.left < line.left))
      )
        continue;
      if (rival) this.#above.delete(rival);
      this.#above.set(line, above);
      this.#below.set(above, line);
    }
    const wrapped = [...this.#below].filter(
      ([above]) => widthOf(above) > 15 * above.size && !SENTENCE_CLOSED.test(proseOf(above)),
    );
    this.#usualLeading =
      quantile(
        wrapped.map(([above, line]) => (line.baseline - above.baseline) / line.size),
        0.4,
      ) || 1.2;
    this.#textRight = Math.max(...lines.map((line) => line.right));
  }

  below(line: Line): Line | undefined {
    return this.#below.get(line);
  }

  /** Whether a marker, in type or drawn, stands on its own to the left of a line. */
  isListed(line: Line): boolean {
    const isBullet = (shape: Box): boolean =>
      shape.right <= line.left + 1 &&
      Math.max(widthOf(shape), heightOf(shape)) < 1.3 * line.size &&
      Math.min(widthOf(shape), heightOf(shape)) > 0.15 * line.size;
    const nearest = this.#leftOf(line, 4.5);
    if (nearest && isMarker(nearest.runs)) return true;
    return this.#scenery
      .obstacles(
        grow(
          { ...line, left: Math.max(nearest?.right ?? -Infinity, line.left - 2.5 * line.size) },
          0,
          -0.25 * line.size,
        ),
      )
      .some(isBullet);
  }

  #leftOf(line: Line, ems: number): Line | undefined {
    const near = this.#grid.near({ ...line, left: line.left - ems * line.size });
    return best(
      near.filter(
        (other) => other.right <= line.left + 1 && Math.abs(other.baseline - line.baseline) < 0.5 * line.size,
      ),
      (other) => other.right,
    );
  }

  /** In a table without rules, a short entry in the column before starts a new row. A line number does not. */
  #startsRow(above: Line, line: Line): boolean {
    const [cell, cellAbove] = [line, above].map((own) => this.#leftOf(own, 10));
    if (
      !cell ||
      widthOf(cell) > 10 * line.size ||
      /^\p{Ll}{3}/u.test(proseOf(cell)) ||
      (cellAbove && HYPHENATED.test(proseOf(cellAbove)))
    )
      return false;
    const isLineNumber = /^\d{1,4}$/.test(proseOf(cell)) && widthOf(above) > 20 * line.size;
    const column = this.column(cell);
    return (
      !isLineNumber &&
      column.length > 1 &&
      column.every((other) => widthOf(other) < 11 * line.size || other.right > line.left)
    );
  }

  /** The lines stacked with this one, as far as they seem to share its column. */
  column(line: Line): Line[] {
    const lines = [line];
    for (const neighbours of [this.#above, this.#below]) {
      let [current, other] = [line, neighbours.get(line)];
      for (let steps = 0; other && steps < 8; steps++, [current, other] = [other, neighbours.get(other)]) {
        const beyond = other.right > line.right + 3 * line.size && this.#walls(line).right < other.right - line.size;
        if (beyond || this.#ruledOff(current, other)) break;
        lines.push(other);
      }
    }
    return lines;
  }

  continues(paragraph: Line[], line: Line): boolean {
    const above = last(paragraph);
    const [{ size }, end, start] = [line, proseOf(above), proseOf(line)];
    const [hyphenated, closed] = [HYPHENATED.test(end), SENTENCE_CLOSED.test(end)];
    if (
      !this.#evenlySpaced(paragraph, line) ||
      this.#ruledOff(above, line) ||
      this.isListed(line) ||
      isLeader(line) ||
      isLeader(above)
    )
      return false;
    if (!paragraph.some(hasLetters) || this.#endsInLeader(above) || !this.#linedUp(paragraph, line, closed))
      return false;
    const marker = leadingMarker(line);
    const runsOn =
      hyphenated || OPEN_ENDED.test(end) || (!closed && !marker && /^\(?\p{Ll}/u.test(start) && hasLetters(line));
    const [element, other] = [last(above.runs).element, line.runs[0].element];
    const full = this.#isFull(above, line, closed, runsOn || (element !== undefined && element === other));
    if (
      marker &&
      (marker.sure || closed || !full || (/,$|(?:und|oder|and|or)$/.test(end) && this.#startsLike(paragraph, line)))
    )
      return false;
    if ((hyphenated && /^\p{L}/u.test(start)) || (IN_ADDRESS.test(end) && /^\S*[/%_]/.test(start))) return true;
    if (
      (this.#startsRow(above, line) && !OPEN_ENDED.test(end)) ||
      (LABELLED.test(start) && (!runsOn || LABELLED.test(end)) && widthOf(above) < 25 * size)
    )
      return false;
    if (looksDiffer(above, line) && !(full && runsOn)) return false;
    if (element !== other) return full && !closed && widthOf(above) > 15 * size;
    // A displayed formula stands apart, however near its tall signs come.
    if (!hasLetters(line) && (line.left > above.left + 4 * size || line.baseline - above.baseline < 0.95 * size))
      return false;
    if (!hasLetters(line) && !line.runs[0].fixed && widthOf(above) < 15 * size) return false;
    return full || (runsOn && OPEN_ENDED.test(end) && !end.endsWith(",") && widthOf(above) > 0.6 * widthOf(line));
  }

  #startsLike([first]: Line[], line: Line): boolean {
    return !!leadingMarker(first) && Math.abs(first.left - line.left) < 0.5 * line.size;
  }

  #walls(line: Line): Box {
    return this.#scenery.walls(line, this.#grid.near({ ...line, right: this.#textRight }));
  }

  #endsInLeader(line: Line): boolean {
    return this.#grid.near({ ...line, left: line.right, right: line.right + 1.5 * line.size }).some(isLeader);
  }

  #ruledOff(a: Line, b: Line): boolean {
    const [upper, lower] = a.baseline < b.baseline ? [a, b] : [b, a];
    const gap = {
      left: Math.max(a.left, b.left),
      right: Math.min(a.right, b.right),
      top: upper.baseline,
      bottom: lower.baseline - 0.55 * lower.size,
    };
    return this.#scenery.separates(gap, upper, lower, "horizontal");
  }

  #evenlySpaced(paragraph: Line[], line: Line): boolean {
    const [above, after, { size }] = [last(paragraph), this.#below.get(line), line];
    const leading = line.baseline - above.baseline;
    const tall = [above, line].some(({ runs }) => runs.some(({ fixed }) => fixed === "formula"));
    const slack = (tall ? 0.45 : isSeen(line) ? 0.28 : 0.18) * size;
    if (paragraph.length > 1) return leading < above.baseline - paragraph[paragraph.length - 2].baseline + slack;
    if (after && leading > after.baseline - line.baseline + slack && leading > 1.3 * size) return false;
    return leading < Math.max(1.55, this.#usualLeading + 0.15) * size;
  }

  #linedUp(paragraph: Line[], line: Line, closed: boolean): boolean {
    const [above, { size }] = [last(paragraph), line];
    const shift = (line.left - above.left) / size;
    if (Math.abs(shift) < 0.6) return true;
    const centred = Math.abs(middleOf(line) - middleOf(above)) < 0.4 * size;
    const flushRight = Math.abs(line.right - above.right) < 0.3 * size;
    if (paragraph.length === 1)
      return centred || (flushRight && !closed) || (shift > -6 && shift < (closed && !leadingMarker(above) ? 0 : 12));
    // A later change of indent is a new paragraph, unless the text is flowing round something.
    return centred || (!closed && (flushRight || (shift < 0 && overlapX(above, line) > 0)));
  }

  /** Whether the line broke because the next word did not fit. */
  #isFull(above: Line, line: Line, closed: boolean, runsOn: boolean): boolean {
    const { size } = above;
    const column = this.column(above);
    const unbroken = line.runs[0].fixed ? splitWhere(line.runs, (run) => !run.fixed)[0] : firstWord(line);
    const needed = last(unbroken).right - line.left + 0.3 * size;
    const centred =
      Math.abs(middleOf(line) - middleOf(above)) < 0.4 * size && Math.abs(line.left - above.left) > 0.3 * size;
    const flushRight = line.left < above.left - 6 * size && widthOf(above) < 12 * size;
    const left = centred || flushRight ? Math.min(...column.map((other) => other.left)) : above.left;
    const fitsIn = (right: number, slack: number): boolean => right - left - widthOf(above) > needed + slack * size;
    if (fitsIn(Math.max(...column.map((other) => other.right)), runsOn ? 3 : 0.5)) return false;
    if (runsOn) return true;
    // The longest line of a list or an address is full too, so something else must show that lines wrap here.
    const wordy = (other: Line): boolean =>
      other.runs.filter(({ spaced, text, fixed }) => spaced && !fixed && /\p{L}\p{L}/u.test(text)).length >= 3;
    const peers = column.filter(
      (other) => wordy(other) && Math.abs(other.right - above.right) < Math.max(0.15 * widthOf(above), size),
    );
    const wall = Math.min(this.#scenery.walls(above).right, this.#scenery.rowEnd(above, 6 * size));
    const walled =
      wall < this.#scenery.page.right - 1 &&
      !fitsIn(wall, 1) &&
      widthOf(above) > 5 * size &&
      !/\d$/.test(proseOf(above));
    if (closed)
      return (
        peers.some((other) => other !== above && !SENTENCE_CLOSED.test(proseOf(other))) ||
        (widthOf(above) > 25 * size && !fitsIn(this.#textRight, 0) && this.#textRight > 0.8 * this.#scenery.page.right)
      );
    return (
      widthOf(above) > 20 * size ||
      walled ||
      (wordy(above) && peers.length >= 3) ||
      (centred && wordy(above) && widthOf(above) > 12 * size)
    );
  }
}

export function findParagraphs(lines: Line[], scenery: Scenery): Paragraph[] {
  const [linker, taken] = [new Linker(lines, scenery), new Set<Line>()];
  const paragraphs: Paragraph[] = [];
  for (const first of lines.toSorted((a, b) => a.baseline - b.baseline)) {
    if (taken.has(first)) continue;
    const own = [first];
    for (let line = linker.below(first); line && linker.continues(own, line); line = linker.below(line)) own.push(line);
    for (const line of own) taken.add(line);
    const rights = (own.length > 1 ? own : []).map((line) => line.right);
    const edge = commonest(linker.column(first), (line) => Math.round(line.right), widthOf);
    const measure = Math.max(first.right, ...rights);
    paragraphs.push({
      lines: own,
      measure: own.length > 1 && edge > measure + 1 && edge < measure + 4 * first.size ? edge : measure,
      listed: linker.isListed(first),
    });
  }
  return paragraphs;
}
