import { sum } from "../../../support/lists.ts";
import type { BlockTargets } from "../../block-format.ts";
import type { Writing } from "../writing.ts";
import { extentOf, type Inherited, type Measured, measure } from "./measure.ts";
import type { DrawingParagraph } from "./text-body.ts";

/** The room for the text of a shape or a cell, in points. */
export interface Box {
  paragraphs: DrawingParagraph[];
  inherited: Inherited;
  width: number;
  /** Its margins above and below. */
  padding: number;
  wraps: boolean;
  columns: number;
  /** How many rows of a table share its height. */
  rowSpan: number;
}

const SMALLEST_SCALE = 0.6;
const STEP = 0.025;
/** Office and LibreOffice break lines a little otherwise than we do. */
const SAFE_WIDTH = 0.98;
const TOLERANCE = 0.5;

/** Finds the scale at which a translation takes no more room than its shape or table has, or than the original took. */
export class Fitting {
  /** A shape is one row with one box. */
  readonly rows: { height: number; boxes: Box[] }[] = [];
  /** The scale to which PowerPoint had shrunk the original. */
  readonly #ownScale: number;

  constructor(ownScale = 1) {
    this.#ownScale = ownScale;
  }

  /** At most 1, and on top of the original's own scale. */
  scale(writing: Writing): number {
    return writing.once(this, () => {
      const boxes = this.rows.flatMap((row) => row.boxes);
      const changed = boxes
        .flatMap(({ paragraphs }) => paragraphs)
        .flatMap(({ text }) => text.blocks)
        .filter((block) => writing.targets.has(block));
      if (changed.length === 0) return 1;
      const measured = (targets?: BlockTargets): Map<Box, Measured[]> =>
        new Map(boxes.map((box) => [box, box.paragraphs.map((one) => measure(one, box.inherited, targets))]));
      const before = this.#extent(measured(), 1);
      const translated = measured(writing.targets);
      for (let step = 0; 1 - step * STEP >= SMALLEST_SCALE; step++) {
        const { height, widths } = this.#extent(translated, 1 - step * STEP);
        const fits =
          height <= before.height + TOLERANCE && widths.every((width, at) => width <= before.widths[at] + TOLERANCE);
        if (fits) return 1 - step * STEP;
      }
      writing.flag(changed, "overflow");
      return SMALLEST_SCALE;
    });
  }

  /** Never less than the room that there is. */
  #extent(texts: Map<Box, Measured[]>, scale: number): { height: number; widths: number[] } {
    const widths: number[] = [];
    const heights = this.rows.map((row) =>
      row.boxes.reduce((height, box) => {
        const room = (box.width / box.columns) * SAFE_WIDTH;
        const extent = extentOf(
          texts.get(box) ?? [],
          scale * this.#ownScale,
          box.wraps ? room : Number.POSITIVE_INFINITY,
        );
        widths.push(Math.max(room, extent.width));
        return Math.max(height, (extent.height / box.columns + box.padding) / box.rowSpan);
      }, row.height),
    );
    return { height: sum(heights), widths };
  }
}
