import {
  type Box,
  grow,
  heightOf,
  intersection,
  middleOf,
  overlapX,
  overlapY,
  widthOf,
} from "../../../../shared/geometry.ts";
import { best } from "../../../support/lists.ts";
import type { Scenery } from "../arrange/scenery.ts";
import type { Block } from "../page.ts";

export interface Span {
  left: number;
  right: number;
}

export type Space = Pick<Room, "span" | "narrowed" | "reach">;

/** In ems: how near text may come to what is beside it. */
const SIDE_GAP = 0.3;

/** The free space around a block. */
export class Room {
  readonly #block: Block;
  readonly #size: number;
  readonly #onFill: boolean;
  readonly #bounds: Box;
  readonly #obstacles: Box[];

  /** The part of the page's type area that a block could ever need. */
  static scope(block: Block, margins: Box): Box {
    const { size } = block.lines[0];
    return intersection(margins, grow(block, 2 * widthOf(block) + 12 * size, 2 * heightOf(block) + 4 * size));
  }

  /** `others` is what the other blocks cover within the scope. */
  constructor(block: Block, scenery: Scenery, scope: Box, others: Box[]) {
    const { size } = block.lines[0];
    const ground = scenery.groundOf(block);
    const inner = intersection(grow(ground, -SIDE_GAP * size, -0.05 * size), scope);
    this.#block = block;
    this.#size = size;
    this.#onFill = heightOf(ground) < heightOf(scenery.page);
    this.#bounds = {
      left: Math.min(inner.left, block.left),
      right: Math.max(inner.right, block.measure),
      top: Math.min(inner.top, block.top),
      bottom: Math.max(inner.bottom, block.bottom),
    };
    // What the source's own lines lay on is no obstacle.
    const cores = block.lines.map((line) => grow(line, -0.15 * size, -0.25 * size));
    const clear = (other: Box): boolean =>
      !cores.some((core) => overlapX(core, other) > 0 && overlapY(core, other) > 0);
    this.#obstacles = [...scenery.obstacles(this.#bounds), ...others].filter(clear);
  }

  /** The block's own measure, or as wide as its neighbours allow. */
  span(wide: boolean): Span {
    const block = this.#block;
    const size = this.#size;
    const own = { left: block.left, right: Math.max(block.right, block.measure) };
    const free = { left: this.#bounds.left, right: this.#bounds.right };
    const level = grow(block, 0, -0.12 * size);
    for (const other of this.#obstacles) {
      // Text beside a short block marks the next column even where it has a gap just here.
      const nearby =
        "lines" in other &&
        (other as Block).lines.length > 2 &&
        overlapY(grow(block, 0, 3 * size), other) > 0 &&
        overlapX(other, block) < 0;
      if (overlapY(level, other) <= 0 && !nearby) continue;
      const gap = SIDE_GAP * size * ("lines" in other ? 2 : 1);
      if (other.left >= block.right - 0.15 * size)
        free.right = Math.min(free.right, Math.max(block.right, other.left - gap));
      else if (other.right <= block.left + 0.15 * size)
        free.left = Math.max(free.left, Math.min(block.left, other.right + gap));
    }
    if (!wide) return { left: own.left, right: Math.min(own.right, free.right) };
    if (block.align === "right") return { left: free.left, right: block.right };
    if (block.align !== "centre") return { left: own.left, right: free.right };
    const half = Math.min(middleOf(block) - free.left, free.right - middleOf(block));
    return { left: middleOf(block) - half, right: middleOf(block) + half };
  }

  /** What is left of a span on a line that passes a picture or a marker inside the block's box. */
  narrowed(span: Span, top: number, bottom: number): Span {
    const block = this.#block;
    const narrow = { ...span };
    for (const other of this.#obstacles) {
      if (!this.#intrudes(other) || other.bottom <= top || other.top >= bottom) continue;
      const level = best(block.lines, (line) => overlapY(line, other)) ?? block;
      if (middleOf(other) < middleOf(level)) narrow.left = Math.max(narrow.left, other.right + SIDE_GAP * this.#size);
      else narrow.right = Math.min(narrow.right, other.left - SIDE_GAP * this.#size);
    }
    return narrow;
  }

  /** How far up and down text of this span may reach. It leaves some of a gap to other text, so that paragraphs stay apart. */
  reach(span: Span): { top: number; bottom: number } {
    const block = this.#block;
    const size = this.#size;
    let { top, bottom } = this.#bounds;
    let ruledAbove = this.#onFill;
    let ruledBelow = this.#onFill;
    for (const other of this.#obstacles) {
      if (overlapX(span, other) <= 0.1 || this.#intrudes(other)) continue;
      const kept = (gap: number): number =>
        Math.min(Math.max(gap, 0), "lines" in other ? Math.max(0.3 * size, Math.min(0.45 * gap, size)) : 0.12 * size);
      if (other.top >= block.bottom - 0.25 * size && other.top - kept(other.top - block.bottom) < bottom) {
        bottom = Math.max(block.bottom, other.top - kept(other.top - block.bottom));
        ruledBelow = !("lines" in other);
      } else if (other.bottom <= block.top + 0.25 * size && other.bottom + kept(block.top - other.bottom) > top) {
        top = Math.min(block.top, other.bottom + kept(block.top - other.bottom));
        ruledAbove = !("lines" in other);
      }
    }
    // Only in a cell may text rise: elsewhere it would leave its marker or its row.
    const inCell = ruledAbove && !block.marker && ruledBelow && bottom - top < 3 * heightOf(block) + 2 * size;
    return { top: inCell ? top : block.top, bottom };
  }

  #intrudes(other: Box): boolean {
    const inner = grow(this.#block, -0.15 * this.#size, -0.25 * this.#size);
    return (
      overlapX(inner, other) > 0 &&
      overlapY(inner, other) > 0 &&
      widthOf(intersection(inner, other)) < 0.85 * widthOf(inner)
    );
  }
}
