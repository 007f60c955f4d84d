import { type Box, grow, heightOf, overlapX, widthOf } from "../../../../shared/geometry.ts";
import { type Blob, findBlobs, paint } from "./blobs.ts";
import { blank, type Raster } from "./raster.ts";

/** Marks runs of ink that are long, and for most of their length thin. */
function longRuns(
  { width, height, data }: Raster,
  threshold: number,
  vertical: boolean,
  length: number,
  clearance: number,
): Raster | undefined {
  const [along, across, count, lines] = vertical ? [width, 1, height, width] : [1, width, width, height];
  let found: Raster | undefined;
  for (let line = 0; line < lines; line++) {
    // A run this long must cover one of these places.
    for (let probe = 0; probe < count; probe += length) {
      const base = line * across;
      if (data[base + probe * along] <= threshold) continue;
      let start = probe;
      let end = probe;
      while (start > 0 && data[base + (start - 1) * along] > threshold) start--;
      while (end < count && data[base + end * along] > threshold) end++;
      if (end - start < length) continue;
      let clear = 0;
      for (let at = base + start * along; at < base + end * along; at += along) {
        if (!(data[at - clearance * across] > threshold) && !(data[at + clearance * across] > threshold)) clear++;
      }
      if (clear > 0.7 * (end - start)) {
        found ??= blank(width, height);
        for (let at = base + start * along; at < base + end * along; at += along) found.data[at] = 1;
      }
      probe = end;
    }
  }
  return found;
}

/** A box drawn round a word has sides too short to pass for rules. */
export function isFrame(blob: Blob, size: number): boolean {
  const width = widthOf(blob);
  const height = heightOf(blob);
  if (height < 1.6 * size || width < 2.2 * size || blob.area < 1.6 * (width + height)) return false;
  const inner = grow(blob, -Math.max(2.5, 0.15 * Math.min(width, height)));
  let inside = 0;
  for (let at = 0; at < blob.runs.length; at += 3) {
    const [y, left, right] = blob.runs.slice(at, at + 3);
    if (y >= inner.top && y < inner.bottom) inside += Math.max(0, overlapX({ left, right }, inner));
  }
  const cornered = blob.runs[2] - blob.runs[1] > 0.8 * width || blob.runs[5] - blob.runs[4] > 0.8 * width;
  return cornered && inside < 0.03 * blob.area;
}

export function sidesOf({ left, top, right, bottom, area }: Blob): Box[] {
  const thickness = Math.ceil(area / (2 * (right - left + bottom - top)));
  const box = { left, top, right, bottom };
  return [
    { ...box, bottom: top + thickness },
    { ...box, top: bottom - thickness },
    { ...box, right: left + thickness },
    { ...box, left: right - thickness },
  ];
}

/** Takes table lines and underlines out of the ink, so that they join no letters, and returns them. */
export function liftRules(ink: Raster, threshold: number, size: number): Box[] {
  const clearance = Math.max(3, Math.round(0.4 * size));
  const found = [false, true].map((vertical) =>
    longRuns(ink, threshold, vertical, Math.ceil((vertical ? 4.5 : 6) * size), clearance),
  );
  const rules = found.flatMap((marks) => (marks ? findBlobs(marks) : []));
  for (const rule of rules) paint(ink, rule, 0);
  return rules
    .filter((rule) => Math.min(widthOf(rule), heightOf(rule)) < 2 * size)
    .map(({ left, top, right, bottom }) => ({ left, top, right, bottom }));
}
