import type { Matrix } from "../../../../shared/geometry.ts";
import type { LineReader } from "./line-reader.ts";
import type { Raster } from "./raster.ts";

/** The pixels that are being read. */
export interface Sheet {
  colour: Raster;
  grey: Raster;
  /** From those two rasters to the PDF's space. */
  toPage: Matrix;
  reader: LineReader;
}

/** The angle on the page of a raster's rows, to a twentieth of a degree. */
export const angleOf = ([across, up]: Matrix): number =>
  (Math.round((Math.atan2(up, across) * 3600) / Math.PI + 7200) % 7200) / 20;
