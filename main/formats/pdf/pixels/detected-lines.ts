import {
  apply,
  around,
  type Box,
  chain,
  frame,
  heightOf,
  invert,
  type Matrix,
  type Point,
  scaling,
  widthOf,
} from "../../../../shared/geometry.ts";
import { ADDED_READER, type AddedReader } from "../../../engines/neural/inference/added-reader.ts";
import { clamp, commonest, median, range } from "../../../support/lists.ts";
import { type Blob, findBlobs } from "./blobs.ts";
import type { Raster } from "./raster.ts";
import { fromRaster, toRaster } from "./sharp.ts";

/** A line that the added reader's detector has found, as a box in its own frame. */
export interface DetectedLine extends Box {
  /** The direction in which it runs on the sheet, clockwise. A column of Chinese or Japanese runs at 90. */
  degrees: number;
  toSheet: Matrix;
}

/** In pixels of the detector's page: the height aimed at for a typical letter, and bounds on the page itself. */
const DETECTING = { letter: 9, fewestPixels: 400_000, mostPixels: 2_400_000 };
/** From 0 to 255: the level at which a line's middle begins, and the mean that it must reach. PaddleOCR's own values. */
const LEVELS = { edge: 0.2 * 255, mean: 0.45 * 255 };
/** The detector marks a line shrunk on all sides. This times its area over its perimeter gives that back. */
const UNSHRINK = 1.4;

export const rotation = (degrees: number): Matrix => invert(chain(frame(degrees), frame(0)));

function endsOf({ runs }: Blob, toSheet: Matrix): Point[] {
  return range(runs.length / 3).flatMap((run) =>
    [1, 2].map((end) => apply(toSheet, runs[3 * run + end], runs[3 * run] + 0.5)),
  );
}

/** The direction of a blob's long axis, from -45 to 135 degrees. Missing for one that is too round to have any. */
function axisOf({ runs, area, left, top }: Blob): number | undefined {
  const sums = { x: 0, y: 0, xx: 0, xy: 0, yy: 0 };
  for (let at = 0; at < runs.length; at += 3) {
    const length = runs[at + 2] - runs[at + 1];
    const x = runs[at + 1] + length / 2 - left;
    const y = runs[at] - top;
    sums.x += (length * x) / area;
    sums.y += (length * y) / area;
    sums.xx += (length * (x * x + (length * length) / 12)) / area;
    sums.xy += (length * x * y) / area;
    sums.yy += (length * y * y) / area;
  }
  const across = sums.xx - sums.x ** 2;
  const down = sums.yy - sums.y ** 2;
  const both = 2 * (sums.xy - sums.x * sums.y);
  if (Math.hypot(across - down, both) < 0.75 * (across + down)) return undefined;
  const degrees = (Math.atan2(both, across - down) * 90) / Math.PI;
  return degrees < -45 ? degrees + 180 : degrees;
}

function meanLevel({ runs, area }: Blob, { width, data }: Raster): number {
  let total = 0;
  for (let at = 0; at < runs.length; at += 3)
    for (let x = runs[at + 1]; x < runs[at + 2]; x++) total += data[runs[at] * width + x];
  return total / area;
}

export const isColumn = ({ degrees }: Pick<DetectedLine, "degrees">): boolean => degrees > 45;

/** `size` is the height of the sheet's typical letter. */
export async function detectLines(added: AddedReader, sheet: Raster, size: number): Promise<DetectedLine[]> {
  const pixels = sheet.width * sheet.height;
  const scale = Math.min(
    3,
    Math.sqrt(clamp(pixels * (DETECTING.letter / size) ** 2, DETECTING.fewestPixels, DETECTING.mostPixels) / pixels),
  );
  const { multiple } = ADDED_READER;
  const [width, height] = [sheet.width, sheet.height].map((side) => multiple * Math.ceil((side * scale) / multiple));
  const small = await toRaster(fromRaster(sheet).resize(width, height, { fit: "fill" }), 1);
  const levels = { ...small, data: await added.detect(small) };
  const blobs = findBlobs(levels, LEVELS.edge).filter(
    (blob) => blob.area >= 12 && meanLevel(blob, levels) >= LEVELS.mean,
  );
  const toSheet = scaling(sheet.width / width, sheet.height / height);
  const axes = blobs.map(axisOf);
  const long = axes.flatMap((degrees, at) => (degrees === undefined ? [] : { degrees, area: blobs[at].area }));
  const runsDown = long.length > 0 && commonest(long, isColumn, ({ area }) => area);
  const usual = median(long.filter((line) => isColumn(line) === runsDown).map(({ degrees }) => degrees)) || 0;
  return blobs.map((blob, at) => {
    // A short line follows the page's lines, along them or across.
    const quarter = 90 * Math.round(((axes[at] ?? usual) - usual) / 90);
    const isShort =
      Math.max(widthOf(blob), heightOf(blob)) < 8 * Math.min(widthOf(blob), heightOf(blob)) &&
      Math.abs((axes[at] ?? usual) - usual - quarter) < 8;
    const degrees = isShort ? usual + quarter : (axes[at] ?? usual);
    const toLine = invert(rotation(degrees));
    const { left, top, right, bottom } = around(endsOf(blob, chain(toSheet, toLine)));
    const thickness = Math.min(bottom - top + 1 / scale, (1.15 * blob.area) / scale ** 2 / (right - left));
    const margin = (UNSHRINK * (right - left) * thickness) / (2 * (right - left + thickness));
    const reach = thickness / 2 + margin;
    const middle = (top + bottom) / 2;
    return {
      left: left - margin,
      right: right + margin,
      top: middle - reach,
      bottom: middle + reach,
      degrees,
      toSheet: rotation(degrees),
    };
  });
}
