import { type Box, heightOf, widthOf } from "../../shared/geometry.ts";
import { findBlobs, paint } from "./blobs.ts";
import { blank, type Raster } from "./raster.ts";

/** Marks runs of ink that are long, and for most of their length thin. */
function longRuns({ width, height, data }: Raster, threshold: number, vertical: boolean, length: number, clearance: number): Raster | undefined {
  const [along, across, count, lines] = vertical ? [width, 1, height, width] : [1, width, width, height];
  let found: Raster | undefined;
  for (let line = 0; line < lines; line++) {
    // A run this long must cover one of these places.
    for (let probe = 0; probe < count; probe += length) {
      const base = line * across;
      if (data[base + probe * along] <= threshold) continue;
      let [start, end] = [probe, probe];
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

/** Takes table lines and underlines out of the ink, so that they join no letters, and returns them. */
export function liftRules(ink: Raster, threshold: number, size: number): Box[] {
  const clearance = Math.max(3, Math.round(0.4 * size));
  const found = [false, true].map((vertical) => longRuns(ink, threshold, vertical, Math.ceil((vertical ? 4.5 : 6) * size), clearance));
  const rules = found.flatMap((marks) => (marks ? findBlobs(marks) : []));
  for (const rule of rules) paint(ink, rule, 0);
  return rules.filter((rule) => Math.min(widthOf(rule), heightOf(rule)) < 2 * size).map(({ left, top, right, bottom }) => ({ left, top, right, bottom }));
}
