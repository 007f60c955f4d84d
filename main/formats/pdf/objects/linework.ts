import { type Box, grow, heightOf, intersection, widthOf } from "../../../../shared/geometry.ts";
import { Grid } from "../../../support/grid.ts";
import { boxesOf } from "../../../support/mask-boxes.ts";
import type { Ink } from "../page.ts";
import type { Drawing } from "./drawing.ts";
import { outlinedText } from "./outlined-text.ts";

/** A page with more shapes and rules than this is a plan or a map. */
export const MOST_SHAPES = 20_000;
/** In points. Longer lines may be the borders of a table. */
const LONGEST_STROKE = 64;
/** In points. A sheet larger than A0 has larger cells. */
const SMALLEST_CELL = 4;
const MOST_CELLS_ACROSS = 850;

/**
 * The strokes of a plan that lie clear of its text. A translation only has to keep off them, so all that is noted of
 * them is where they are, on a coarse raster.
 */
export class Linework {
  readonly #page: Box;
  readonly #text: Grid<Box>;
  readonly #images: Grid<Box>;
  readonly #cell: number;
  readonly #width: number;
  readonly #height: number;
  /** Each box adds to its corners, so that the sum up to a cell is the number of boxes over it. */
  readonly #corners: Int32Array;
  #longLines = 0;

  /** `sketch` is a first drawing of the page, with all its text and images. */
  constructor(page: Box, sketch: Drawing) {
    this.#page = page;
    this.#text = new Grid(32, [
      ...sketch.glyphs.map(({ box, size }) => grow(box, Math.abs(size) || 0)),
      ...outlinedText(sketch).map((box) => grow(box, 2 * heightOf(box))),
      ...sketch.overlays.flatMap(({ box, parts }) => [box, ...parts]),
    ]);
    this.#images = new Grid(
      48,
      sketch.shapes.flatMap(({ image, box }) => (image ? box : [])),
    );
    this.#cell = Math.max(SMALLEST_CELL, Math.max(widthOf(page), heightOf(page)) / MOST_CELLS_ACROSS);
    this.#width = Math.ceil(widthOf(page) / this.#cell) + 2;
    this.#height = Math.ceil(heightOf(page) / this.#cell) + 2;
    this.#corners = new Int32Array(this.#width * this.#height);
  }

  /** Takes a painted box in, unless it could bear on text or hide part of an image. */
  absorbs(box: Box, ink: Ink): boolean {
    const mayCover = !!ink.fill || (ink.stroke?.width ?? 0) > 1;
    if (this.#text.touches(box) || (mayCover && this.#images.touches(box))) return false;
    if (Math.max(widthOf(box), heightOf(box)) > LONGEST_STROKE && ++this.#longLines < MOST_SHAPES / 2) return false;
    const page = this.#page;
    const shown = intersection(box, page);
    if (!(shown.left <= shown.right && shown.top <= shown.bottom)) return true;
    const left = Math.floor((shown.left - page.left) / this.#cell);
    const right = Math.floor((shown.right - page.left) / this.#cell) + 1;
    const top = Math.floor((shown.top - page.top) / this.#cell) * this.#width;
    const bottom = (Math.floor((shown.bottom - page.top) / this.#cell) + 1) * this.#width;
    this.#corners[top + left]++;
    this.#corners[top + right]--;
    this.#corners[bottom + left]--;
    this.#corners[bottom + right]++;
    return true;
  }

  /** Boxes that cover all that has been taken in. */
  boxes(): Box[] {
    const mask = new Uint8Array(this.#corners.length);
    const columns = new Int32Array(this.#width);
    for (let y = 0, at = 0; y < this.#height; y++) {
      for (let x = 0, over = 0; x < this.#width; x++, at++) {
        columns[x] += this.#corners[at];
        over += columns[x];
        mask[at] = Number(over > 0);
      }
    }
    return boxesOf(mask, this.#width, this.#height).map(({ left, top, right, bottom }) => ({
      left: this.#page.left + left * this.#cell,
      top: this.#page.top + top * this.#cell,
      right: this.#page.left + right * this.#cell,
      bottom: this.#page.top + bottom * this.#cell,
    }));
  }
}
