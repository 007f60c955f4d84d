import { type Box, grow, heightOf, intersection, widthOf } from "../../../../shared/geometry.ts";
import type { Ink } from "../page.ts";
import type { Painted } from "./canvas.ts";
import type { Shape } from "./drawing.ts";
import type { GraphicsState } from "./graphics-state.ts";
import { type Linework, MOST_SHAPES } from "./linework.ts";
import { mayBeLetter } from "./outlined-text.ts";
import type { Path } from "./path.ts";
import { strokesOf } from "./strokes.ts";

type Parts = Pick<Shape, "kind" | "box" | "opaque" | "ink"> & Partial<Shape>;

/** A path with more parts, or of more points each way, never moves with text, so it need not be kept whole. */
const MOST_PARTS = 64;
const TALLEST_INLINE = 80;
const NONE: never[] = [];

function shapeOf({ canvas, operator, order, marks, clip }: Painted, parts: Parts): Shape {
  const { kind, box, opaque, ink, path, image } = parts;
  const { rules = NONE, rectangles = NONE, outlines = NONE, curved = false } = parts;
  return {
    canvas,
    operator,
    order,
    marks,
    clip,
    kind,
    box,
    rules,
    rectangles,
    outlines,
    curved,
    ink,
    opaque,
    path,
    image,
  };
}

/**
 * Gathers a page's shapes. Without `linework`, it gives up on a crowded page's paths, but for those that may be letters.
 * The page then has to be drawn again.
 */
export class Shapes {
  readonly list: Shape[] = [];
  readonly linework: Linework | undefined;
  #weight = 0;

  constructor(linework?: Linework) {
    this.linework = linework;
  }

  get isCrowded(): boolean {
    return !this.linework && this.#weight > MOST_SHAPES;
  }

  add(painted: Painted, { clipPaths, opacity, groupOpacity, blended, softMasked }: GraphicsState, parts: Parts): void {
    const box = intersection(parts.box, painted.clip);
    if (painted.marks.hidden || !(box.left <= box.right && box.top <= box.bottom)) return;
    const shape = shapeOf(painted, parts);
    shape.box = box;
    shape.opaque &&= opacity * groupOpacity > 0.99 && clipPaths.length === 0 && !blended && !softMasked;
    this.list.push(shape);
    this.#weight += Math.max(1, shape.rules.length, shape.rectangles.length);
  }

  /** Says whether the path went into the linework instead. One that `clips` too never does. */
  addPath(painted: Painted, state: GraphicsState, path: Path, ink: Ink, clips: boolean): boolean {
    const { linework } = this;
    if (this.isCrowded && !(ink.fill && this.#weight < 4 * MOST_SHAPES && mayBeLetter(path))) return false;
    const halfWidth = (ink.stroke?.width ?? 0) / 2;
    const bounds = grow(path.box, halfWidth);
    const absorbs = (box: Box): boolean => !!linework?.absorbs(intersection(box, painted.clip), ink);
    if (linework && !clips && (painted.marks.hidden || absorbs(bounds))) return true;
    const isSprawling = path.outlineCount > MOST_PARTS && Math.min(widthOf(bounds), heightOf(bounds)) > TALLEST_INLINE;
    if (isSprawling && !ink.fill && !clips) {
      this.#weight += path.outlineCount;
      if (this.isCrowded) return false;
      if (linework)
        path.drop(({ box, spans }) => {
          if (!absorbs(grow(box, halfWidth))) return false;
          for (const { start, end } of spans) strokesOf(painted.canvas).addStretch(start, end, start - 1);
          return true;
        });
    }
    const apart = (boxes: Box[]): Box[] =>
      boxes.length > MOST_PARTS && !painted.marks.hidden ? boxes.filter((box) => !absorbs(box)) : boxes;
    const rules = path.rules(ink.stroke?.width);
    const isPlainLine = rules.length === 1 && ink.stroke?.cap === 0 && !path.curved && !isSprawling;
    this.add(painted, state, {
      kind: "path",
      box: isPlainLine ? rules[0] : bounds,
      rules: apart(rules),
      rectangles: ink.fill && apart(path.rectangles()),
      curved: path.curved,
      outlines: clips || !ink.fill ? NONE : path.outlines,
      ink,
      opaque: !!ink.fill && !ink.fill.pattern,
      path,
    });
    return false;
  }

  /** Adds what stands for the linework. No one operator paints it. */
  finish(page: Pick<Painted, "canvas" | "clip">): Shape[] {
    const painted = { ...page, operator: { name: "", operands: [], start: 0, end: 0 }, order: 0, marks: {} };
    const ink = { opacity: 1 };
    for (const box of this.linework?.boxes() ?? [])
      this.list.push(shapeOf(painted, { kind: "linework", box, ink, opaque: false }));
    return this.list;
  }
}
