import { PDFDict, PDFParser, PDFRawStream, PDFRef, PDFWriter } from "@cantoo/pdf-lib";
import { listPages } from "../objects/file.ts";
import { isPlainJpeg, recipeFor } from "../objects/image-recipe.ts";
import { at, dictAt, entriesOf, STORAGE_KEYS } from "../objects/objects.ts";
import { decodeImage } from "./decode.ts";

/**
 * An excerpt with its page's JPEGs decoded, which pdf.js would do far more slowly. The more of them there are, the fewer
 * of `mostPixels` each keeps. Forms are passed over, since their resources may list every image in the document.
 */
export async function withJpegsDecoded(excerpt: Uint8Array, mostPixels: number): Promise<Uint8Array> {
  const context = await PDFParser.forBytesWithOptions(excerpt, Infinity).parseDocument();
  const [page] = listPages(context, context.lookup(context.trailerInfo.Root, PDFDict));
  const jpegs = [...new Set(dictAt(page.resources, "XObject")?.values())].flatMap((ref) => {
    const image = context.lookup(ref);
    const isJpeg = image instanceof PDFRawStream && isPlainJpeg(image);
    // A matte needs the image and its mask at one size.
    return isJpeg && ref instanceof PDFRef && !at(image, "SMask", "Matte") ? { ref, image } : [];
  });
  if (jpegs.length === 0) return excerpt;
  for (const { ref, image } of jpegs) {
    const raster = await recipeFor(context, image)
      .then((recipe) =>
        recipe.encoding === "jpeg" ? decodeImage(recipe, mostPixels / Math.sqrt(jpegs.length)) : undefined,
      )
      // pdf.js makes what it can of a damaged one.
      .catch(() => undefined);
    if (!raster) continue;
    const entries = { ...entriesOf(image.dict, STORAGE_KEYS), Width: raster.width, Height: raster.height };
    context.assign(ref, context.stream(raster.data, entries));
  }
  return PDFWriter.forContext(context, Infinity).serializeToBuffer();
}
