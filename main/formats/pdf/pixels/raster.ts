import type { Matrix } from "../../../../shared/geometry.ts";

/** Rows from the top, with the channels of a pixel side by side. */
export interface Raster {
  width: number;
  height: number;
  channels: 1 | 3;
  data: Uint8Array;
}

export function blank(width: number, height: number, channels: 1 | 3 = 1): Raster {
  return { width, height, channels, data: new Uint8Array(width * height * channels) };
}

export function toGrey(raster: Raster): Raster {
  if (raster.channels === 1) return raster;
  const grey = blank(raster.width, raster.height);
  const { data } = raster;
  for (let at = 0; at < grey.data.length; at++)
    grey.data[at] = (77 * data[3 * at] + 150 * data[3 * at + 1] + 29 * data[3 * at + 2]) >> 8;
  return grey;
}

export function negative(raster: Raster): Raster {
  const data = new Uint8Array(raster.data.length);
  for (let at = 0; at < data.length; at++) data[at] = 255 - raster.data[at];
  return { ...raster, data };
}

/**
 * Resamples a grey raster. `toSource` maps the result's pixels to the source's, and `outside` fills what lies
 * beyond it. When shrinking, each pixel averages several samples, so that thin strokes survive.
 */
export function warp(
  { width: sourceWidth, height: sourceHeight, data }: Raster,
  toSource: Matrix,
  width: number,
  height: number,
  outside: number,
): Raster {
  const result = blank(width, height);
  const [a, b, c, d, e, f] = toSource;
  const taps = Math.min(6, Math.max(1, Math.ceil(Math.hypot(a, b) / 1.6)));
  const lastX = sourceWidth - 1;
  const lastY = sourceHeight - 1;
  const sums = new Float32Array(width);
  for (let row = 0; row < height; row++) {
    sums.fill(0);
    for (let tap = 0; tap < taps * taps; tap++) {
      const u = ((tap % taps) + 0.5) / taps;
      const v = row + (Math.floor(tap / taps) + 0.5) / taps;
      let x = a * u + c * v + e - 0.5;
      let y = b * u + d * v + f - 0.5;
      for (let column = 0; column < width; column++, x += a, y += b) {
        if (!(x >= 0 && y >= 0 && x < lastX && y < lastY)) {
          sums[column] += outside;
          continue;
        }
        const left = x | 0;
        const top = y | 0;
        const at = top * sourceWidth + left;
        const upper = data[at] + (x - left) * (data[at + 1] - data[at]);
        const lower = data[at + sourceWidth] + (x - left) * (data[at + sourceWidth + 1] - data[at + sourceWidth]);
        sums[column] += upper + (y - top) * (lower - upper);
      }
    }
    for (let column = 0; column < width; column++)
      result.data[row * width + column] = sums[column] / (taps * taps) + 0.5;
  }
  return result;
}

export function histogramOf(values: Uint8Array, step = 1): Uint32Array {
  const counts = new Uint32Array(256);
  for (let at = 0; at < values.length; at += step) counts[values[at]]++;
  return counts;
}

/** The level with the given share of the counts at or below it. */
export function levelAt(counts: Uint32Array, share: number): number {
  let wanted = share * counts.reduce((total, count) => total + count, 0);
  for (let level = 0; level < 255; level++) {
    wanted -= counts[level];
    if (wanted < 0) return level;
  }
  return 255;
}
