import { chain, type Matrix, scaling, translation } from "../../shared/geometry.ts";
import type { LineImage } from "../inference/reader.ts";
import { histogramOf, levelAt, type Raster, warp } from "./raster.ts";
import { baselineAt, type TextLine } from "./text-lines.ts";

/** The reader's geometry, in its pixels. It takes font sizes from 18 to 28, and its time goes by the width. */
export const LINE = { height: 32, baseline: 22, size: 19.5, margin: 6 };

export interface Crop extends LineImage {
  /** From the line image to the raster in which the line was found. */
  toFound: Matrix;
}

/** Cuts a line out of the source with paper at 0 and ink at 1. `toSource` leads there from where the line was found. */
export function cropLine(source: Raster, toSource: Matrix, line: TextLine, light: boolean): Crop {
  const scale = line.size / LINE.size;
  const width = 4 * Math.ceil(((line.right - line.left) / scale + 2 * LINE.margin) / 4);
  const toFound = chain(translation(-LINE.margin, -LINE.baseline), scaling(scale), [
    1,
    line.slope,
    -line.slope,
    1,
    line.left,
    baselineAt(line, line.left),
  ]);
  const { data } = warp(source, chain(toFound, toSource), width, LINE.height, light ? 0 : 255);
  if (light) for (let at = 0; at < data.length; at++) data[at] = 255 - data[at];
  // Light can change along a line, so paper is measured stretch by stretch.
  const [ink, stretches] = [new Float32Array(data.length), Math.max(1, Math.round(width / 192))];
  const papers = Array.from({ length: stretches }, (_, index) => {
    const counts = new Uint32Array(256);
    for (let row = 4; row < LINE.height - 4; row++) {
      for (let x = Math.floor((index * width) / stretches); x < ((index + 1) * width) / stretches; x += 2)
        counts[data[row * width + x]]++;
    }
    return Math.max(24, levelAt(counts, 0.7));
  });
  const darkest = Math.min(
    0.8,
    levelAt(histogramOf(data.subarray(6 * width, LINE.baseline * width)), 0.02) / Math.max(...papers),
  );
  for (let x = 0; x < width; x++) {
    const place = Math.min(stretches - 1, Math.max(0, (x * stretches) / width - 0.5));
    const paper = papers[Math.floor(place)] + (place % 1) * (papers[Math.ceil(place)] - papers[Math.floor(place)]);
    for (let at = x; at < data.length; at += width)
      ink[at] = Math.min(1, Math.max(0, (1 - data[at] / paper) / (1 - darkest)));
  }
  return { width, ink, toFound };
}
