import { around, corners, heightOf, type Point, widthOf } from "../../../../shared/geometry.ts";
import { clamp, range } from "../../../support/lists.ts";
import { blank, type Raster } from "../pixels/raster.ts";

/** A projective map, as a 3 by 3 matrix row by row. */
type Homography = number[];
type Size = Pick<Raster, "width" | "height">;

/** How a photo and its straightened copy lie to each other. */
export interface Perspective {
  photo: Size;
  straight: Size;
  toPhoto: Homography;
}

/** In degrees between opposite edges. Less needs no straightening, and more is no sheet of paper. */
const CONVERGENCE = { least: 3, most: 45 };
/** A phone's focal length, as a share of its picture's longer side. */
const FOCAL_LENGTH = 0.8;
/** Nothing of a photo is cut off, so one that would grow more than this stays as it is. */
const MOST_GROWTH = 2.5;

const product = (a: Homography, b: Homography): Homography =>
  range(9).map((at) => {
    const row = at - (at % 3);
    return a[row] * b[at % 3] + a[row + 1] * b[3 + (at % 3)] + a[row + 2] * b[6 + (at % 3)];
  });

/** Up to a factor, which makes no difference to a projective map. */
function inverse(matrix: Homography): Homography {
  const entry = (row: number, column: number): number => matrix[3 * (row % 3) + (column % 3)];
  return range(9).map((at) => {
    const row = at % 3;
    const column = Math.floor(at / 3);
    return (
      entry(row + 1, column + 1) * entry(row + 2, column + 2) - entry(row + 1, column + 2) * entry(row + 2, column + 1)
    );
  });
}

function projected([a, b, c, d, e, f, g, h, i]: Homography, [x, y]: Point): Point {
  return [(a * x + b * y + c) / (g * x + h * y + i), (d * x + e * y + f) / (g * x + h * y + i)];
}

/** Maps the unit square's corners to these, clockwise from the origin. */
function fromSquare([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]: Point[]): Homography {
  const excessX = x0 - x1 + x2 - x3;
  const excessY = y0 - y1 + y2 - y3;
  const determinant = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const g = (excessX * (y3 - y2) - (x3 - x2) * excessY) / determinant;
  const h = ((x1 - x2) * excessY - excessX * (y1 - y2)) / determinant;
  return [x1 - x0 + g * x1, x3 - x0 + h * x3, x0, y1 - y0 + g * y1, y3 - y0 + h * y3, y0, g, h, 1];
}

/** Missing for a sheet that is nearly a rectangle already. Its corners are clockwise from the top left. */
export function perspectiveOf(photo: Size, sheet: Point[]): Perspective | undefined {
  const sides = sheet.map(([x, y], at): Point => [sheet[(at + 1) % 4][0] - x, sheet[(at + 1) % 4][1] - y]);
  const lengths = sides.map((side) => Math.hypot(...side));
  const convergence = Math.max(
    ...[0, 1].map((at) => {
      const cosine =
        -(sides[at][0] * sides[at + 2][0] + sides[at][1] * sides[at + 2][1]) / lengths[at] / lengths[at + 2];
      return (Math.acos(Math.min(1, cosine)) * 180) / Math.PI;
    }),
  );
  if (!(convergence >= CONVERGENCE.least && convergence <= CONVERGENCE.most)) return undefined;
  const square = fromSquare(sheet);
  // A side that runs away from the camera is longer than it looks.
  const trueLength = (axis: number): number =>
    Math.hypot(
      square[axis] - (square[6 + axis] * photo.width) / 2,
      square[3 + axis] - (square[6 + axis] * photo.height) / 2,
      square[6 + axis] * FOCAL_LENGTH * Math.max(photo.width, photo.height),
    );
  const seenWidth = (lengths[0] + lengths[2]) / 2;
  const seenHeight = (lengths[1] + lengths[3]) / 2;
  const stretch = Math.sqrt(clamp((trueLength(0) / trueLength(1)) * (seenHeight / seenWidth), 0.7, 1.4));
  const fromSheet = product(square, [1 / seenWidth / stretch, 0, 0, 0, stretch / seenHeight, 0, 0, 0, 1]);
  const toSheet = inverse(fromSheet);
  const frame = corners({ left: 0, top: 0, right: photo.width, bottom: photo.height });
  const depths = [sheet[0], ...frame].map(([x, y]) => toSheet[6] * x + toSheet[7] * y + toSheet[8]);
  const showsHorizon = depths.some((depth) => depth * depths[0] <= 0);
  const whole = around(frame.map((corner) => projected(toSheet, corner)));
  const straight = { width: Math.ceil(widthOf(whole)), height: Math.ceil(heightOf(whole)) };
  if (showsHorizon || straight.width * straight.height > MOST_GROWTH * photo.width * photo.height) return undefined;
  return { photo, straight, toPhoto: product(fromSheet, [1, 0, whole.left, 0, 1, whole.top, 0, 0, 1]) };
}

/** Beyond the source there is white. */
function resampled(source: Raster, [a, b, c, d, e, f, g, h, i]: Homography, { width, height }: Size): Raster {
  const { channels, data } = source;
  const result = blank(width, height, channels);
  const out = result.data.fill(255);
  const stride = source.width * channels;
  for (let row = 0, to = 0; row < height; row++) {
    const v = row + 0.5;
    for (let u = 0.5; u < width; u++, to += channels) {
      const scale = 1 / (g * u + h * v + i);
      const x = (a * u + b * v + c) * scale - 0.5;
      const y = (d * u + e * v + f) * scale - 0.5;
      if (!(x > -2 && y > -2 && x < source.width + 1 && y < source.height + 1)) continue;
      const left = Math.max(0, Math.min(source.width - 2, x | 0));
      const top = Math.max(0, Math.min(source.height - 2, y | 0));
      const across = Math.max(0, Math.min(1, x - left));
      const down = Math.max(0, Math.min(1, y - top));
      for (let channel = 0, at = top * stride + left * channels; channel < channels; channel++, at++) {
        const upper = data[at] + across * (data[at + channels] - data[at]);
        const lower = data[at + stride] + across * (data[at + stride + channels] - data[at + stride]);
        out[to + channel] = upper + down * (lower - upper) + 0.5;
      }
    }
  }
  return result;
}

export const straightened = (photo: Raster, { toPhoto, straight }: Perspective): Raster =>
  resampled(photo, toPhoto, straight);

/** Takes a straightened page back to how it was photographed. */
export const asPhotographed = (page: Raster, { toPhoto, photo }: Perspective): Raster =>
  resampled(page, inverse(toPhoto), photo);
