import {
  type Box,
  grow,
  heightOf,
  intersection,
  scaling,
  transformBox,
  translation,
  widthOf,
} from "../../../../shared/geometry.ts";
import { range } from "../../../support/lists.ts";
import { findBlobs } from "./blobs.ts";
import { CELL, type Cells } from "./cells.ts";
import { histogramOf, levelAt, negative, type Raster, warp } from "./raster.ts";

export interface Panel extends Box {
  /** The rows that it covers at a column, which differ along a panel that lies askew. */
  rowsAt(x: number): [top: number, bottom: number];
}

/** The dark grounds that may carry light text. */
export function darkPanels(grey: Raster, { middle: cells }: Cells): Panel[] {
  const counts = histogramOf(cells.data);
  const white = Math.max(160, levelAt(counts, 0.95));
  // In a dark picture without paper, light text runs on over the lighter patches too.
  const isDarkPicture = white < 200 && levelAt(counts, 0.3) < 0.72 * white;
  const dark = { ...cells, data: cells.data.map((value) => (value < (isDarkPicture ? 200 : 0.72 * white) ? 1 : 0)) };
  const solid = findBlobs(dark).filter((blob) => {
    const width = blob.right - blob.left;
    const height = blob.bottom - blob.top;
    return width >= 4 && height >= 2 && blob.area > (blob.area > 120 ? 0.2 : 0.6) * width * height;
  });
  return solid.map((blob) => {
    const box = intersection(transformBox(grow(blob, 1), scaling(CELL)), {
      left: 0,
      top: 0,
      right: grey.width,
      bottom: grey.height,
    });
    // Bold light letters make holes in the dark, so each column counts from its first dark cell to its last.
    const tops = new Map<number, number>();
    const bottoms = new Map<number, number>();
    for (let at = 0; at < blob.runs.length; at += 3) {
      for (let column = blob.runs[at + 1]; column < blob.runs[at + 2]; column++) {
        if (!tops.has(column)) tops.set(column, blob.runs[at]);
        bottoms.set(column, blob.runs[at] + 1);
      }
    }
    const rowsAt = (x: number): [number, number] => {
      const near = range(7)
        .map((step) => Math.floor(x / CELL) + step - 3)
        .filter((column) => tops.has(column));
      return [
        CELL * Math.min(...near.map((column) => tops.get(column) ?? 0)),
        CELL * Math.max(...near.map((column) => bottoms.get(column) ?? 0)),
      ];
    };
    return { ...box, rowsAt };
  });
}

/** A panel as dark ink on light paper, with plain paper where its box reaches past it. */
export function negativeOf(panel: Panel, grey: Raster): Raster {
  const inverted = negative(warp(grey, translation(panel.left, panel.top), widthOf(panel), heightOf(panel), 0));
  const paper = levelAt(histogramOf(inverted.data), 0.85);
  for (let x = 0; x < inverted.width; x++) {
    const [top, bottom] = panel.rowsAt(panel.left + x);
    for (let y = 0; y < inverted.height; y++)
      if (panel.top + y < top || panel.top + y >= bottom) inverted.data[y * inverted.width + x] = paper;
  }
  return inverted;
}
