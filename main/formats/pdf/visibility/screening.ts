import {
  apply,
  areaOf,
  type Box,
  centreOf,
  corners,
  grow,
  heightOf,
  holds,
  intersection,
  invert,
  widthOf,
} from "../../../../shared/geometry.ts";
import { Grid } from "../../../support/grid.ts";
import { clamp, remember, sum } from "../../../support/lists.ts";
import type { Drawing, Shape } from "../objects/drawing.ts";
import type { Glyph } from "../objects/glyph.ts";
import { rgbOf } from "../objects/paint.ts";
import type { Ink, Paint } from "../page.ts";
import type { Raster } from "../pixels/raster.ts";

/** What geometry can tell of a glyph. Only a doubtful one costs a rendering. */
export type Verdict = "seen" | "unpainted" | "concealed" | "doubtful";

/** A small copy of an image that text lies on; nothing where it cannot be had. */
export type Thumbnails = (image: Shape) => Raster | undefined;

const SMALLEST_TYPE = 1;
/** The share of a glyph's box from which something in it matters. */
const SUBSTANTIAL = 0.3;
/** Colours this far apart in some channel are told apart by anyone, and light ones more easily. */
const PLAIN_CONTRAST = { light: 0.05, dark: 0.16 };
const FAINT = 0.2;
const PAPER = [1, 1, 1];
/** Block characters serve as bars too. */
const BLOCK = /^[\u2580-\u259f■▮▬◼⬛]$/;

const contrast = (a: number[], b: number[]): number => Math.max(...a.map((value, at) => Math.abs(value - b[at])));
const shareOf = (box: Box, other: Box): number => areaOf(intersection(box, other)) / areaOf(box);
const paintsOf = ({ fill, stroke }: Ink): Paint[] => [fill, stroke?.paint].filter((paint) => !!paint);

function covers(shape: Shape, box: Box): boolean {
  if (!shape.opaque || !holds(shape.box, centreOf(box)) || shareOf(box, shape.box) < 0.75) return false;
  const shared = intersection(shape.box, box);
  const points = [centreOf(shared), ...corners(grow(shared, -0.1 * widthOf(shared), -0.1 * heightOf(shared)))];
  return !shape.path || points.every((point) => shape.path?.fills(point));
}

/** Roughly how much of a box a shape paints. */
export function coverage(shape: Shape, box: Box): number {
  const { path, ink } = shape;
  const shared = intersection(shape.box, box);
  const share = shareOf(box, shape.box);
  if (!path || share < 0.02) return share;
  const stroked = ink.stroke ? path.strokedArea(shared, ink.stroke.width) / areaOf(box) : 0;
  return Math.min(share, stroked + (ink.fill ? path.filledArea(shared) / areaOf(box) : 0));
}

function colourAt({ image }: Shape, thumbnail: Raster, box: Box): number[] {
  const { width, height, channels, data } = thumbnail;
  const [u, v] = apply(invert(image?.matrix ?? [1, 0, 0, 1, 0, 0]), ...centreOf(box));
  const pixel = clamp(Math.floor((1 - v) * height), 0, height - 1) * width + clamp(Math.floor(u * width), 0, width - 1);
  return PAPER.map((_, channel) => data[pixel * channels + (channel % channels)] / 255);
}

/** Tells the glyphs that are plainly seen or plainly not, so that an ordinary page needs no rendering. */
export class Screen {
  readonly #shapes: Grid<Shape>;
  readonly #covers: Grid<Box & { order: number }>;
  readonly #isBare: boolean;
  readonly #hasCovers: boolean;
  readonly #onPaper = new Map<Ink, Verdict>();
  readonly #thumbnails: Thumbnails;

  constructor({ shapes, glyphs, overlays }: Drawing, thumbnails: Thumbnails) {
    const solid = shapes.filter(({ box }) => Math.min(widthOf(box), heightOf(box)) > 0.6);
    const blocks = glyphs.filter(
      ({ text, show }) => (text > "z" && BLOCK.test(text)) || (!text && show.font.traits.special === "symbol"),
    );
    const covers = [
      ...overlays.flatMap(({ box, parts }) => [box, ...parts].map((part) => ({ ...part, order: Infinity }))),
      ...blocks.map(({ box, show }) => ({ ...box, order: show.order })),
    ];
    this.#shapes = new Grid(48, solid, ({ box }) => box);
    this.#covers = new Grid(48, covers);
    this.#isBare = solid.length === 0;
    this.#hasCovers = covers.length > 0;
    this.#thumbnails = thumbnails;
  }

  judge(glyph: Glyph): Verdict {
    const { unpainted, clips, marks, ink, clip, clipPaths, isMixed } = glyph.show;
    const isPainted = !(unpainted && !clips) && !marks.hidden && (ink.opacity >= 0.01 || !!ink.stroke);
    const { box } = glyph;
    if (!isPainted || !(Math.abs(glyph.size) >= SMALLEST_TYPE) || !holds(clip, centreOf(box))) return "unpainted";
    if (clips || areaOf(box) === 0) return "seen";
    const near = this.#isBare ? [] : this.#shapes.near(box);
    const isUsual = near.length + clipPaths.length === 0 && !this.#hasCovers && !isMixed && ink.opacity === 1;
    // Most glyphs lie on bare paper, where their ink alone decides.
    return (isUsual && this.#onPaper.get(ink)) || this.#weigh(glyph, near, isUsual);
  }

  #weigh(glyph: Glyph, near: Shape[], isUsual: boolean): Verdict {
    const { box } = glyph;
    const { ink, clipPaths, order, isMixed } = glyph.show;
    if (isUsual) return remember(this.#onPaper, ink, () => this.#againstGround(glyph, []));
    const later = near.filter((shape) => shape.order > order);
    if (later.some((shape) => covers(shape, box))) return "concealed";
    const ground = this.#againstGround(
      glyph,
      near.filter((shape) => shape.order < order),
    );
    if (ground !== "seen") return ground;
    const isOverlaid =
      this.#hasCovers &&
      this.#covers.near(box).some((cover) => cover.order > order && shareOf(box, cover) > SUBSTANTIAL);
    // A thin wash leaves the text legible, but several add up.
    const painted = sum(later.map((shape) => coverage(shape, box) * (shape.ink.stroke ? 1 : shape.ink.opacity ** 2)));
    const isClipped = clipPaths.some((path) => !path.fills(centreOf(box)));
    return isOverlaid || painted > SUBSTANTIAL || isClipped || isMixed || ink.opacity < FAINT ? "doubtful" : "seen";
  }

  /** Goes down through what lies behind a glyph, as far as the first thing that nothing shows through. */
  #againstGround({ box, size, show: { ink } }: Glyph, behind: Shape[]): Verdict {
    const own = paintsOf(ink).map(rgbOf);
    const standsOut = (colour: number[] | undefined): boolean =>
      !!colour &&
      own.some((rgb) => rgb && contrast(rgb, colour) > PLAIN_CONTRAST[Math.max(...colour) > 0.45 ? "light" : "dark"]);
    const against = (colour: number[] | undefined, isAlone: boolean): Verdict => {
      if (standsOut(colour)) return "seen";
      return isAlone && colour && own.every((rgb) => rgb && contrast(rgb, colour) < 0.01) ? "concealed" : "doubtful";
    };
    let isAlone = paintsOf(ink).every(({ special }) => !special);
    for (const shape of behind.sort((a, b) => b.order - a.order)) {
      if (coverage(shape, box) < SUBSTANTIAL) continue;
      const thumbnail = shape.image && this.#thumbnails(shape);
      const colours = shape.path ? paintsOf(shape.ink).map(rgbOf) : [thumbnail && colourAt(shape, thumbnail, box)];
      if (covers(shape, box)) return against(colours[0], isAlone && !!shape.path && !shape.ink.fill?.special);
      // A gradient behind a whole page or heading cannot match the text everywhere.
      const isBackdrop = shape.kind === "shading" && heightOf(shape.box) > 1.6 * Math.abs(size);
      if (isBackdrop) return "seen";
      if (!colours.every(standsOut)) return "doubtful";
      isAlone = false;
    }
    const isInked = paintsOf(ink).some((paint) => !rgbOf(paint) && paint.values.some((tint) => tint > FAINT));
    return isInked ? "seen" : against(PAPER, isAlone);
  }
}
