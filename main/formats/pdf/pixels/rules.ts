import { type Box, grow, heightOf, overlapX, widthOf } from "../../../../shared/geometry.ts";
import { type Blob, findBlobs, moved, paint } from "./blobs.ts";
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

const boxOf = ({ left, top, right, bottom }: Box): Box => ({ left, top, right, bottom });

/** Marks the strokes that lead straight down from one level rule to another, as the walls of a low cell do. */
function markWalls({ width, data }: Raster, threshold: number, floors: Blob[], marks: Raster, size: number): void {
  const walls: [start: number, end: number][] = [];
  for (const { runs } of floors) {
    for (let at = 0; at < runs.length; at += 3) {
      const below = (runs[at] + 1) * width;
      for (let start = below + runs[at + 1]; start < below + runs[at + 2]; start++) {
        let end = start;
        while (data[end] > threshold && !marks.data[end]) end += width;
        if (marks.data[end] && end - start > 1.6 * size * width) walls.push([start, end]);
      }
    }
  }
  marks.data.fill(0);
  for (const [start, end] of walls) for (let at = start; at < end; at += width) marks.data[at] = 1;
}

/** Takes straight table lines and underlines out of the ink, so that they join no letters, and returns them. */
export function liftRules(ink: Raster, threshold: number, size: number): Box[] {
  const clearance = Math.max(3, Math.round(0.4 * size));
  const level = longRuns(ink, threshold, false, Math.ceil(6 * size), clearance);
  const upright = longRuns(ink, threshold, true, Math.ceil(4.5 * size), clearance);
  const floors = level ? findBlobs(level) : [];
  const posts = upright ? findBlobs(upright) : [];
  for (const post of posts) paint(ink, post, 0);
  if (level && floors.length > 1) markWalls(ink, threshold, floors, level, size);
  const walls = level && floors.length > 1 ? findBlobs(level).filter((wall) => widthOf(wall) < 0.5 * size) : [];
  for (const rule of [...floors, ...walls]) paint(ink, rule, 0);
  return [...floors, ...posts, ...walls]
    .filter((rule) => Math.min(widthOf(rule), heightOf(rule)) < 2 * size)
    .map(boxOf);
}

/** In letters: the least length of a rule that slants or wavers, and its greatest thickness. */
const WAVERING = { length: 3.5, thickness: 0.3 };

/** The pixels of a raster that lie in upright runs no longer than `thickness`. */
function thinParts({ width, height, data }: Raster, thickness: number): Raster {
  const thin = blank(width, height);
  for (let start = 0; start < data.length; start++) {
    if (!data[start] || (start >= width && data[start - width])) continue;
    let end = start;
    while (end < data.length && data[end]) end += width;
    if (end - start <= thickness * width) for (let at = start; at < end; at += width) thin.data[at] = 1;
  }
  return thin;
}

/** Parts a blob into the rules that a photo or a crease has bent, and the letters that touched them. */
export function withoutWaveringRules(blob: Blob, size: number): { rules: Box[]; rest: Blob[] } {
  const isHairline = heightOf(blob) > 3 * size && blob.area < heightOf(blob) ** 2 / 18;
  if (isHairline && widthOf(blob) < 0.12 * heightOf(blob))
    return { rules: widthOf(blob) < size ? [boxOf(blob)] : [], rest: [] };
  const isSparse = blob.area < 0.4 * widthOf(blob) * heightOf(blob) || heightOf(blob) < 0.6 * size;
  if (widthOf(blob) < WAVERING.length * size || !isSparse) return { rules: [], rest: [blob] };
  const own = blank(widthOf(blob), heightOf(blob));
  paint(own, moved(blob, -blob.left, -blob.top), 1);
  const strokes = findBlobs(thinParts(own, Math.max(3, WAVERING.thickness * size))).filter(
    (stroke) => widthOf(stroke) >= WAVERING.length * size && heightOf(stroke) < 0.1 * widthOf(stroke) + 0.3 * size,
  );
  if (strokes.length === 0) return { rules: [], rest: [blob] };
  for (const stroke of strokes) paint(own, stroke, 0);
  const placed = (part: Blob): Blob => moved(part, blob.left, blob.top);
  return {
    rules: strokes
      .filter((stroke) => heightOf(stroke) < 0.6 * size)
      .map(placed)
      .map(boxOf),
    rest: findBlobs(own).map(placed),
  };
}
