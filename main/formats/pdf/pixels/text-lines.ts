import { type Box, grow, heightOf, overlapY, union, widthOf } from "../../../../shared/geometry.ts";
import { Grid } from "../../../support/grid.ts";
import { best, last, median, quantile, sum } from "../../../support/lists.ts";
import { type Blob, blobOf } from "./blobs.ts";
import { hasStrokes } from "./letter-size.ts";
import { learnFromLongLines } from "./short-lines.ts";

/** Blobs that stand in a row, in a raster where text runs left to right. */
export interface TextLine extends Box {
  blobs: Blob[];
  /** The baseline's row at the line's middle, and its slope. */
  baseline: number;
  slope: number;
  /** On a curved page: how far below its baseline the line really lies at a column. */
  bend?: (x: number) => number;
  /** The font size that the height of its tall letters suggests. */
  size: number;
  /** How far its usual letter rises, which in running text is the height of an x. */
  rise: number;
}

/** Ascenders and capitals reach about this share of the font size. */
const TALL = 0.71;
/** The least area of a typewriter's full stop, in square ems. */
const STOP = 0.015;
const middleY = (box: Box): number => (box.top + box.bottom) / 2;

function rowInk(blob: Blob): number[] {
  const rows = Array<number>(heightOf(blob)).fill(0);
  for (let at = 0; at < blob.runs.length; at += 3)
    rows[blob.runs[at] - blob.top] += blob.runs[at + 2] - blob.runs[at + 1];
  return rows;
}

/** Cuts a blob in which a descender has run into the line below, at its waist between its neighbours' two lines. */
function parted(blob: Blob, grid: Grid<Blob>, size: number): Blob[] {
  const height = heightOf(blob);
  if (height < 1.9 * size || height > 9 * size) return [blob];
  const beside = grid
    .near(grow(blob, 3 * size, 0))
    .filter(
      (other) =>
        heightOf(other) < 0.62 * height &&
        heightOf(other) > Math.max(0.6 * size, 0.14 * height) &&
        overlapY(other, blob) > 0.6 * heightOf(other),
    );
  const upper = best(beside, (other) => -other.bottom);
  const lower = best(beside, (other) => other.top);
  if (!upper || !lower || lower.top < upper.bottom - 0.1 * size) return [blob];
  const rows = rowInk(blob);
  const below =
    best(
      beside.filter((other) => other.top >= upper.bottom - 0.1 * size),
      (other) => -middleY(other),
    ) ?? lower;
  const from = middleY(upper) - blob.top;
  const to = middleY(below) - blob.top;
  const cut = best(
    rows.keys().filter((row) => row > from && row < to),
    (row) => -rows[row] - (0.15 * size * Math.abs(2 * row - from - to)) / (to - from),
  );
  if (cut === undefined || cut < 1 || rows[cut] > 0.5 * Math.max(...rows) || rows[cut] > size) return [blob];
  const seam = blob.runs.findIndex((value, at) => at % 3 === 0 && value >= blob.top + cut);
  return [blobOf(blob.runs.subarray(0, seam)), ...parted(blobOf(blob.runs.subarray(seam)), grid, size)];
}

interface Chain {
  blobs: Blob[];
  right: number;
  middle: number;
  height: number;
}

/** Sweeps from left to right, giving each blob to the chain whose recent letters it stands level with. */
function chainsOf(letters: Blob[]): Blob[][] {
  const all: Chain[] = [];
  let open: Chain[] = [];
  for (const [index, blob] of letters.toSorted((a, b) => a.left - b.left).entries()) {
    if (index % 32 === 0) open = open.filter(({ right, height }) => blob.left - right < 3 * height);
    const height = heightOf(blob);
    const middle = middleY(blob);
    let chain: Chain | undefined;
    let nearest = Number.POSITIVE_INFINITY;
    for (const other of open) {
      const tall = Math.max(height, other.height);
      const off = Math.abs(middle - other.middle);
      const gap = blob.left - other.right;
      if (off > 0.46 * tall || gap > 1.3 * tall || tall > 2.6 * Math.min(height, other.height)) continue;
      const distance = (2 * off + Math.max(0, gap)) / tall;
      if (distance >= nearest) continue;
      chain = other;
      nearest = distance;
    }
    if (!chain) {
      chain = { blobs: [], right: blob.right, middle, height };
      all.push(chain);
      open.push(chain);
    }
    chain.blobs.push(blob);
    // The chain follows its letters slowly, so that one tall or low one does not lead it off the line.
    const pull = 1 / Math.min(chain.blobs.length, 5);
    chain.right = Math.max(chain.right, blob.right);
    chain.middle += pull * (middle - chain.middle) * Math.min(1, (chain.height / height) ** 2);
    chain.height += pull * (Math.min(height, 1.5 * chain.height) - chain.height);
  }
  return all.map(({ blobs }) => blobs);
}

function slopeOf(blobs: Blob[], height: number): number {
  if (widthOf(union(blobs)) < 10 * height) return 0;
  const half = blobs.length >> 1;
  const slopes = blobs
    .slice(0, half)
    .map((blob, index) => (blobs[index + half].bottom - blob.bottom) / (blobs[index + half].left - blob.left || 1));
  return half >= 5 ? median(slopes) : 0;
}

/** The baseline is where the ink of the rows falls off most steeply in the lower part of the line. */
function measure(blobs: Blob[]): TextLine {
  const box = union(blobs);
  const slope = slopeOf(blobs, median(blobs.map(heightOf)));
  const middle = (box.left + box.right) / 2;
  const margin = Math.ceil((Math.abs(slope) * widthOf(box)) / 2) + 2;
  const rows = new Float32Array(heightOf(box) + 2 * margin);
  for (const { runs } of blobs) {
    for (let at = 0; at < runs.length; at += 3)
      rows[Math.round(runs[at] - box.top + margin - slope * (runs[at + 1] - middle))] += runs[at + 2] - runs[at + 1];
  }
  const total = sum(rows);
  let above = 0;
  let base = rows.length - margin;
  let steepest = 0;
  for (let row = 1; row + 1 < rows.length; row++) {
    above += rows[row - 1];
    const fall = rows[row - 1] + (rows[row - 2] ?? 0) - rows[row] - rows[row + 1];
    if (above > 0.6 * total && fall > steepest) {
      base = row;
      steepest = fall;
    }
  }
  const baseline = base + box.top - margin;
  const rises = blobs.map((blob) => baseline + slope * ((blob.left + blob.right) / 2 - middle) - blob.top);
  const size = Math.max(4, quantile(rises, 0.91)) / TALL;
  return { ...box, blobs, baseline, slope, size, rise: quantile(rises, 0.4) };
}

export const baselineAt = (line: TextLine, x: number): number =>
  line.baseline + line.slope * (x - (line.left + line.right) / 2);

/** A stop or a comma that stands on a line between two columns. French typists leave a space before it. */
function stopsBetween(left: number, right: number, line: TextLine, marks: Grid<Blob>): Blob[] {
  const { size } = line;
  const baseline = baselineAt(line, left);
  return marks
    .near({ left, right, top: baseline - 0.15 * size, bottom: baseline })
    .filter(
      (mark) =>
        mark.left >= left &&
        mark.area > STOP * size * size &&
        widthOf(mark) < 0.4 * size &&
        mark.top > baseline - 0.4 * size,
    );
}

/** The widest blank between two columns of a line. A dash or a stop is no letter, but fills a gap like one. */
function blankBetween(left: number, right: number, line: TextLine, marks: Grid<Blob>): number {
  const baseline = baselineAt(line, left);
  const dashes = marks
    .near({ left, right, top: baseline - 0.45 * line.size, bottom: baseline - 0.15 * line.size })
    .filter((mark) => widthOf(mark) > 0.3 * line.size && widthOf(mark) < 1.2 * line.size);
  const stops = stopsBetween(left, right, line, marks);
  // Several are a leader, which parts a title from its page.
  const fillers = [...dashes, ...(stops.length === 1 ? stops : [])];
  return Math.min(right - left, ...fillers.map((mark) => Math.max(mark.left - left, right - mark.right)));
}

/** Joins pieces of one line across wide spaces, and takes in the marks and stray letters that lie on it. */
function merged(lines: TextLine[], marks: Grid<Blob>): TextLine[] {
  const grid = new Grid(64, lines);
  const taken = new Set<TextLine>();
  const results: TextLine[] = [];
  for (const first of lines.toSorted((a, b) => widthOf(b) * b.blobs.length - widthOf(a) * a.blobs.length)) {
    if (taken.has(first)) continue;
    taken.add(first);
    const blobs = [...first.blobs];
    const box = { ...first };
    const { size } = first;
    const belongs = (other: TextLine): boolean => {
      const drop = other.baseline - baselineAt(first, (other.left + other.right) / 2);
      const gap = Math.max(other.left - box.right, box.left - other.right);
      const start = Math.min(box.right, other.right);
      // A piece without tall letters seems smaller than it is.
      const isAlike = Math.abs(other.rise - first.rise) < 0.2 * first.rise && other.size < 1.9 * size;
      const level = Math.abs(drop) < 0.2 * size && (isAlike || (other.size < 1.6 * size && other.size > 0.55 * size));
      const widest = other.size > 1.25 * size && !isAlike ? 0.6 * size : (other.blobs.length < 4 ? 2.4 : 1.3) * size;
      const inside =
        other.top > other.baseline - drop - 1.05 * size &&
        other.bottom < other.baseline - drop + 0.38 * size &&
        other.size < 1.3 * size &&
        // Small print beside a large shape is no accent of it.
        (other.size > 0.4 * size || other.blobs.length < 3);
      return (
        !taken.has(other) &&
        (level
          ? blankBetween(start, start + gap, first, marks) < widest
          : inside && gap < 0.55 * size && (other.blobs.length < 12 || gap < 0))
      );
    };
    const neighbours = (): TextLine[] => grid.near(grow(box, 3.6 * size, 0)).filter(belongs);
    for (let more = neighbours(); more.length > 0; more = neighbours()) {
      for (const other of more) {
        taken.add(other);
        blobs.push(...other.blobs);
      }
      Object.assign(box, union([box, ...more]));
    }
    results.push(blobs.length === first.blobs.length ? first : measure(blobs.sort((a, b) => a.left - b.left)));
  }
  return results;
}

/** Punctuation, accents and the dots of leaders widen the line that they touch, one after another. */
function attachMarks(line: TextLine, marks: Grid<Blob>, taken: Set<Blob>): void {
  const { size } = line;
  const isLeaderNext = (): boolean => {
    const bottom = baselineAt(line, line.right);
    return marks.near({ left: line.right + 1, right: line.right + 4 * size, top: bottom - 2, bottom }).length >= 4;
  };
  const reach = (): Box => ({
    left: line.left - 0.5 * size,
    right: line.right + (isLeaderNext() ? 1.5 : 0.7) * size,
    top: line.top - 0.3 * size,
    bottom: line.bottom,
  });
  const middle = (line.left + line.right) / 2;
  // Among specks, a dot beyond the last letter is one more of them.
  const isAmongSpecks = (mark: Blob): boolean =>
    [-1, 1].every((side) => {
      const level = line.baseline + line.slope * (mark.left - middle) + (0.9 * side - 0.3) * size;
      return marks
        .near(grow({ ...mark, top: level, bottom: level }, 1.2 * size, 0.3 * size))
        .some((other) => other.area < 0.02 * size * size);
    });
  const onLine = (mark: Blob): boolean => {
    const drop = middleY(mark) - (line.baseline + line.slope * (mark.left - middle));
    const outside = mark.left > line.right || mark.right < line.left;
    return (
      !taken.has(mark) &&
      drop > -0.9 * size &&
      drop < 0.2 * size &&
      (!outside || (mark.area > 0.005 * size * size && !isAmongSpecks(mark)))
    );
  };
  const spacedStops = (): Blob[] =>
    line.blobs.length < 4 ? [] : stopsBetween(line.right, line.right + 1.3 * size, line, marks).filter(onLine);
  const next = (): Blob[] => [...new Set([...marks.near(reach()).filter(onLine), ...spacedStops()])];
  for (let more = next(); more.length > 0; more = next()) {
    for (const mark of more) taken.add(mark);
    line.blobs = line.blobs.concat(more);
    line.left = Math.min(line.left, ...more.map(({ left }) => left));
    line.right = Math.max(line.right, ...more.map(({ right }) => right));
  }
  line.baseline += line.slope * ((line.left + line.right) / 2 - middle);
}

/** Groups blobs into lines. `size` is the height of the page's typical letter; larger and smaller type is found too. */
export function findTextLines(blobs: Blob[], size: number): { lines: TextLine[]; pictures: Blob[] } {
  const isFlat = (blob: Blob): boolean => heightOf(blob) < 0.4 * size && widthOf(blob) > 1.5 * heightOf(blob);
  const isDot = (blob: Blob): boolean => Math.max(heightOf(blob), widthOf(blob)) < 0.6 * size && !hasStrokes(blob);
  const isSpeckled = blobs.filter(isDot).length > 0.7 * blobs.length;
  const isMark = (blob: Blob): boolean =>
    heightOf(blob) < Math.max(4, Math.min(0.5 * size, 6)) || isFlat(blob) || (isSpeckled && isDot(blob));
  const isPicture = (blob: Blob): boolean =>
    heightOf(blob) > Math.max(14 * size, 160) ||
    (heightOf(blob) > 4 * size && blob.area < 0.08 * widthOf(blob) * heightOf(blob));
  const letters = blobs.filter((blob) => !isMark(blob) && !isPicture(blob));
  const grid = new Grid(48, letters);
  const chains = chainsOf(letters.flatMap((blob) => parted(blob, grid, size)));
  // In large print, a stop is as tall as small print's letters.
  const lone = chains.flatMap((chain) => (chain.length === 1 && heightOf(chain[0]) < 0.9 * size ? chain : []));
  const marks = new Grid(48, [...blobs.filter(isMark), ...lone]);
  const lines = merged(chains.map(measure), marks);
  const plausible = lines.filter(
    (line) =>
      line.blobs.length > 1 ||
      (line.size > 0.9 * size && heightOf(line) < 8 * widthOf(line) && last(line.blobs).area > 12),
  );
  learnFromLongLines(plausible);
  const taken = new Set(plausible.flatMap((line) => line.blobs));
  for (const line of plausible.toSorted((a, b) => a.left - b.left)) attachMarks(line, marks, taken);
  return { lines: plausible.sort((a, b) => a.baseline - b.baseline), pictures: blobs.filter(isPicture) };
}
