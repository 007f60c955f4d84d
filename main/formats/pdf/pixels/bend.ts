import { heightOf, middleOf } from "../../../../shared/geometry.ts";
import { clamp, last, median, range, sum } from "../../../support/lists.ts";
import { type Blob, moved } from "./blobs.ts";
import { findTextLines, type TextLine } from "./text-lines.ts";

/** How far the paper has carried a point below where it would lie on a flat page. */
type Sag = (x: number, y: number) => number;

interface Lean {
  x: number;
  y: number;
  slope: number;
}

/** In letters: how many vote on the baseline at one place, and how far apart those places are. */
const VOTERS = 5;
const STRIDE = 2;
const FEWEST_LINES = 4;
const MOST_LINES = 80;
/** In heights of a letter: the width of a strip of the page, and the least curve that is worth undoing. */
const STRIP = 7;
const SLIGHT = 0.3;
/** Lines can fan out this many times as far as they can curve before they are lost. */
const FAN = 6;

/** The slope of a line's baseline at places along it. */
function leansOf({ blobs: all, baseline, size }: TextLine): Lean[] {
  const letters = all.filter((blob) => heightOf(blob) > 0.4 * size).sort((a, b) => a.left - b.left);
  const feet = range(Math.max(0, Math.floor((letters.length - VOTERS) / STRIDE) + 1)).map((place) => {
    const group = letters.slice(place * STRIDE, place * STRIDE + VOTERS);
    return { x: median(group.map(middleOf)), y: median(group.map(({ bottom }) => bottom)) };
  });
  return feet.slice(2).map((foot, at) => ({
    x: (foot.x + feet[at].x) / 2,
    y: baseline,
    slope: (foot.y - feet[at].y) / Math.max(size, foot.x - feet[at].x),
  }));
}

/** A strip's slope at the height `level`, and how that changes down the page. Descenders and formulas are outliers. */
function fitted(leans: Lean[], level: number, spread: number): [slope: number, change: number] {
  const usual = median(leans.map(({ slope }) => slope));
  const slopes = leans.map(({ slope }) =>
    clamp(slope, usual - 0.03 - Math.abs(usual) / 2, usual + 0.03 + Math.abs(usual) / 2),
  );
  const [slope, y] = [slopes, leans.map((lean) => lean.y)].map((values) => sum(values) / leans.length);
  const change =
    sum(leans.map((lean, at) => (lean.y - y) * (slopes[at] - slope))) /
    (sum(leans.map((lean) => (lean.y - y) ** 2)) + 3 * spread ** 2);
  return [slope + change * (level - y), change];
}

/** Adds up the slopes of the lines, strip by strip. Missing where that gives a straight course. */
function sagOf(lines: TextLine[], size: number, least: number): Sag | undefined {
  const long = lines.filter(({ blobs }) => blobs.length >= VOTERS + 2 * STRIDE);
  if (long.length < FEWEST_LINES) return undefined;
  const leans = long.filter((_, at) => at % Math.ceil(long.length / MOST_LINES) === 0).flatMap(leansOf);
  const level = median(leans.map(({ y }) => y));
  const spread = (last(long).baseline - long[0].baseline) / 3 + size;
  const strips = [...Map.groupBy(leans, ({ x }) => Math.floor(x / (STRIP * size))).values()]
    .filter(({ length }) => length >= FEWEST_LINES)
    .map((own) => ({ x: median(own.map(({ x }) => x)), lean: fitted(own, level, spread), sag: [0, 0] }))
    .sort((a, b) => a.x - b.x);
  if (strips.length < 4) return undefined;
  for (const [at, strip] of strips.slice(1).entries())
    strip.sag = strips[at].sag.map(
      (sag, part) => sag + ((strip.x - strips[at].x) * (strip.lean[part] + strips[at].lean[part])) / 2,
    );
  const first = strips[0];
  const end = last(strips);
  const offChord = strips.map(({ x, sag }) => Math.abs(sag[0] - (end.sag[0] * (x - first.x)) / (end.x - first.x)));
  // In a photo taken from one side, lines are straight but fan out.
  const fan = Math.abs(end.sag[1]) * spread;
  if (Math.max(...offChord, fan / FAN) < least * size) return undefined;
  const centre = [0, 1].map((part) => median(strips.map(({ sag }) => sag[part])));
  return (x, y) => {
    const index = Math.max(
      0,
      strips.findLastIndex((strip) => strip.x <= x),
    );
    const from = strips[index];
    const to = x < first.x ? undefined : strips[index + 1];
    const run = clamp(x - from.x, -3 * STRIP * size, to ? Infinity : 3 * STRIP * size);
    const [sag, change] = from.sag.map((start, part) => {
      const turn = to ? (to.lean[part] - from.lean[part]) / (to.x - from.x) : 0;
      return start - centre[part] + run * (from.lean[part] + (turn * run) / 2);
    });
    return sag + change * (y - level);
  };
}

function unevenness(lines: TextLine[]): number {
  const leans = lines.flatMap(leansOf);
  return sum(leans.map(({ slope }) => Math.min(0.1, Math.abs(slope)))) / leans.length;
}

function lifted(blobs: Blob[], sag: Sag): Blob[] {
  return blobs.map((blob) => moved(blob, 0, -Math.round(sag(middleOf(blob), blob.bottom))));
}

/** Finds lines as they would run if the page lay flat, where it curves as near a book's spine. */
export function findFlattenedLines(blobs: Blob[], size: number): ReturnType<typeof findTextLines> {
  const found = findTextLines(blobs, size);
  const rough = sagOf(found.lines, size, SLIGHT);
  if (!rough) return found;
  // At first lines break where the curve is steepest, and say nothing of it there.
  const rest = sagOf(findTextLines(lifted(blobs, rough), size).lines, size, 0);
  const sag: Sag = (x, y) => rough(x, y) + (rest?.(x, y) ?? 0);
  const flat = findTextLines(lifted(blobs, sag), size).lines;
  if (unevenness(flat) > 0.85 * unevenness(found.lines)) return found;
  const lines = flat.map((line) => ({
    ...line,
    bend: (x: number) => sag(x, line.baseline + sag(x, line.baseline)),
  }));
  return { lines, pictures: found.pictures };
}
