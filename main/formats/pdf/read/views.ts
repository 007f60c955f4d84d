import { areaOf, type Box, grow, intersection, touches, union } from "../../../../shared/geometry.ts";
import { enforce } from "../../../../shared/limits.ts";
import type { ReadingPath } from "../../../../shared/options.ts";
import { clamp, sum } from "../../../support/lists.ts";
import { rectangleOf } from "../objects/content.ts";
import type { Drawing, Shape } from "../objects/drawing.ts";
import { excerpt } from "../objects/excerpt.ts";
import type { PdfFile, PdfPage } from "../objects/file.ts";
import { masksOf, recipeFor } from "../objects/image-recipe.ts";
import { at, isTrueAt, numberAt } from "../objects/objects.ts";
import { outlinedText } from "../objects/outlined-text.ts";
import { Rewriter } from "../objects/rewrite.ts";
import type { View } from "../pixels/look.ts";
import { patchesOver } from "../visibility/patches.ts";
import type { TextLayer } from "./text-layer.ts";

/** What on a page has to be read from pixels. */
export interface Plan {
  /** A `scan` is a page that is an image; `figure` is pictures or outlines on a page that is not. */
  kind: "scan" | "figure" | "whole";
  box: Box;
  images: Shape[];
  /** Whether images are all that there is to read. */
  imagesOnly: boolean;
}

/** Images that cover less of a page than this are logos, icons and signatures. */
const SMALLEST_FIGURE = 0.04;

function clusters(images: Shape[]): Shape[][] {
  let groups: Shape[][] = [];
  for (const image of images) {
    const joined = groups.filter((group) => touches(grow(union(group.map(({ box }) => box)), 0.5), image.box));
    groups = [...groups.filter((group) => !joined.includes(group)), [...joined.flat(), image]];
  }
  return groups;
}

export function planPixels(page: PdfPage, drawing: Drawing, layer: TextLayer, path: ReadingPath): Plan | undefined {
  if (path === "text") return undefined;
  const all = drawing.shapes.filter(({ image }) => image);
  const share = (group: Shape[]): number => sum(group.map(({ box }) => areaOf(box))) / areaOf(page.box);
  const images = (all.length > 400 ? [all] : clusters(all)).filter((group) => share(group) >= SMALLEST_FIGURE).flat();
  const drawn = [...layer.unsound.map(({ box }) => box), ...outlinedText(drawing)];
  const isScan = share(images) > 0.5 ? layer.runs.length < 40 : images.length > 0 && layer.runs.length === 0;
  if (path === "pixels" && (layer.runs.length > 0 || !isScan))
    return { kind: "whole", box: page.box, images: all, imagesOnly: false };
  if (images.length + drawn.length === 0) return undefined;
  const box = intersection(
    grow(union([...images.map((image) => image.box), ...drawn]), drawn.length > 0 ? 12 : 0),
    page.box,
  );
  return {
    kind: isScan ? "scan" : layer.unsound.length > 0 ? "whole" : "figure",
    box,
    images,
    imagesOnly: drawn.length === 0,
  };
}

/** A lone image is decoded as it is stored. Anything else is rendered, less what is covered or has been read already. */
export async function viewOf(
  file: PdfFile,
  page: PdfPage,
  drawing: Drawing,
  plan: Plan,
  read: TextLayer["runs"],
): Promise<View> {
  const [{ image, box, order } = { image: undefined, box: page.box, order: 0 }] = plan.images;
  const patches = plan.imagesOnly
    ? plan.images.flatMap((shape) => drawing.covered.get(shape) ?? [])
    : [...[...drawing.covered.values()].flat(), ...(await patchesOver(file, drawing, plan.box, []))];
  const covered =
    patches.length > 0 ||
    drawing.shapes.some((shape) => shape.order > order && shape.opaque && areaOf(intersection(shape.box, box)) > 20);
  if (
    plan.imagesOnly &&
    plan.images.length === 1 &&
    image &&
    !covered &&
    !at(image.stream, "SMask") &&
    !at(image.stream, "Mask")
  ) {
    return { image: await recipeFor(file.context, image.stream), matrix: image.matrix };
  }
  const streams = drawing.shapes.flatMap((shape) =>
    shape.image ? [shape.image.stream, ...masksOf(shape.image.stream).map(([, mask]) => mask)] : [],
  );
  for (const stream of streams) {
    const pixels = (numberAt(stream, "Width") ?? 0) * (numberAt(stream, "Height") ?? 0);
    enforce("wholePixels", isTrueAt(stream, "ImageMask") ? pixels / 4 : pixels);
  }
  const finest = Math.max(
    0,
    ...plan.images.map(
      (shape) =>
        (72 * (numberAt(shape.image?.stream, "Width") ?? 0)) /
        Math.hypot(shape.image?.matrix[0] ?? 1, shape.image?.matrix[1] ?? 0),
    ),
  );
  const glyphs = new Set(read.flatMap((run) => run.glyphs ?? []).map((index) => drawing.glyphs[index]));
  for (const glyph of drawing.glyphs)
    if (glyph.concealed || (glyph.twinOf && glyphs.has(glyph.twinOf))) glyphs.add(glyph);
  const { content, resources } = new Rewriter(file.context).rewrite(drawing, { glyphs });
  // Covers are left blank, so that the words around a bar are read as well as any.
  const blanks = patches.map((patch) => `${rectangleOf(grow(patch, 0.5))} f`).join("\n");
  const pdf = await excerpt(file.context, {
    box: plan.box,
    content: `${content} 1 g ${blanks}`,
    resources: resources.dict,
    layers: at(file.catalog, "OCProperties"),
  });
  return { pdf, box: plan.box, dpi: plan.imagesOnly ? clamp(finest, 150, 300) : 216 };
}
