import { type Box, contains } from "../../../../shared/geometry.ts";
import { last } from "../../../support/lists.ts";
import type { Span } from "./content.ts";

const FIELDS = 6;

/** Where a stream paints linework, so that it can still be taken out. */
export class Strokes {
  /** The stretches that paint nothing else. */
  readonly stretches: Span[] = [];
  /** Each stroke's box, and the span of the operator that paints it. */
  readonly #table: number[] = [];

  add({ left, top, right, bottom }: Box, { start, end }: Span): void {
    this.#table.push(left, top, right, bottom, start, end);
  }

  /** A stretch may hold earlier ones. `previousEnd` is that of the operator before it. */
  addStretch(start: number, end: number, previousEnd: number): void {
    const { stretches } = this;
    while (stretches.length > 0 && last(stretches).start >= start) stretches.pop();
    if (stretches.at(-1)?.end === previousEnd) last(stretches).end = end;
    else stretches.push({ start, end });
  }

  /** The operators that paint the strokes within a box. */
  *within(box: Box): Generator<Span> {
    for (let at = 0; at < this.#table.length; at += FIELDS) {
      const [left, top, right, bottom, start, end] = this.#table.slice(at, at + FIELDS);
      if (contains(box, { left, top, right, bottom })) yield { start, end };
    }
  }
}

export function strokesOf(canvas: { linework?: Strokes }): Strokes {
  canvas.linework ??= new Strokes();
  return canvas.linework;
}
