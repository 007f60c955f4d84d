import { best, range } from "../../../support/lists.ts";
import type { Blob } from "./blobs.ts";

const MOST_POINTS = 6000;
/** With fewer blobs than this, as in a table of single words, the coarse search can be several degrees out. */
const SPARSE = 400;

function samplePoints(blobs: Blob[]): Float32Array {
  const step = Math.max(1, blobs.reduce((total, { area }) => total + area, 0) / MOST_POINTS);
  const points: number[] = [];
  let due = 0;
  for (const { runs } of blobs) {
    for (let at = 0; at < runs.length; at += 3) {
      // Points are scattered within their pixels, or the pixel grid itself would look like lines.
      for (due += runs[at + 1]; due < runs[at + 2]; due += step)
        points.push(Math.floor(due) + ((points.length * 0.377) % 1), runs[at] + ((points.length * 0.309) % 1));
      due -= runs[at + 2];
    }
  }
  return Float32Array.from(points);
}

/** How sharply the points fall into lines at an angle. Strips are judged apart, so that columns need not share their lines. */
function sharpness(points: Float32Array, degrees: number, bin: number, strip: number, reach: number): number {
  const cos = Math.cos((degrees * Math.PI) / 180);
  const sin = Math.sin((degrees * Math.PI) / 180);
  const bins = Math.ceil((2 * reach) / bin) + 6;
  const counts = new Int16Array(bins * (Math.ceil((2 * reach) / strip) + 1));
  let total = 0;
  for (let at = 0; at < points.length; at += 2) {
    const along = points[at] * cos + points[at + 1] * sin + reach;
    const place = ((along / strip) | 0) * bins + (((points[at + 1] * cos - points[at] * sin + reach) / bin) | 0) + 2;
    // What this point adds to the sum of squared differences between bins two apart.
    total += 2 * counts[place] - counts[place - 2] - counts[place + 2] + 1;
    counts[place]++;
  }
  return total;
}

/** The directions in which these blobs seem to form lines, likeliest first, in degrees clockwise from -90 to 90. */
export function* lineDirections(blobs: Blob[], size: number): Generator<number> {
  const points = samplePoints(blobs);
  const reach = 1.5 * points.reduce((most, value) => Math.max(most, value), 1);
  const refine = (centre: number, step: number, bin: number, strip: number, steps = 6): number =>
    best(
      range(2 * steps + 1).map((index) => centre + (index - steps) * step),
      (angle) => sharpness(points, angle, bin, strip, reach),
    ) ?? centre;
  const coarse = range(90).map((index) => ({
    angle: 2 * index - 88,
    score: sharpness(points, 2 * index - 88, size / 2, 16 * size, reach),
  }));
  const apart = (angle: number, other: number): boolean => Math.abs(((angle - other + 270) % 180) - 90) > 25;
  const bestOf = (isOpen: (angle: number) => boolean): number =>
    best(
      coarse.filter(({ angle }) => isOpen(angle)),
      ({ score }) => score,
    )?.angle ?? 0;
  const first = bestOf(() => true);
  const second = bestOf((angle) => apart(angle, first));
  // Columns of figures and bar codes line up as well as text does, and most pages lie nearly level.
  const level = bestOf((angle) => !apart(angle, 0));
  for (const angle of new Set([first, second, ...(apart(level, first) && apart(level, second) ? [level] : [])])) {
    const fine = refine(
      refine(angle, 0.3, size / 4, 40 * size, blobs.length < SPARSE ? 20 : 6),
      0.05,
      size / 8,
      80 * size,
    );
    const square = 90 * Math.round(fine / 90);
    // A short text cannot show a skew as fine as a long one can.
    const noBetter =
      sharpness(points, square, size / 8, 80 * size, reach) >
      0.96 * sharpness(points, fine, size / 8, 80 * size, reach);
    yield Math.abs(fine - square) < 0.08 || (noBetter && Math.abs(fine - square) < 1.5)
      ? square
      : Math.round(fine * 20) / 20;
  }
}
