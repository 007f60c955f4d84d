import type { Raster } from "../../formats/pdf/pixels/raster.ts";

export const WINDOW = 7;
const COUNT = WINDOW * WINDOW;
const C1 = (0.01 * 255) ** 2;
const C2 = (0.03 * 255) ** 2;

/** Mean structural similarity of two rasters of one size, as scikit-image computes it by default. */
export function ssim({ width, height, channels, data: a }: Raster, { data: b }: Raster): number | undefined {
  if (width < WINDOW || height < WINDOW) return undefined;
  const stride = width * channels;
  // For each column, over the window's rows: the sums of a, of b, of both their squares and of their products.
  const [as, bs, squares, products] = [0, 0, 0, 0].map(() => new Int32Array(stride));
  const addRow = (row: number, sign: number): void => {
    for (let x = 0, at = row * stride; x < stride; x++, at++) {
      as[x] += sign * a[at];
      bs[x] += sign * b[at];
      squares[x] += sign * (a[at] * a[at] + b[at] * b[at]);
      products[x] += sign * a[at] * b[at];
    }
  };
  const sumAlong = (channel: number): number => {
    let total = 0;
    let sumA = 0;
    let sumB = 0;
    let sumSquares = 0;
    let sumProducts = 0;
    for (let x = channel, gone = x - (WINDOW - 1) * channels; x < stride; x += channels, gone += channels) {
      sumA += as[x];
      sumB += bs[x];
      sumSquares += squares[x];
      sumProducts += products[x];
      if (gone < 0) continue;
      const cross = (sumA * sumB) / COUNT;
      const own = (sumA * sumA + sumB * sumB) / COUNT;
      const covariance = (sumProducts - cross) / (COUNT - 1);
      const variances = (sumSquares - own) / (COUNT - 1);
      total += (((2 * cross) / COUNT + C1) * (2 * covariance + C2)) / ((own / COUNT + C1) * (variances + C2));
      sumA -= as[gone];
      sumB -= bs[gone];
      sumSquares -= squares[gone];
      sumProducts -= products[gone];
    }
    return total;
  };
  let total = 0;
  for (let row = 0; row < height; row++) {
    addRow(row, 1);
    if (row < WINDOW - 1) continue;
    for (let channel = 0; channel < channels; channel++) total += sumAlong(channel);
    addRow(row - WINDOW + 1, -1);
  }
  return total / ((width - WINDOW + 1) * (height - WINDOW + 1) * channels);
}
