import type { PDFContext, PDFRawStream, PDFRef } from "@cantoo/pdf-lib";
import type { Box, TurnedBox } from "../../../../shared/geometry.ts";
import { type Matrix, touches } from "../../../../shared/geometry.ts";
import type { Drawing, Shape } from "../objects/drawing.ts";
import { masksOf, recipeFor } from "../objects/image-recipe.ts";
import { type Entries, entriesOf, isTrueAt, STORAGE_KEYS } from "../objects/objects.ts";
import type { ErasedImage, Erasure } from "../pixels/erase.ts";
import { boxOfMask } from "../pixels/sighting.ts";
import type { Clearing } from "./removals.ts";

export type Eraser = (erasure: Erasure) => Promise<ErasedImage>;

/** Makes copies of the images that held replaced text or lie under a cover, with that gone from every layer. */
export async function erasedImages(
  context: PDFContext,
  { shapes, covered }: Drawing,
  { erase, keep, shapes: removed }: Clearing,
  rules: TurnedBox[],
  eraser: Eraser,
): Promise<Map<Shape, PDFRef>> {
  const boxes = erase.map(boxOfMask);
  const copy = async (stream: PDFRawStream, matrix: Matrix, patches: Box[], withMasks: boolean): Promise<PDFRef> => {
    const image = await recipeFor(context, stream);
    const masks = (withMasks ? masksOf(stream) : []).map(async ([name, mask]) => ({
      [name]: await copy(mask, matrix, patches, false),
    }));
    const [{ bytes, width, height, filter, bits }, ...erasedMasks] = await Promise.all([
      eraser({ image, matrix, erase, keep, rules, covered: patches }),
      ...masks,
    ]);
    const dropped = [...STORAGE_KEYS, "Alternates", "SMaskInData", ...(image.stored ? [] : ["Decode", "Mask"])];
    const entries: Entries = { ...entriesOf(stream.dict, dropped), Width: width, Height: height, Filter: filter };
    if (!isTrueAt(stream, "ImageMask")) entries.BitsPerComponent = bits;
    if (!image.stored) entries.ColorSpace = "DeviceRGB";
    return context.register(context.stream(bytes, Object.assign(entries, ...erasedMasks)));
  };
  const copies = shapes.flatMap((shape) =>
    shape.image && !removed?.has(shape) && (covered.has(shape) || boxes.some((box) => touches(box, shape.box)))
      ? copy(shape.image.stream, shape.image.matrix, covered.get(shape) ?? [], true).then(
          (ref) => [shape, ref] as const,
        )
      : [],
  );
  return new Map(await Promise.all(copies));
}
