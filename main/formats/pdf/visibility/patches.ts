import {
  areaOf,
  type Box,
  grow,
  heightOf,
  intersection,
  invert,
  transformBox,
  union,
  widthOf,
} from "../../../../shared/geometry.ts";
import { range } from "../../../support/lists.ts";
import { boxesOf } from "../../../support/mask-boxes.ts";
import { rectangleOf } from "../objects/content.ts";
import type { Drawing, Shape } from "../objects/drawing.ts";
import type { PdfFile, PdfPage } from "../objects/file.ts";
import { rgbOf } from "../objects/paint.ts";
import { contentWith, differenceAt, renderVersions } from "./versions.ts";

/** In points. A thinner line hides no writing. */
const THINNEST = 3;
/** In points. Covers that are no taller than this are meant for a line or two. */
const TALLEST_BAR = 40;
/** Out of 255: how little black and white under a cover may differ. */
const UNSEEN = 30;

/** Clears every stretch of a line of the mask that is shorter than `least`. */
function dropShort(mask: Uint8Array, first: number, step: number, count: number, least: number): void {
  let length = 0;
  for (let at = 0; at <= count; at++) {
    if (at < count && mask[first + at * step]) length++;
    else {
      if (length < least) for (let back = 1; back <= length; back++) mask[first + (at - back) * step] = 0;
      length = 0;
    }
  }
}

const isThick = (box: Box): boolean => Math.min(widthOf(box), heightOf(box)) >= THINNEST;

/**
 * The parts of a region in which the given shapes and the page's annotations hide whatever lies under them. They are
 * painted on black and on white: where that makes no difference, nothing shows through.
 */
export async function patchesOver(file: PdfFile, drawing: Drawing, region: Box, shapes: Shape[]): Promise<Box[]> {
  const overlays = drawing.overlays.filter(({ box }) => isThick(intersection(box, region)));
  if (overlays.length + shapes.length === 0) return [];
  const box = intersection(union([...overlays, ...shapes].map((cover) => cover.box)), region);
  const chosen = new Set(shapes);
  const covers = contentWith(file, drawing, { glyph: () => false, shape: (shape) => chosen.has(shape), overlays });
  const on = (grey: number) => ({ ...covers, content: `q ${grey} g ${rectangleOf(box)} f Q ${covers.content}` });
  const { rasters, toPixels } = await renderVersions(file, box, [on(0), on(1)]);
  const [onBlack, onWhite] = rasters;
  const { width, height } = onBlack;
  const mask = new Uint8Array(width * height).map((_, pixel) => Number(differenceAt(onBlack, onWhite, pixel) < UNSEEN));
  const least = THINNEST * toPixels[0] - 1;
  for (const y of range(height)) dropShort(mask, y * width, 1, width, least);
  for (const x of range(width)) dropShort(mask, x, width, height, least);
  return boxesOf(mask, width, height).map((pixels) => transformBox(grow(pixels, 0.6), invert(toPixels)));
}

export function isDark({ ink }: Shape): boolean {
  const paint = ink.fill ?? ink.stroke?.paint;
  return !!paint && !!rgbOf(paint)?.every((value) => value < 0.25);
}

/**
 * What is covered of each of a page's images. On a page that is one picture, anything drawn later is a cover. Elsewhere
 * only bars and annotations are, since a caption's panel is no reason to write a photograph anew.
 */
export async function coveredParts(file: PdfFile, page: PdfPage, drawing: Drawing): Promise<Map<Shape, Box[]>> {
  const found = new Map<Shape, Box[]>();
  const isScan = drawing.glyphs.filter(({ hidden }) => !hidden).length < 200;
  const isBar = (shape: Shape): boolean =>
    heightOf(shape.box) < TALLEST_BAR && widthOf(shape.box) > heightOf(shape.box) && (isScan || isDark(shape));
  const isSolid = ({ kind, ink, opaque, box }: Shape): boolean =>
    isThick(box) &&
    (kind === "image" ? opaque && heightOf(box) < TALLEST_BAR : !!ink.fill || (ink.stroke?.width ?? 0) > 1);
  const solids = drawing.shapes.filter(isSolid);
  for (const image of drawing.shapes.filter((shape) => shape.image && areaOf(shape.box) > 0.01 * areaOf(page.box))) {
    const isPage = isScan && areaOf(image.box) > 0.5 * areaOf(page.box);
    const covers = solids.filter(
      (shape) => shape.order > image.order && (isPage || isBar(shape)) && isThick(intersection(shape.box, image.box)),
    );
    const patches = await patchesOver(file, drawing, image.box, covers);
    if (patches.length > 0) found.set(image, patches);
  }
  return found;
}
